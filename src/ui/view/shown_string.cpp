#include "ui/view/shown_string.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/view/yard.hpp"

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

void note_welds(ShownString& shown, const Fade& fade) {
  shown.shares.resize(shown.welds.size());
  for (std::uint32_t at = 0; at < shown.welds.size(); ++at) {
    const WeldRow& row = shown.row_at(at);
    float& share = shown.shares[at] = share_of(row);
    if (fade.done < 1 && shown.report != nullptr && at < fade.shares.size())
      share = glm::mix(fade.shares[at], share,
                       static_cast<float>(glm::smoothstep(0.5, 1.0, fade.done_at(at, shown.welds.size()))));
    if (share >= 1)
      shown.failing.push_back(at);
    else if (row.changed)
      shown.changed.push_back(at);
  }
}

void follow_rolls(ShownString& shown, const Lot& lot) {
  if (shown.is_cut) shown.layout.tilt(-cut_lean_deg * shown.fixed_pipe().axis.x - shown.worst_deg(lot));
  if (shown.report == nullptr || !shown.report->options().seam_within) return;
  shown.later_seams_deg = {180, -180};
  for (const PipePose& pipe : std::span(shown.layout.pipes).subspan(shown.lead + 1)) {
    const double roll = signed_degrees(pipe.roll_deg - shown.layout.tilt_deg + pipe.seam_deg);
    shown.later_seams_deg = {std::min(shown.later_seams_deg.x, roll),
                             std::max(shown.later_seams_deg.y, roll)};
  }
}

}  // namespace

float share_of(const WeldRow& row) {
  const auto share = static_cast<float>(row.share());
  return row.passes() ? std::min(share, 0.995F) : std::clamp(share, 1.005F, 3.0F);
}

void ShownString::turn(const Project& project, Step step) {
  const std::uint32_t points = project.lot().points;
  const double degrees = mark_deg(step, points) - mark_deg(std::exchange(welds[lead].step, step), points);
  for (PipePose& pipe : std::span(layout.pipes).subspan(lead + 1)) pipe.roll_deg += degrees;
  row.mark = measure_mark(project, weld(), row.limit_mm);
  shares[lead] = share_of(row);
  std::erase(failing, lead);
  if (shares[lead] >= 1)
    failing.insert(std::ranges::lower_bound(failing, lead), static_cast<std::uint32_t>(lead));
  follow_rolls(*this, project.lot());
}

double ShownString::worst_deg(const Lot& lot) const {
  const std::uint32_t sample =
      worst_sample(lot.profile(weld().fixed), lot.profile(weld().loose), weld().step);
  return layout.pipes[lead].roll_deg + 360.0 * sample / lot.points;
}

glm::dvec3 ShownString::worst_point(const Lot& lot, const Scale& scale) const {
  const Profile fixed = lot.profile(weld().fixed);
  const float radius = fixed[worst_sample(fixed, lot.profile(weld().loose), weld().step)];
  return fixed_pipe().finish() + scale.drawn(radius, centre_mm) * fixed_pipe().radial(worst_deg(lot));
}

const std::shared_ptr<const Report>& kept_report(const JobState& job, const View& view) {
  if (!view.ordering || !job.results.summary) return job.tried_report();
  const std::shared_ptr<const Report>& previewed =
      job.results.summary->orders.at(static_cast<std::size_t>(*view.ordering));
  return previewed ? previewed : job.report;
}

Dialog shown_dialog(const JobState& job, const View& view) {
  return job.proposal && !job.proposal->is_trial && view.dialog != Dialog::unsaved ? Dialog::proposal
                                                                                   : view.dialog;
}

ShownString shown_string(const JobState& job, const View& view) {
  return shown_string(job, view, view.trial ? nullptr : shown_report(job, view));
}

ShownString shown_string(const JobState& job, const View& view, const Report* report) {
  ShownString shown{.report = report};
  if (report == nullptr && view.trial) {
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
  shown.is_yard = view.folded && report != nullptr;
  shown.is_cut = view.joint == Joint::cut && !view.assembled;
  Arrangement arrangement{shown.is_yard, shown.lead, view.gap};
  if (view.assembled) stage_assembly(shown, arrangement, *job.project, *view.assembled);
  note_welds(shown, view.fade);
  for (const End end : {shown.weld().fixed, shown.weld().loose})
    shown.centre_mm += mean_radius(job.project->scanned().profile(end)) / 2;
  shown.can_turn = view.trial || (report == job.tried_report().get() && !shown.row.made);
  if (report != nullptr) {
    if (report->options().seam_within) arrangement.first_seam_deg = report->string().first_seam_deg;
    // A preview lies on the plan's skids.
    arrangement.stalks = (view.ordering ? *job.report : *report).string().stalks;
  }
  shown.layout = lay_out(*job.lot(), shown.welds, view.assembled ? shown.lead + 1 : shown.welds.size(),
                         view.scale, arrangement);
  follow_rolls(shown, *job.lot());

  if (shown.is_yard) shown.racks = racks_of(*report, shown.layout.folding.bounds, view.scale);
  return shown;
}

}  // namespace pipefit
