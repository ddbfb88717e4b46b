#include "ui/view/shown_string.hpp"

#include <algorithm>
#include <cmath>

#include "project/settle.hpp"

namespace pipefit {
namespace {

/// The pipe comes in, then turns from rotation 0 to its mark, then closes.
void stage_assembly(ShownString& shown, Arrangement& arrangement, const Project& project, double assembled) {
  const Lot& lot = project.lot();
  shown.lead = std::min(static_cast<std::size_t>(assembled), shown.welds.size() - 1);
  const double phase = assembled - static_cast<double>(shown.lead);
  Weld& weld = shown.welds[shown.lead];
  const double rotation = std::remainder(rotation_deg(weld.fit.step, lot.points), 360);
  weld = project.rule().at(weld, step_for_rotation(rotation * glm::smoothstep(0.25, 0.8, phase), lot.points));
  arrangement.open_weld = shown.lead;
  arrangement.gap =
      6 * (1 - glm::smoothstep(0.0, 0.3, phase)) + 0.5 * (1 - glm::smoothstep(0.8, 0.95, phase));
}

/// A trial is judged as the plan would judge it: in the zone of the weld between the same ends, if there is
/// one, with the cuts that are planned for its ends, and never on a void scan. It is no change to what the
/// crew holds.
Weld as_tried(Weld trial, const Project& project) {
  trial.changed = false;
  trial.awaiting_scan = awaits_scan(project, trial);
  trial.zone.reset();
  trial.cuts = {};
  if (!project.plan) return trial;
  for (const Weld& weld : project.plan->welds) {
    if (weld.fixed == trial.fixed && weld.loose == trial.loose) trial.zone = weld.zone;
    for (const std::size_t side : {0, 1})
      if (const Cut cut = weld.cut_of(trial.end(side)); cut.radius_mm > 0) trial.cuts.at(side) = cut;
  }
  return trial;
}

float share_of(const Weld& weld, float limit_mm) {
  const float share = weld.judged_mm() / std::max(limit_mm, 1e-6F);
  return !weld.awaiting_scan && passes(weld.judged_mm(), limit_mm) ? std::min(share, 0.995F)
                                                                   : std::clamp(share, 1.005F, 3.0F);
}

/// A wave runs along the string, so that the count runs too.
void fade_shares(ShownString& shown, const Fade& fade) {
  for (std::size_t at = 0; fade.done < 1 && at < std::min(shown.shares.size(), fade.shares.size()); ++at) {
    const double start = 0.6 * static_cast<double>(at) / static_cast<double>(shown.shares.size());
    shown.shares[at] = glm::mix(fade.shares[at], shown.shares[at],
                                static_cast<float>(glm::smoothstep(start, start + 0.4, fade.done)));
  }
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

const Plan* shown_plan(const JobState& job, const View& view) {
  const auto& summary = job.results.summary;
  const Plan* previewed = view.ordering && summary
                              ? summary->strings.at(static_cast<std::size_t>(*view.ordering)).get()
                              : nullptr;
  return previewed != nullptr ? previewed : job.plan();
}

ShownString shown_string(const JobState& job, const View& view) {
  const Plan* plan = view.trial ? nullptr : shown_plan(job, view);
  if (!view.trial && plan == nullptr) return {};
  ShownString shown{.welds = view.trial ? std::vector{as_tried(*view.trial, *job.project)} : plan->welds,
                    .plan = plan};
  shown.lead = std::min<std::size_t>(view.selected.back(), shown.welds.size() - 1);
  Arrangement arrangement{view.folded, shown.lead, view.gap};
  if (view.assembled) stage_assembly(shown, arrangement, *job.project, *view.assembled);
  const auto limit_at = [&](std::size_t at) {
    if (plan != nullptr) return plan->limit_at(at);
    return job.plan() != nullptr ? job.plan()->options.limit_in(shown.welds[at].zone) : job.limit_mm();
  };
  shown.limit_mm = limit_at(shown.lead);
  shown.shares.resize(shown.welds.size());
  for (std::size_t at = 0; at < shown.welds.size(); ++at)
    shown.shares[at] = share_of(shown.welds[at], limit_at(at));
  shown.can_turn = view.trial || (plan == job.plan() && !plan->is_made(shown.lead));
  if (plan != nullptr) {
    fade_shares(shown, view.fade);
    if (plan->options.seam_within) arrangement.first_seam_deg = plan->first_seam_deg;
    arrangement.stalks = job.plan()->stalks;  // A preview lies on the same skids.
  }
  shown.layout = lay_out(*job.lot(), shown.welds, view.assembled ? shown.lead + 1 : shown.welds.size(),
                         view.scale, arrangement);
  return shown;
}

}  // namespace pipefit
