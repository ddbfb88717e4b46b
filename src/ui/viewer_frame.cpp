// One frame of the viewer, and pictures of it.

#include "io/phrases.hpp"
#include "io/writers.hpp"
#include "render/gl_context.hpp"
#include "ui/draw.hpp"
#include "ui/framing.hpp"
#include "ui/viewer.hpp"

namespace pipefit {
namespace {

constexpr float least_time_step = 1e-5F;

std::string title_of(const JobState& job) {
  const std::string name = !job.project_path.empty() ? job.project_path.filename().string()
                           : job.project && !job.project->survey->inputs.empty()
                               ? job.project->survey->inputs.front().name
                               : "";
  return name.empty() ? "pipefit" : fmt::format("{}{} - pipefit", job.unsaved ? "* " : "", printable(name));
}

}  // namespace

void Viewer::build_panels(const Floorplan& plan) {
  view_.set_aspect(plan.viewport.is_empty() ? 1 : plan.viewport.width() / plan.viewport.height());
  display_.update(job_.state(), lift_, view_);
  ui_.can_recover = job_.recovery().orphan().has_value();
  ImGui::NewFrame();
  workspace_.draw(ui_, plan);
}

/// A negative `seconds` ends all easing at once, and lets no time pass for anything else.
void Viewer::frame(double seconds, bool hurried) {
  const Stopwatch watch;
  since_frame_ = {};
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  const glm::vec2 extent = window_.extent();
  const glm::ivec2 size = window_.size();
  const float density = static_cast<float>(size.x) / extent.x;
  fonts::ask_for(printable(view_.message.text));
  theme::apply(view_.ui_scale.value_or(window_.desktop_scale()));
  window_.take_input(shots_.empty());  // A picture shows no tooltip.

  if (!ui_.requests.empty()) serve_requests();
  moving_ = animate(view_, job_.state(), seconds < 0 ? 0 : seconds, seconds < 0);
  moving_ |= display_.advance(std::max(seconds, 0.0));
  build_panels(floorplan(view_, extent));
  if (!ui_.requests.empty()) {
    // The panels are built again, so that everything shows what the mouse did in the same frame.
    ImGui::EndFrame();
    serve_requests();
    frames_owed_ = std::max(frames_owed_, 1);
    ImGui::GetIO().DeltaTime = least_time_step;
    build_panels(floorplan(view_, extent));
  }
  if (const auto failure = display_.take_failure()) {
    view_.message = {"The 3-D view and the heatmap have stopped: " + *failure, true};
    frames_owed_ = 2;
  }

  const bool shooting = !shots_.empty() && !busy() && !display_.heatmap_is_behind() && frames_owed_ == 0;
  const Rect viewport = floorplan(view_, extent).viewport;
  const Canvas* picture =
      viewport.is_empty() ? nullptr : &display_.draw(viewport.size() * density, hurried && !shooting);
  bind_window(size);
  clear(theme::panel);
  if (picture != nullptr)
    picture->copy_to_window(glm::vec2(viewport.low.x, extent.y - viewport.high.y) * density);
  window_.draw_panels();
  std::optional<Picture> screen;
  if (shooting) screen = read_picture(size);
  gl::finish();
  ui_.frame_ms = watch.ms();
  const Stopwatch swap;
  window_.present();
  swap_ms_ = swap.ms();
  window_.set_title(title_of(job_.state()));
  ++frames_;
  if (screen) save_shots(*screen);
}

double Viewer::timed_frame(double seconds) {
  window_.wait(0);
  take_in_work();
  frame(seconds, true);
  const Stopwatch rest_of_swap;
  gl::finish();
  return swap_ms_ + rest_of_swap.ms();
}

void Viewer::save_shots(const Picture& screen) {
  try {
    for (Shot& shot : std::exchange(shots_, {})) {
      const Picture picture = shot.of_heatmap ? heatmap_poster() : screen;
      write_png(std::move(shot.file), picture.rgba, picture.size.x, picture.size.y);
    }
  } catch (const std::exception& error) {
    if (strict_) throw;
    show_error(error);
  }
}

Picture Viewer::heatmap_poster() {
  ImGuiIO& io = ImGui::GetIO();
  const Rect page{{}, glm::floor(px(1000, 1072))};
  const Canvas canvas(page.size(), 0);
  io.DisplaySize = im(page.size());
  io.DisplayFramebufferScale = {1, 1};
  for (bool whole = false; !whole;) {
    io.DeltaTime = least_time_step;
    ImGui::NewFrame();
    workspace_.draw_heatmap_poster(ui_, page);
    whole = !display_.heatmap_is_behind();
    if (!whole) ImGui::EndFrame();
  }
  canvas.bind();
  clear(theme::panel);
  window_.draw_panels();
  frames_owed_ = 2;
  return read_picture(canvas.size());
}

}  // namespace pipefit
