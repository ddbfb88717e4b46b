// What the user asks of the viewer: keys, drops, and the panels' requests.

#include <imgui.h>

#include <algorithm>

#include "ui/commands/keys.hpp"
#include "ui/viewer.hpp"

namespace pipefit {

void Viewer::take_in(const Window::Events& events) {
  if (!events.any) return;
  pacer_.note_input(clock_.ms());
  if (events.close) ui_.issue("quit");
  if (!events.dropped.empty()) {
    ui_.requests.push_back({events.dropped});
    Words& words = ui_.requests.back().words;
    words.insert(words.begin(), "open");
  }
  if (events.pressed || !events.keys.empty()) {
    view_.flight.reset();
    view_.fade.done = 1;
  }
  if (events.pressed && tour_.is_on()) ui_.issue("tour", "off");
  for (const std::string& key : events.keys) take_key(key);
}

void Viewer::take_key(const std::string& key) {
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
  if (key == "Escape") {
    // The innermost thing that can be left is left.
    if (view_.dialog != Dialog::none) return ui_.issue("dialog", "none");
    ui_.escaped = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (ui_.escaped) return;
    if (!view_.has_chrome && !busy()) return ui_.issue("chrome", "on");
    if (view_.maximised && !busy()) return ui_.issue("maximise", "none");
  }
  const auto* binding = std::ranges::find(bindings, key, &Binding::key);
  if (view_.dialog != Dialog::none || ImGui::GetIO().WantTextInput || binding == bindings.end()) return;
  const Words words = split_words(std::string(binding->line));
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
  if (const auto held = std::exchange(held_scrub_, std::nullopt)) commands_.run(held->words);
}

void Viewer::serve(const Request& request) {
  if (hold_scrub(request.words)) return;
  take_held_scrub();
  const Effect effect = commands_.find(request.words.front()).effect;
  if (request.confirmed) {
    view_.dialog = Dialog::none;
    view_.postponed.clear();
  } else if (effect == Effect::loses_work && (job_.state().unsaved || job_.state().is_recording)) {
    view_.postponed = request.words;
    view_.dialog = Dialog::unsaved;
    return;
  } else if (const auto& report = job_.state().report;
             effect == Effect::reorders && report &&
             (report->verdict.made > 0 || report->changes.since != nullptr)) {
    view_.dialog = Dialog::sort_again;
    return;
  }
  if (effect == Effect::steps_history && view_.mode == Mode::lift)
    return serve({{"lift-" + request.words.front()}});
  // Letting go of a control must not wipe what dragging it had to say.
  if (effect != Effect::only_looks && request.words != Words{"scrub", "end"}) view_.message = {};
  commands_.run(request.words);
}

void Viewer::serve_requests() {
  constexpr double pause_ms = 120;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      show_error(error);
    }
  };
  for (const Request& request : std::exchange(ui_.requests, {})) guarded([&] { serve(request); });
  if (held_scrub_ && clock_.ms() - held_scrub_->since_ms > pause_ms) guarded([&] { take_held_scrub(); });
  take_in_work();
}

}  // namespace pipefit
