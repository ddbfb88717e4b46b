#include "ui/panels/marks.hpp"

#include <numbers>

namespace pipefit {

Marks::Marks(Ui& ui)
    : curves(ui.curves.of(ui.job, ui.display.string().weld())),
      points(ui.job.lot()->points),
      present(mark_index(ui.display.string().weld().step, points)),
      limit_mm(ui.display.string().row.limit_mm),
      round_mm(std::numbers::pi * ui.display.string().row.tape_diameter_mm),
      forbidden(curves->forbidden) {
  // A mark rolls every later pipe, and none of their seams may leave the sector.
  const ShownString& shown = ui.display.string();
  const std::optional<double>& sector = ui.display.stage().sector_deg;
  if (!sector || *sector >= 180 || ui.view.assembled) return;
  double least = 180, greatest = -180;
  for (const PipePose& pipe : std::span(shown.layout.pipes).subspan(shown.lead + 1)) {
    least = std::min(least, signed_degrees(pipe.roll_deg + pipe.seam_deg));
    greatest = std::max(greatest, signed_degrees(pipe.roll_deg + pipe.seam_deg));
  }
  for (std::uint32_t mark = 0; mark < points; ++mark) {
    const double rolled = signed_degrees(least + degrees(mark) - degrees(present));
    if (std::max(-rolled, rolled + greatest - least) > *sector + 1e-3) forbidden[mark] = true;
  }
}

void Marks::scrub_to(Ui& ui, std::uint32_t mark) const {
  if (mark != present && !forbidden[mark])
    ui.issue("scrub", rotation_deg(static_cast<Step>(mark_index(mark, points)), points));
}

}  // namespace pipefit
