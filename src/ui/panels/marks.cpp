#include "ui/panels/marks.hpp"

#include <numbers>
#include <utility>

#include "ui/panels/ui.hpp"

namespace pipefit {

std::shared_ptr<const Curves> CurveCache::of(const JobState& job, const Weld& weld) {
  const WeldRule rule = job.project->rule();
  if (const Judging wanted = job.judging(); std::exchange(kept_for_, wanted) != wanted || kept_.size() > 64)
    kept_.clear();
  std::shared_ptr<const Curves>& kept = kept_[{weld.fixed, weld.loose}];
  if (kept) return kept;
  const std::uint32_t points = job.lot()->points;
  const std::vector<float> measured = rule.measured_curve(weld.fixed, weld.loose),
                           judged = rule.judged_curve(measured);
  Curves curves;
  Fit best;
  for (std::uint32_t mark = 0; mark < points; ++mark) {
    const auto step = static_cast<Step>(mark_index(mark, points));
    curves.measured.push_back(measured[step]);
    curves.judged.push_back(judged[step]);
    curves.forbidden.push_back(!rule.allows(weld.fixed, weld.loose, step));
    if (!curves.forbidden.back()) best = std::min(best, {judged[step], step});
  }
  curves.best = mark_index(best.step, points);
  return kept = std::make_shared<const Curves>(std::move(curves));
}

Marks::Marks(Ui& ui)
    : curves(ui.curves.of(ui.job, ui.display.string().weld())),
      points(ui.job.lot()->points),
      present(mark_index(ui.display.string().weld().step, points)),
      limit_mm(ui.display.string().row.limit_mm),
      tape(ui.display.string().row.tape),
      forbidden(curves->forbidden) {
  // A mark rolls every later pipe, and none of their seams may leave the sector.
  const std::optional<double>& sector = ui.display.stage().sector_deg;
  if (!sector || *sector >= 180 || ui.view.assembled) return;
  const double least = ui.display.string().later_seams_deg.x,
               greatest = ui.display.string().later_seams_deg.y;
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
