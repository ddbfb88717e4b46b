#include "ui/view/shown_string.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

/// The pipe comes in, then turns from rotation 0 to its mark, then closes.
void stage_assembly(ShownString& shown, Arrangement& arrangement, const Project& project, double assembled) {
  const Lot& lot = project.lot();

  const double phase = assembled - static_cast<double>(shown.lead);
  Weld& weld = shown.welds[shown.lead];
  const double rotation = std::remainder(rotation_deg(weld.step, lot.points), 360);
  weld.step = step_for_rotation(rotation * glm::smoothstep(0.25, 0.8, phase), lot.points);
  shown.row.mark = measure_mark(project, weld, shown.row.limit_mm);
  arrangement.open_weld = shown.lead;
  arrangement.gap =
      6 * (1 - glm::smoothstep(0.0, 0.3, phase)) + 0.5 * (1 - glm::smoothstep(0.8, 0.95, phase));
}

float share_of(const WeldRow& row) {
  const auto share = static_cast<float>(row.share());
  return row.passes() ? std::min(share, 0.995F) : std::clamp(share, 1.005F, 3.0F);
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
      worst_sample(lot.profile(weld().fixed), lot.profile(weld().loose), weld().step);
  return layout.pipes[lead].roll_deg + 360.0 * sample / lot.points;
}

glm::dvec3 ShownString::worst_point(const Lot& lot, const Scale& scale) const {
  const Profile fixed = lot.profile(weld().fixed);
  const float radius = fixed[worst_sample(fixed, lot.profile(weld().loose), weld().step)];
  return layout.pipes[lead].finish() + scale.drawn(radius) * radial(worst_deg(lot));
}

const Report* shown_report(const JobState& job, const View& view) {
  const Report* previewed =
      view.ordering && job.results.summary
          ? job.results.summary->orders.at(static_cast<std::size_t>(*view.ordering)).get()
          : nullptr;
  return previewed != nullptr ? previewed : job.report.get();
}

ShownString shown_string(const JobState& job, const View& view) {
  ShownString shown{.report = view.trial ? nullptr : shown_report(job, view)};
  const Report* report = shown.report;
  if (view.trial) {
    shown.row = evaluate_trial(*job.project, job.report.get(), *view.trial, job.limit_mm());
    shown.welds = {*view.trial};
    shown.welds.front().cuts = shown.row.cuts;
  } else if (report != nullptr) {
    shown.welds = report->string().welds;
    shown.lead = std::min<std::size_t>(
        view.assembled ? static_cast<std::size_t>(*view.assembled) : view.selected.back(),
        shown.welds.size() - 1);
    shown.row = report->welds[shown.lead];
  } else {
    return {};
  }
  Arrangement arrangement{view.folded, shown.lead, view.gap};
  if (view.assembled) stage_assembly(shown, arrangement, *job.project, *view.assembled);
  for (std::size_t at = 0; at < shown.welds.size(); ++at) {
    shown.shares.push_back(share_of(shown.row_at(at)));
    shown.limits_mm.push_back(shown.row_at(at).limit_mm);
  }
  shown.can_turn = view.trial || (report == job.report.get() && !shown.row.made);
  if (report != nullptr) {
    fade_shares(shown, view.fade);
    if (report->options().seam_within) arrangement.first_seam_deg = report->string().first_seam_deg;
    arrangement.stalks = job.report->string().stalks;  // A preview lies on the same skids.
  }
  shown.layout = lay_out(*job.lot(), shown.welds, view.assembled ? shown.lead + 1 : shown.welds.size(),
                         view.scale, arrangement);
  return shown;
}

}  // namespace pipefit
