// The viewer's loop: events and finished work in, commands run, a frame out.

#include "ui/viewer.hpp"

#include <algorithm>

#include "io/writers.hpp"
#include "job/job_commands.hpp"
#include "opencl/error.hpp"
#include "render/gl_context.hpp"
#include "ui/view_commands.hpp"

namespace pipefit {
namespace {

constexpr double smoothing_delay_ms = 200;  ///< After the last input, before a rough picture is smoothed.
constexpr double software_progress_ms = 200;

bool names_a_scan_option(const std::string& text) {
  return std::ranges::any_of(all_settings(), [&](const Setting& setting) {
    return setting.topic == Topic::scans && text.find(fmt::format("--{}", setting.name)) != std::string::npos;
  });
}

}  // namespace

void run_viewer(const ViewerOptions& options) {
  Viewer(options).run(options);
}

Viewer::Viewer(const ViewerOptions& options)
    : window_(options.size),
      device_(open_viewer_device(options.device, options.interop)),
      view_{.ui_scale = options.ui_scale},
      job_(device_.device.get(), options.settings,
           {&Window::wake, [this](const std::string& text) { view_.message = {text}; }}),
      lift_(job_.state(), &Window::wake),
      display_(*device_.device, device_.shared),
      ui_{job_.state(),
          job_.history(),
          lift_,
          view_,
          commands_,
          display_,
          fmt::format("{}  ·  {} path to OpenGL: {}", device_.device->name(),
                      device_.shared ? "shared" : "copy", device_.reason)} {
  window_.set_vsync(options.vsync);
  const float scale = view_.ui_scale.value_or(window_.desktop_scale());
  view_.pane(Pane::weld).size =
      std::clamp(0.275F * static_cast<float>(window_.extent().x) / scale, 300.0F, 500.0F);
  view_.pane(Pane::details).size =
      std::clamp(0.19F * static_cast<float>(window_.extent().y) / scale, 140.0F, 220.0F);
  add_job_commands(commands_, job_);
  add_weld_commands(commands_, view_, job_);
  add_view_commands(commands_, view_, job_.state(), lift_);
  add_motion_commands(commands_, view_, job_.state(), lift_, display_);
  add_lift_commands(commands_, lift_);
  add_own_commands();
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
  strict_ = screenshot || !options.script.empty();

  while (!quit_) {
    const bool ending = screenshot && script.finished();
    take_in(window_.wait(patience_s(script.has_line() || ending)));
    if (take_in_work()) frames_owed_ = std::max(frames_owed_, 1);
    if (waiting_ && is_settled()) waiting_ = strict_ = false;
    if (!waiting_) advance_script(script);
    if (ending && is_settled()) break;
    draw_if_due(waiting_ && (script.has_line() || !shots_.empty() || screenshot));
  }
  if (screenshot) shots_.push_back({std::move(*screenshot), false});
  strict_ = true;
  job_.cancel();
  settle();  // Files that are being written, and pictures that are owed.
}

/// With software OpenGL, frames that only show progress take cores from the work.
bool Viewer::is_throttled() const {
  return busy() && !moving_ && frames_ > 0 && since_input_.ms() > 1000 && gl::is_software() &&
         since_frame_.ms() < software_progress_ms;
}

bool Viewer::owes_frame() const {
  return frames_owed_ > 0 || moving_ || display_.heatmap_is_behind() || (!shots_.empty() && !busy());
}

/// How long to sleep if nothing happens.
double Viewer::patience_s(bool script_has_more) const {
  if (waiting_ ? !busy() : script_has_more) return 0;
  if (owes_frame()) return is_throttled() ? 0.05 : 0;
  return display_.is_rough() ? 0.05 : 3600;
}

/// Under a script nothing eases and no time passes, so that it always gives the same pictures.
void Viewer::draw_if_due(bool scripted) {
  const bool hurried = scripted || moving_ || busy() || since_input_.ms() < smoothing_delay_ms;
  if (is_throttled() || !(owes_frame() || (display_.is_rough() && !hurried))) return;
  frame(scripted ? -1 : moving_ ? std::min(since_frame_.ms() / 1000, 0.25) : 1.0 / 60, hurried);
}

bool Viewer::is_settled() const {
  return !busy() && frames_owed_ == 0 && shots_.empty() && !display_.heatmap_is_behind() &&
         ui_.requests.empty();
}

void Viewer::settle() {
  do {
    window_.wait(busy() ? 0.05 : 0);
    if (take_in_work()) frames_owed_ = std::max(frames_owed_, 1);
    ui_.requests.clear();
    if (!busy() && !is_settled()) frame(-1, true);
  } while (!is_settled());
}

void Viewer::advance_script(Script& script) {
  const auto line = script.next();
  if (!line) return;
  try {
    const Words words = split_words(line->text);
    if (words.empty()) return;
    waiting_ = strict_ = script_waits_;
    execute(words);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", line->where, error.what()));
  }
}

void Viewer::execute(const Words& words) {
  commands_.run(words);
  if (words.front() == "state" || words.front() == "pick") return;
  take_in_work();
  frames_owed_ = std::max(frames_owed_, 1);
}

void Viewer::show_error(const std::exception& error) {
  std::string text = opencl::explain(error);
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  if (names_a_scan_option(text))
    text += "\nIn this window, options for scans are under 'How scans are read'; then press Read again.";
  view_.message = {text, true};
  view_.postponed.clear();
  frames_owed_ = 2;
}

bool Viewer::take_in_work() {
  bool changed = false;
  for (bool again = true; std::exchange(again, false);) {
    try {
      changed |= job_.poll();
      changed |= lift_.poll();
    } catch (const std::exception& error) {
      if (strict_) throw;
      show_error(error);
      changed = again = true;
    }
  }
  follower_.follow(view_, job_.state(), lift_);
  // What was held back for unsaved work goes ahead once that is saved, and is forgotten if it is not.
  if (!view_.postponed.empty() && view_.dialog == Dialog::none && !job_.is_writing()) {
    if (!job_.state().unsaved) ui_.requests.push_back({view_.postponed});
    view_.postponed.clear();
    changed = true;
  }
  return changed;
}

}  // namespace pipefit
