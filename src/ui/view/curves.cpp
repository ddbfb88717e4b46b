#include "ui/view/curves.hpp"

#include <utility>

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

}  // namespace pipefit
