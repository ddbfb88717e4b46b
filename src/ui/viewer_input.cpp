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
  }
  if (tour_.is_on() && key != "F11")
    return key.empty() ? void() : ui_.issue("tour", key == "Space" || key == "Right" ? "next" : "off");
  if (key == "Escape") {
    // The innermost thing that can be left is left.
    if (view_.dialog != Dialog::none) return ui_.issue("dialog", "none");
    ui_.escaped = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (ui_.escaped) return;
    if (!view_.has_chrome && !busy()) return ui_.issue("chrome", "on");
    if (view_.maximised && !busy()) return ui_.issue("maximise", "none");
  }
  const auto* binding = std::ranges::find(bindings, key, &Binding::key);
  if (view_.dialog == Dialog::none && !ImGui::GetIO().WantTextInput && binding != bindings.end())
    ui_.requests.push_back({split_words(std::string(binding->line))});
}

void Viewer::serve(const Request& request) {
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
  for (const Request& request : std::exchange(ui_.requests, {})) {
    try {
      if (!request.words.empty()) serve(request);
    } catch (const std::exception& error) {
      show_error(error);
    }
  }
  take_in_work();
}

}  // namespace pipefit
