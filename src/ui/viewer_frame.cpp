// One frame of the viewer, and pictures of it.

#include "io/export/writers.hpp"
#include "render/gl_context.hpp"
#include "text/phrases.hpp"
#include "ui/panels/viewport/viewport_overlay.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/state_json.hpp"
#include "ui/view/framing.hpp"
#include "ui/viewer.hpp"

namespace pipefit {
namespace {

constexpr float least_time_step = 1e-5F;

}  // namespace

void Viewer::build_panels(const Floorplan& plan) {
  view_.set_aspect(plan.viewport.is_empty() ? 1 : plan.viewport.width() / plan.viewport.height());
  display_.update(job_.state(), lift_, view_);
  ui_.can_recover = job_.recovery().orphan().has_value();
  ImGui::NewFrame();
  // Panels launch no kernels, so what they need to know of the scene is found first.
  const ShownString& shown = display_.string();
  const bool dragging = ImGui::IsAnyMouseDown() && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  ui_.under_mouse =
      !dragging && plan.viewport.contains(mouse()) ? pick(to_screen(plan.viewport, mouse())) : std::nullopt;
  ui_.worst_is_hidden = view_.mode == Mode::fit_up && !shown.welds.empty() && !plan.viewport.is_empty() &&
                        display_.hides(shown.worst_point(*job_.state().lot(), view_.scale));
  const auto heatmap = ui_.places.find("heatmap");
  ui_.heatmap_cell = !dragging && heatmap != ui_.places.end() && heatmap->second.contains(mouse())
                         ? display_.heatmap_cell(heatmap->second.share_of(mouse()))
                         : std::nullopt;
  ui_.heatmaps.clear();
  workspace_.draw(ui_, plan);
}

/// Says whether anything is still moving.
bool Viewer::pass_time(double seconds, bool at_once) {
  bool touring = false;
  try {
    touring = tour_.advance(seconds);
  } catch (const InputError& error) {
    if (runner_.is_strict()) throw;
    show_error(error);
  }
  // A script's tour eases only as it is played, so that it can be recorded.
  const bool easing = animate(view_, job_.state(), seconds, at_once && !tour_.is_on());
  return display_.advance(seconds) || easing || touring;
}

void Viewer::frame(FramePacer::Frame pace) {
  const auto [seconds, hurried] = pace;
  const Stopwatch watch;
  pacer_.note_frame(clock_.ms());
  const glm::vec2 extent = window_.extent();
  const glm::ivec2 size = window_.size();
  const float density = static_cast<float>(size.x) / extent.x;
  fonts::ask_for(printable(view_.message.text));
  theme::apply(view_.ui_scale.value_or(window_.desktop_scale()), density);
  window_.take_input(shots_.empty());  // A picture shows no tooltip.

  if (!ui_.requests.empty()) serve_requests();
  window_.set_full_screen(view_.is_full_screen);
  pacer_.set_moving(pass_time(std::max(seconds, 0.0), seconds < 0));
  if (tour_.is_on()) take_in_work();
  const auto build_again = [&] {
    ImGui::EndFrame();
    ImGui::GetIO().DeltaTime = least_time_step;
    build_panels(floorplan(view_, extent));
  };
  build_panels(floorplan(view_, extent));
  if (!ui_.requests.empty()) {  // So that everything shows what the mouse did in the same frame.
    serve_requests();
    pacer_.owe(1);
    build_again();
  }
  while (display_.paint_heatmaps(ui_.heatmaps)) build_again();
  ui_.escaped = false;
  if (const auto failure = display_.take_failure()) {
    ++ui_.failures;
    view_.message = {"The 3-D view and the heatmap have stopped: " + *failure, true};
    pacer_.owe(2);
  }

  const bool shooting = !shots_.empty() && !busy() && !display_.heatmap_is_behind() && !pacer_.owes();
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
  note_size();
  if (screen) save_shots(*screen);
}

/// A window manager may give another size than was asked for, and takes a moment to do so.
void Viewer::note_size() {
  constexpr std::uint64_t frames_to_settle = 3;
  if (asked_size_.x == 0 || view_.is_full_screen || frames_ > frames_to_settle ||
      window_.extent() == asked_size_)
    return;
  const glm::ivec2 asked = std::exchange(asked_size_, {}), given = window_.extent();
  fmt::print(stderr, "pipefit: the desktop made the window {}x{}, not {}x{}\n", given.x, given.y, asked.x,
             asked.y);
}

double Viewer::timed_frame(double seconds) {
  window_.wait(0);
  take_in_work();
  frame({seconds, true});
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
    if (runner_.is_strict()) throw;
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
    ui_.heatmaps.clear();
    workspace_.draw_heatmap_poster(ui_, page);
    whole = !display_.paint_heatmaps(ui_.heatmaps) && !display_.heatmap_is_behind();
    if (!whole) ImGui::EndFrame();
  }
  canvas.bind();
  clear(theme::panel);
  window_.draw_panels();
  pacer_.owe(2);
  return read_picture(canvas.size());
}

}  // namespace pipefit
