// The viewer's loop: events and finished work in, commands run, a frame out.

#include "ui/viewer.hpp"

#include <algorithm>

#include "io/export/writers.hpp"
#include "job/job.hpp"
#include "opencl/error.hpp"
#include "render/gl_context.hpp"
#include "text/phrases.hpp"
#include "ui/commands/script.hpp"
#include "ui/commands/view_commands.hpp"
#include "ui/kit/fonts.hpp"

namespace pipefit {
void run_viewer(const ViewerOptions& options) {
  Viewer(options).run(options);
}

Viewer::Viewer(const ViewerOptions& options)
    : preferences_(options.is_live() ? Preferences::load() : Preferences{}),
      asked_size_(options.size),
      window_(options.size.x > 0 ? options.size : preferences_.extent),
      device_(open_viewer_device(options.settings.compute.device, options.interop)),
      view_{.is_live = options.is_live(),
            .ui_scale = options.ui_scale ? options.ui_scale : preferences_.ui_scale,
            .is_light = preferences_.is_light,
            .shows_start = options.inputs.empty() && !options.tour,
            .recent = preferences_.recent},
      job_(device_.device.get(), options.settings,
           {&Window::wake, [this](const std::string& text) { view_.message = {capitalised(text)}; },
            [this] { live_.cancel(); }}),
      lift_(job_, &Window::wake),
      live_(
          job_.state(), *device_.device,
          [this](const WhatIfLot& lot) { return live_look_.of(lot, view_.matrix, job_.state().limit_mm()); },
          &Window::wake),
      display_(*device_.device, device_.shared),
      ui_{job_.state(),
          job_.history(),
          lift_,
          live_,
          view_,
          commands_,
          display_,
          fmt::format("{}  ·  {} path to OpenGL: {}", device_.device->name(),
                      device_.shared ? "shared" : "copy", device_.reason)},
      tour_(commands_, job_.state(), live_, view_),
      pacer_(gl::is_software()) {
  window_.set_vsync(options.vsync);
  for (const Words& inputs : view_.recent) fonts::ask_for(printable(inputs.front()));
  const float scale = view_.ui_scale.value_or(window_.desktop_scale());
  view_.pane(Pane::weld).size =
      std::clamp(0.275F * static_cast<float>(window_.extent().x) / scale, 300.0F, 500.0F);
  view_.pane(Pane::details).size =
      std::clamp(0.19F * static_cast<float>(window_.extent().y) / scale, 140.0F, 220.0F);
  view_.panes = preferences_.panes.value_or(view_.panes);
  add_window_commands(commands_, job_);
  add_job_commands(commands_, job_);
  add_weld_commands(commands_, view_, job_);
  add_view_commands(commands_, view_, job_.state(), lift_);
  add_layout_commands(commands_, view_, job_);
  add_motion_commands(commands_, view_, job_.state(), lift_, display_);
  add_lift_commands(commands_, lift_);
  add_live_commands(commands_, view_, job_, live_);
  add_own_commands();
  add_picture_commands();
  add_script_commands();
}

void Viewer::run(const ViewerOptions& options) {
  Script script(options.script, &Window::wake);
  std::optional<OutputFile> screenshot;
  if (!options.screenshot.empty()) screenshot.emplace(open_picture_file(options.screenshot));
  if (options.inputs.empty())
    job_.generate({});
  else
    job_.open(options.inputs, options.given);
  if (options.tour) tour_.start();
  runner_.set_strict(screenshot || !options.script.empty());

  while (!quit_) {
    const bool ending = screenshot && script.finished();
    const bool may_go_on = runner_.is_waiting() ? !busy() : script.has_line() || ending;
    take_in(window_.wait(may_go_on ? 0 : pacer_.patience_s(now())));
    if (take_in_work()) pacer_.owe(1);
    if (runner_.is_waiting() && is_settled()) runner_.note_settled();
    runner_.advance(script, [this](const Words& words) { execute(words); });
    if (ending && is_settled()) break;
    const bool scripted = runner_.is_waiting() && (script.has_line() || !shots_.empty() || screenshot);
    // No time passes between lines that do not wait, either, so a film can begin with what the last line
    // started.
    if (const auto pace = pacer_.next(now(), scripted))
      frame({script.has_line() ? std::min(pace->seconds, 0.0) : pace->seconds, pace->hurried});
  }
  // A scale from the command line is for this once.
  if (options.is_live())
    Preferences{
        window_.own_extent(), view_.panes,
        view_.ui_scale == options.ui_scale && options.ui_scale ? preferences_.ui_scale : view_.ui_scale,
        view_.recent, view_.is_light}
        .save();
  if (screenshot) shots_.push_back({std::move(*screenshot)});
  if (options.is_live()) film_.reset();
  runner_.set_strict(true);
  job_.cancel();
  settle();  // Files that are being written, and pictures that are owed.
}

FramePacer::Now Viewer::now() const {
  return {clock_.ms(), busy(),
          display_.heatmap_is_behind() || held_scrub_ || ((!shots_.empty() || film_) && !busy()),
          display_.is_rough()};
}

bool Viewer::is_settled() const {
  return !busy() && !pacer_.owes() && shots_.empty() && !film_ && !held_scrub_ &&
         !display_.heatmap_is_behind() && ui_.requests.empty();
}

void Viewer::settle() {
  do {
    window_.wait(busy() ? 0.05 : 0);
    if (take_in_work()) pacer_.owe(1);
    ui_.requests.clear();
    if (!busy() && !is_settled()) frame({-1, true});
  } while (!is_settled());
}

void Viewer::execute(const Words& words) {
  take_held_scrub();
  commands_.run(words);
  if (words.front() == "state" || words.front() == "pick") return;
  view_.shows_start &= words.front() == "wait" || words.front() == "screenshot";
  take_in_work();
  pacer_.owe(1);
}

void Viewer::show_error(const std::exception& error) {
  const std::string text = capitalised(opencl::explain(error));
  const auto* input = dynamic_cast<const InputError*>(&error);
  ++(input != nullptr ? ui_.refusals : ui_.failures);
  const bool lacks_wall = input != nullptr && input->option == "wall";
  view_.message = {text, true,
                   input != nullptr && !input->option.empty() && !lacks_wall &&
                       find_setting(input->option).topic() == Topic::scans};
  view_.postponed.clear();
  view_.has_chrome = true;
  if (lacks_wall) view_.open(Dialog::wall);
  pacer_.owe(2);
}

bool Viewer::take_in_work() {
  bool changed = false;
  for (bool again = true; std::exchange(again, false);) {
    try {
      changed |= job_.poll();
      changed |= lift_.poll();
      live_.set_on(view_.layout == Layout::live);
      changed |= live_.poll();
    } catch (const std::exception& error) {
      if (runner_.is_strict()) throw;
      show_error(error);
      changed = again = true;
    }
  }
  updater_.follow(view_, job_.state(), lift_);
  // What was held back for unsaved work goes ahead once that is saved, and is forgotten if it is not.
  if (!view_.postponed.empty() && view_.dialog == Dialog::none && !job_.is_writing()) {
    if (!job_.state().unsaved && view_.waits_for_a_save) ui_.requests.push_back({view_.postponed});
    view_.postponed.clear();
    changed = true;
  }
  return changed;
}

}  // namespace pipefit
