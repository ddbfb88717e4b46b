#include "ui/panels/live/live_panels.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/viewport/tags.hpp"
#include "ui/panels/viewport/viewport_panel.hpp"

namespace pipefit {

void draw_live_labels(Ui& ui, const Rect& area) {
  if (ui.display.live() == nullptr) return;
  const theme::Enlarged enlarged;
  const theme::OverPicture dark;
  Tags tags(ui, area);
  tags.add(area.at(0, 1) + px(8, -8), {0, 1},
           fmt::format("{}deviations ×{:g}", ui.live.is_sample() ? "A simulated lot  ·  " : "",
                       ui.display.live()->scale().exaggeration),
           theme::text);
  if (!ui.live.string()) return;
  const bool is_current = ui.live.is_string_current();
  tags.add(tags.place({LiveDisplay::weld_gap / 2, -1.75, 0}), {0.5F, 0},
           is_current ? "The worst weld" : "The worst weld for earlier values",
           is_current ? theme::text : theme::dim);
}

void draw_live_view(Ui& ui, const Rect& area) {
  draw_live_labels(ui, area);
  draw_notices(ui, area, area.low.y + px(8));
  ImGui::SetCursorScreenPos(im(area.low));
  surface(ui, "viewport", area.size());
  if (ImGui::IsItemActive())
    return drag_camera(ui, area, !ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::GetIO().KeyShift);
  if (!ImGui::IsItemHovered()) return;
  zoom_by_wheel(ui, area);
  if (ui.under_mouse && ui.under_mouse->live_pipe)
    tooltip(ui.live.lot()->lot().names[*ui.under_mouse->live_pipe]);
}

}  // namespace pipefit
