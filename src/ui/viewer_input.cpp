// What the user asks of the viewer: keys, drops, and the panels' requests.

#include <imgui.h>

#include <algorithm>

#include "ui/commands/keys.hpp"
#include "ui/viewer.hpp"

namespace pipefit {
namespace {

/// The window's own button, among the keys.
constexpr std::string_view closing = "Close";

}  // namespace

void Viewer::take_in(const Window::Events& events) {
  if (!events.any) return;
  pacer_.note_input(clock_.ms());
  if (events.close && ImGui::GetIO().WantTextInput)
    keys_after_field_.emplace_back(closing);
  else if (events.close)
    ui_.issue("quit");
  if (!events.dropped.empty()) {
    ui_.requests.push_back({events.dropped});
    Words& words = ui_.requests.back().words;
    words.insert(words.begin(), "drop");
  }
  if (events.pressed || !events.keys.empty()) {
    view_.flight.reset();
    view_.fade.done = 1;
  }
  if (events.pressed && tour_.is_on()) ui_.issue("tour", "off");
  for (const std::string& key : events.keys) take_key(key, ImGui::GetIO().WantTextInput);
}

/// Scans may be for the open job or for a new one, so they wait to be told.
void Viewer::take_dropped(std::span<const std::filesystem::path> files) {
  view_.dropped = commands_for_dropped(job_.state(), files);
  if (view_.dropped.back().front() == "open" && job_.state().is_job() &&
      std::ranges::none_of(files, is_project_path))
    return view_.open(Dialog::dropped);
  for (const Words& words : view_.dropped) ui_.requests.push_back({words});
}

void Viewer::take_key(const std::string& key, bool is_typing) {
  if (key == closing) return ui_.issue("quit");
  if (film_ && key == "Escape") {
    film_.reset();
    view_.message = {"The film was given up."};
    return;
  }
  if (tour_.is_on() && key != "F11") {
    const auto* binding = std::ranges::find(tour_bindings, key, &Binding::key);
    if (binding != tour_bindings.end())
      return ui_.requests.push_back({split_words(std::string(binding->line))});
    // A modifier by itself is on its way to something else, and a clicker's F5 starts a slide show.
    if (!key.empty() && !key.ends_with('+') && !key.ends_with("F5")) ui_.issue("tour", "off");
    return;
  }
  const Dialog dialog = shown_dialog(job_.state(), view_);
  if (key == "Escape") {
    // The innermost thing that can be left is left.
    ui_.escaped = ui_.has_open_list;
    if (ui_.escaped) return;
    if (dialog == Dialog::proposal) return ui_.issue("discard");
    if (dialog != Dialog::none) return ui_.issue("dialog", "none");
    if (is_typing) return;
    ui_.escaped = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (ui_.escaped) return;
    if (view_.matrix.limit_mm && view_.layout != Layout::live) return ui_.issue("heatmap-limit", "none");
    if (job_.state().has_trial()) return ui_.issue("discard");
    if (!view_.has_chrome && !busy()) return ui_.issue("chrome", "on");
    if (view_.maximised && !busy()) return ui_.issue("maximise", "none");
  }
  const auto* binding = std::ranges::find(bindings, key, &Binding::key);
  if (binding == bindings.end()) return;
  const Words words = split_words(std::string(binding->line));
  const bool is_form = dialog == Dialog::rules || dialog == Dialog::reading || dialog == Dialog::papers;
  if (dialog != Dialog::none && !(is_form && (key == "Ctrl+S" || key == "Ctrl+Q"))) return;
  const bool moves_in_table = ui_.places.contains("table") && words.front() == "turn";
  if (is_typing) {
    if (moves_in_table ||
        (key.starts_with("Ctrl+") && commands_.find(words.front()).effect != Effect::steps_history))
      keys_after_field_.push_back(key);
    return;
  }
  if (moves_in_table) {
    ui_.table_steps += key == "Down" ? 1 : -1;
    return;
  }
  if (view_.layout != Layout::live || std::ranges::count(lines_for_live, words.front()) > 0)
    ui_.requests.push_back({words});
  else if (key == "Space")
    ui_.issue("live-play");
}

/// Checking and reporting on a long string takes longer than a frame may. So while the hand turns one of its
/// welds, only the picture and the weld's own figures follow. The plan takes the turn once the hand pauses,
/// and before any other command. Says whether this was such a turn.
bool Viewer::hold_scrub(const Words& words) {
  constexpr std::size_t longest_quick_string = 1000;
  const JobState& job = job_.state();
  // The plan has taken the scrub's first turn, so it will take any other that keeps the rules.
  if (words.front() != "scrub" || words.size() != 2 || words[1] == "end" || !job_.is_scrubbing() ||
      job_.busy() || view_.trial || view_.glide == Glide::ride || view_.ordering ||
      view_.selected.size() > 1 || job.report->welds.size() <= longest_quick_string ||
      display_.string().lead != view_.selected.back())
    return false;
  const Step step = step_for_rotation(Arguments(words)[0].number(), job.lot()->points);
  if (Marks(ui_).forbidden[mark_index(step, job.lot()->points)]) return false;
  view_.scrubbed = step;
  held_scrub_ = {words, clock_.ms()};
  return true;
}

void Viewer::take_held_scrub() {
  view_.scrubbed.reset();
  if (const auto held = std::exchange(held_scrub_, std::nullopt))
    job_.ask_first([&] { commands_.run(held->words); });
}

void Viewer::serve(const Request& request) {
  if (hold_scrub(request.words)) return;
  take_held_scrub();
  const Effect effect = commands_.find(request.words.front()).effect;
  if (request.confirmed) {
    view_.dialog = Dialog::none;
    view_.postponed.clear();
  } else if (effect == Effect::loses_work && job_.state().has_work_in_hand()) {
    view_.postponed = request.words;
    view_.waits_for_a_save = job_.state().unsaved || job_.state().is_recording;
    view_.open(Dialog::unsaved);
    return;
  }
  if (effect == Effect::steps_history && view_.mode == Mode::lift)
    return serve({{"lift-" + request.words.front()}});
  // Letting go of a control must not wipe what dragging it had to say.
  if (effect != Effect::only_looks && request.words != Words{"scrub", "end"}) view_.message = {};
  view_.shows_start &= effect == Effect::only_looks && request.words.front() != "layout";
  if (effect == Effect::agreed) return commands_.run(request.words);
  job_.ask_first([&] { commands_.run(request.words); });
}

void Viewer::serve_requests() {
  constexpr double pause_ms = 120;
  const auto guarded = [&](const auto& work) {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      show_error(error);
      return false;
    }
  };
  // What was asked for together rests on what came before it: a refused field is not followed by a save.
  for (const Request& request : std::exchange(ui_.requests, {}))
    if (!guarded([&] { serve(request); })) break;
  if (held_scrub_ && clock_.ms() - held_scrub_->since_ms > pause_ms) guarded([&] { take_held_scrub(); });
  take_in_work();
}

}  // namespace pipefit
