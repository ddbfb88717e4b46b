#include "ui/view/shown_string.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

/// The pipe comes in, then turns from rotation 0 to its mark, then closes.
Arrangement stage_assembly(ShownString& shown, const Project& project, double assembled, bool folded) {
  const Lot& lot = project.lot();
  shown.lead = std::min(static_cast<std::size_t>(assembled), shown.welds.size() - 1);
  const double phase = assembled - static_cast<double>(shown.lead);
  Weld& weld = shown.welds[shown.lead];
  const double rotation = std::remainder(rotation_deg(weld.fit.step, lot.points), 360);
  weld = project.rule().at(weld, step_for_rotation(rotation * glm::smoothstep(0.25, 0.8, phase), lot.points));
  return {folded, shown.lead,
          6 * (1 - glm::smoothstep(0.0, 0.3, phase)) + 0.5 * (1 - glm::smoothstep(0.8, 0.95, phase))};
}

}  // namespace

double ShownString::worst_deg(const Lot& lot) const {
  const std::uint32_t sample =
      worst_sample(lot.profile(weld().fixed), lot.profile(weld().loose), weld().fit.step);
  return layout.pipes[lead].roll_deg + 360.0 * sample / lot.points;
}

glm::dvec3 ShownString::worst_point(const Lot& lot, const Scale& scale) const {
  const Profile fixed = lot.profile(weld().fixed);
  const float radius = fixed[worst_sample(fixed, lot.profile(weld().loose), weld().fit.step)];
  return layout.pipes[lead].finish() + scale.drawn(radius) * radial(worst_deg(lot));
}

ShownString shown_string(const JobState& job, const View& view) {
  if (!view.trial && job.plan() == nullptr) return {};
  ShownString shown =
      view.trial ? ShownString{{*view.trial}, 0} : ShownString{job.plan()->welds, view.selected.back()};
  shown.limit_mm = view.trial ? job.limit_mm() : job.plan()->limit_at(shown.lead);
  Arrangement arrangement{view.folded, shown.lead, view.gap};
  if (view.assembled) arrangement = stage_assembly(shown, *job.project, *view.assembled, view.folded);
  if (!view.trial && job.plan()->options.seam_within) arrangement.first_seam_deg = job.plan()->first_seam_deg;
  shown.layout = lay_out(*job.lot(), shown.welds, view.assembled ? shown.lead + 1 : shown.welds.size(),
                         view.scale, arrangement);
  return shown;
}

}  // namespace pipefit
