// One frame of the viewer.

#include "render/gl_context.hpp"
#include "text/phrases.hpp"
#include "ui/panels/viewport/viewport_overlay.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/state_json.hpp"
#include "ui/view/framing.hpp"
#include "ui/viewer.hpp"

namespace pipefit {

void Viewer::build_panels(const Floorplan& plan) {
  view_.set_aspect(plan.viewport.is_empty() ? 1 : plan.viewport.width() / plan.viewport.height());
  display_.update(job_.state(), lift_, live_, view_);
  for (const Stopwatch waited; live_.wait_for_matrix(waited.ms());) take_in_work();
  live_.hold_device(true);
  ui_.can_recover = job_.recovery().orphan().has_value();
  ImGui::NewFrame();
  const std::vector<std::string> keys = std::exchange(keys_after_field_, {});
  if (!keys.empty()) Window::leave_field();
  // Panels launch no kernels, so what they need to know of the scene is found first.

  const bool dragging = ImGui::IsAnyMouseDown() && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  // A ray waits for the device, so none is cast at a picture that is moving, except for a click.
  const bool is_steady = std::exchange(last_stage_, display_.stage()) == display_.stage();
  bool is_clicked = false;
  for (const ImGuiMouseButton button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right})
    is_clicked |= ImGui::IsMouseClicked(button) || ImGui::IsMouseReleased(button);
  ui_.under_mouse = !dragging && (is_steady || is_clicked) && plan.viewport.contains(mouse())
                        ? pick(to_screen(plan.viewport, mouse()))
                        : std::nullopt;
  const auto heatmap = ui_.places.find("heatmap");
  ui_.heatmap_cell = !dragging && heatmap != ui_.places.end() && heatmap->second.contains(mouse())
                         ? display_.heatmap_cell(heatmap->second.share_of(mouse()))
                         : std::nullopt;
  ui_.heatmaps.clear();
  workspace_.draw(ui_, plan);
  for (const std::string& key : keys) take_key(key, false);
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
  if (tour_.is_held()) {
    live_.advance(0, true);
    return false;
  }
  // A script's tour eases only as it is played, so that it can be recorded.
  const bool easing = animate(view_, job_.state(), seconds, at_once && !tour_.is_on());
  const bool playing = live_.advance(seconds, at_once);
  return display_.advance(seconds) || easing || touring || playing;
}

void Viewer::frame(FramePacer::Frame pace) {
  const double seconds = film_ ? film_step() : pace.seconds;
  const Stopwatch watch;
  pacer_.note_frame(clock_.ms());
  const glm::vec2 extent = window_.extent();
  const glm::ivec2 size = window_.size();
  const float density = static_cast<float>(size.x) / extent.x;
  fonts::ask_for(printable(view_.message.text));
  theme::apply(view_.is_light ? theme::light : theme::dark, view_.ui_scale.value_or(window_.desktop_scale()),
               density, extent.y);
  window_.take_input(shots_.empty() && !film_);  // A picture shows no tooltip.

  if (!ui_.requests.empty() || held_scrub_) serve_requests();
  window_.set_full_screen(view_.is_full_screen);
  pacer_.set_moving(pass_time(std::max(seconds, 0.0), seconds < 0));
  if (tour_.is_on() || live_.is_playing()) take_in_work();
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

  const bool is_whole = !busy() && !display_.heatmap_is_behind();
  const bool shooting = is_whole && !shots_.empty() && !pacer_.owes(),
             filming = is_whole && film_ && film_->is_due;
  const Rect viewport = floorplan(view_, extent).viewport;
  const Canvas* picture = nullptr;
  if (!viewport.is_empty())
    picture = filming || (shooting && std::ranges::count(shots_, Shot::Of::window, &Shot::of) > 0)
                  ? &display_.draw_finished(viewport.size() * density)
                  : &display_.draw(viewport.size() * density, pace.hurried || shooting || film_);
  // OpenGL leaves the pixels of a covered window undefined, so a picture is taken off the screen.
  std::optional<Canvas> screen;
  if (shooting || filming) screen.emplace(size, Canvas::Format{});
  compose(picture, viewport, density, screen ? &*screen : nullptr);
  gl::finish();
  live_.hold_device(false);
  ui_.frame_ms = watch.ms();
  const Stopwatch swap;
  window_.present();
  swap_ms_ = swap.ms();
  window_.set_title(film_ ? fmt::format("Filming, {}%; Escape gives up - pipefit",
                                        100 * film_->film.frames() / film_->frames)
                          : title_of(job_.state()));
  ++frames_;
  note_size();
  if (screen) save_pictures(screen->read(), shooting, filming);
}

/// Puts the 3-D picture and the panels into the window, by way of `screen` if there is one.
void Viewer::compose(const Canvas* picture, const Rect& viewport, float density, const Canvas* screen) {
  const glm::ivec2 corner =
      glm::vec2(viewport.low.x, static_cast<float>(window_.extent().y) - viewport.high.y) * density;
  display_.hand_back();
  if (screen != nullptr)
    screen->bind();
  else
    bind_window(window_.size());
  clear(theme::panel);
  if (picture != nullptr && screen != nullptr) picture->copy_into(*screen, corner);
  if (picture != nullptr && screen == nullptr) picture->copy_to_window(corner);
  window_.draw_panels();
  if (screen != nullptr) screen->copy_to_window();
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

}  // namespace pipefit
