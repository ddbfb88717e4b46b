#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void draw_status_bar(Ui& ui) {
  const Rect bar = Rect::sized(vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowSize()));
  draw::box(bar, theme::well);
  std::string figures = fmt::format("{:.1f} ms a frame", ui.frame_ms);
  if (ui.view.layout != Layout::live) figures += "  ·  " + scale_text(ui.view);
  draw::text(bar.at(1, 0.5F) - px(10, 0), {1, 0.5F}, figures, theme::dim);
  float right = bar.high.x - draw::measure(figures).x - px(26);

  if (!ui.job.activity.empty()) {
    right -= px(270);
    const Rect track{{right, bar.low.y + px(3)}, {right + px(210), bar.high.y - px(3)}};
    draw::box(track, theme::control, 3);
    if (ui.job.progress > 0) draw::box({track.low, track.at(ui.job.progress, 1)}, theme::accent, 3);
    draw::text(track.centre(), {0.5F, 0.5F}, ui.job.activity + "…", theme::text);
    const Font font(Face::small);
    ImGui::SetCursorScreenPos(im(track.at(1, 0) + px(5, -1)));
    button(ui, "Cancel", {"cancel"});
  }
  ImGui::PushClipRect(im(bar.low), {std::max(right - px(6), bar.low.x), bar.high.y}, true);
  draw::text(bar.at(0, 0.5F) + px(10, 0), {0, 0.5F}, ui.device, theme::dim);
  ImGui::PopClipRect();
}

}  // namespace pipefit
