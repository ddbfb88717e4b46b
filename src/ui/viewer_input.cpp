// What the user asks of the viewer: keys, drops, and the panels' requests.

#include <imgui.h>

#include <algorithm>

#include "ui/keys.hpp"
#include "ui/viewer.hpp"

namespace pipefit {

namespace {

bool loses_work(const Words& words) {
  return std::ranges::count(std::array{"generate", "open", "reopen", "recover", "quit"}, words.front()) > 0;
}

}  // namespace

void Viewer::take_in(const Window::Events& events) {
  if (!events.any) return;
  frames_owed_ = 3;
  since_input_ = {};
  if (events.close) ui_.issue("quit");
  if (!events.dropped.empty()) {
    ui_.requests.push_back({events.dropped});
    Words& words = ui_.requests.back().words;
    words.insert(words.begin(), "open");
  }
  for (const std::string& key : events.keys) {
    const auto* binding = std::ranges::find(bindings, key, &Binding::key);
    if (view_.dialog != Dialog::none && key == "Escape") ui_.issue("dialog", "none");
    if (view_.dialog != Dialog::none || ImGui::GetIO().WantTextInput || binding == bindings.end()) continue;
    ui_.requests.push_back({split_words(std::string(binding->line))});
  }
}

void Viewer::serve_requests() {
  for (const Request& request : std::exchange(ui_.requests, {})) {
    if (request.words.empty()) continue;
    if (request.confirmed) view_.dialog = Dialog::none;
    if (request.confirmed) view_.postponed.clear();
    if (!request.confirmed && job_.state().unsaved && loses_work(request.words)) {
      view_.postponed = request.words;
      view_.dialog = Dialog::unsaved;
      continue;
    }
    // A message stays while the user only looks around.
    const bool only_looks =
        std::ranges::count(std::array{"orbit", "pan", "zoom", "heatmap-view", "pane-size", "tab", "dialog"},
                           request.words.front()) > 0;
    if (!only_looks && request.words != Words{"scrub", "end"}) view_.message = {};
    try {
      if (view_.mode == Mode::lift && (request.words.front() == "undo" || request.words.front() == "redo"))
        throw InputError("undo and redo cover the plan, not the lift: go back to Fit up to use them");
      commands_.run(request.words);
    } catch (const std::exception& error) {
      show_error(error);
    }
  }
  take_in_work();
}

}  // namespace pipefit
