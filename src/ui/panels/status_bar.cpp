#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void draw_status_bar(Ui& ui) {
  const Rect bar = Rect::sized(vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowSize()));
  draw::box(bar, theme::well);
  const bool shows_engine = ui.view.shows_engine || !ui.job.is_job() || ui.view.layout >= Layout::race;
  const std::string figures = shows_engine ? fmt::format("{:.1f} ms a frame", ui.frame_ms) : "";
  draw::text(bar.at(1, 0.5F) - px(10, 0), {1, 0.5F}, figures, theme::dim);
  float right = bar.high.x - draw::measure(figures).x - px(26);

  if (!ui.job.activity.empty()) {
    right -= px(270);
    const Rect track{{right, bar.low.y + px(3)}, {right + px(210), bar.high.y - px(3)}};
    draw::box(track, theme::control, 3);
    if (ui.job.progress > 0)
      draw::box({track.low, track.at(ui.job.progress, 1)}, theme::faded(theme::accent, 110), 3);
    draw::text(track.centre(), {0.5F, 0.5F}, ui.job.activity + "…", theme::text);
    const Font font(Face::small);
    ImGui::SetCursorScreenPos(im(track.at(1, 0) + px(5, -1)));
    button(ui, "Cancel", {"cancel"});
  }
  const std::string place =
      ui.job.project_path.empty()
          ? "Not saved yet"
          : printable(ui.job.project_path.string()) + (ui.job.unsaved ? ", with unsaved changes" : "");
  draw::text(bar.at(0, 0.5F) + px(10, 0), {0, 0.5F},
             draw::fitted(shows_engine ? ui.device : place, right - px(16)), theme::dim);
}

}  // namespace pipefit
