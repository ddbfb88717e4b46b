// Pictures and films that are taken away.

#include <algorithm>

#include "io/export/writers.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/viewer.hpp"

namespace pipefit {
namespace {

constexpr std::uint32_t least_view_side = 16, most_view_side = 8192;
constexpr double longest_film_s = 120;
constexpr int usual_film_quality = 80;

}  // namespace

void Viewer::add_picture_commands() {
  commands_.add("screenshot", "FILE.png", "Save the window as a picture, once the work in hand is done",
                [this](const Arguments& arguments) {
                  shots_.push_back({open_picture_file(arguments.paths().front())});
                });
  commands_.add("save-heatmap", "FILE.png", "Save the heatmap with its legend",
                [this](const Arguments& arguments) {
                  job_.state().need_lot();
                  shots_.push_back({open_picture_file(arguments.paths().front()), Shot::Of::heatmap});
                });
  commands_.add(
      "save-view", "FILE.png WIDTH HEIGHT [transparent]",
      "Save the 3-D view alone at any size, with its legend", [this](const Arguments& arguments) {
        job_.state().need_lot();
        const glm::ivec2 size(arguments[1].count(least_view_side, most_view_side),
                              arguments[2].count(least_view_side, most_view_side));
        if (arguments.size() > 3 && arguments[3].text != "transparent")
          throw InputError(fmt::format("save-view takes 'transparent' or nothing after the size, not '{}'",
                                       arguments[3].text));
        shots_.push_back(
            {open_picture_file(arguments.paths().front()), Shot::Of::view, size, arguments.size() > 3});
      });
  commands_.add("film", "FILE.webp SECONDS [QUALITY]",
                "Film what plays in the window in that time, at 20 frames a second",
                [this](const Arguments& arguments) {
                  if (film_) throw InputError("a film is being made already: wait for it, or press Escape");
                  const double seconds = arguments[1].number(1.0 / Film::frames_per_second, longest_film_s);
                  const int quality = arguments.size() > 2 ? static_cast<int>(arguments[2].count(1, 100))
                                                           : usual_film_quality;
                  film_.emplace(Filming{{arguments.paths().front(), quality},
                                        static_cast<int>(std::lround(seconds * Film::frames_per_second))});
                });
}

double Viewer::film_step() {
  return busy() || std::exchange(film_->is_due, true) ? 0 : 1.0 / Film::frames_per_second;
}

void Viewer::save_pictures(const Picture& screen, bool shooting, bool filming) {
  try {
    if (filming) {
      // If it fails, it is given up.
      Filming taken = std::move(*film_);
      film_.reset();
      taken.film.add(screen.rgba, screen.size.x, screen.size.y);
      taken.is_due = false;
      if (taken.film.frames() < taken.frames) {
        film_.emplace(std::move(taken));
      } else {
        taken.film.finish();
        pacer_.owe(1);
      }
    }
    if (!shooting) return;
    for (Shot& shot : std::exchange(shots_, {})) {
      const Picture picture = shot.of == Shot::Of::heatmap ? heatmap_poster()
                              : shot.of == Shot::Of::view  ? view_poster(shot.size, shot.is_transparent)
                                                           : screen;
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
  const Canvas canvas(page.size(), {});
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
  display_.hand_back();
  canvas.bind();
  clear(theme::panel);
  window_.draw_panels();
  pacer_.owe(2);
  return canvas.read();
}

/// The labels are laid out as on a page of about 1,100 by 680, so a larger picture is the same one, sharper.
Picture Viewer::view_poster(glm::ivec2 size, bool is_transparent) {
  constexpr float sharpest_letters = 4;
  if (display_.has_failed())
    throw MachineError("the 3-D view has stopped, so it cannot be saved: use 'redraw' first");
  pacer_.owe(2);
  const float density =
      std::max(std::min(static_cast<float>(size.x) / 1100, static_cast<float>(size.y) / 680), 0.8F);
  const Rect page{{}, glm::vec2(size) / density};
  view_.set_aspect(page.width() / page.height());
  display_.update(job_.state(), lift_, live_, view_);
  const Canvas canvas(size, {});
  display_.draw_finished(size, is_transparent).copy_into(canvas);

  theme::apply(theme::dark, 1, std::min(density, sharpest_letters), 0);
  window_.take_input(false);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = im(page.size() + 1e-3F);  // Rounding must not cost the last row of pixels.
  io.DisplayFramebufferScale = {density, density};
  ImGui::NewFrame();
  Workspace::draw_view_poster(ui_, page);
  canvas.bind();
  window_.draw_panels();
  return canvas.read(is_transparent);
}

}  // namespace pipefit
