#include "ui/view/view_updater.hpp"

#include <utility>

#include "ui/kit/fonts.hpp"
#include "ui/view/framing.hpp"

namespace pipefit {

void ViewUpdater::follow(View& view, const JobState& job, const LiftJob& lift) {
  follow_lot(view, job);
  follow_race(view, job.results.race);
  follow_plan(view, job);
  follow_line(view, job);
  follow_stalk(view, lift);
}

void ViewUpdater::follow_lot(View& view, const JobState& job) {
  if (std::exchange(lot_revision_, job.lot_revision) == job.lot_revision) return;
  for (const std::string& name : job.lot()->names) fonts::ask_for(name);
  for (const Input& input : job.project->survey->inputs) fonts::ask_for(input.name);
  view.scale = Scale::suited_to(*job.lot());
  view.matrix = {.order = view.matrix.order, .marks = view.matrix.marks};
  view.trial.reset();
  has_looked_ = false;
  if (view.tab == Tab::scans) view.tab = Tab::welds;
  if (!job.recipe && !job.project->prepared->notes.empty()) view.show(Tab::scans);
}

void ViewUpdater::follow_race(View& view, const Race& race) {
  if (std::exchange(was_racing_, race.running) || !race.running) return;
  view.show(Tab::race);
  view.matrix.zoom = 1;
  view.matrix.centre = glm::dvec2(0.5);
}

void ViewUpdater::follow_plan(View& view, const JobState& job) {
  const Plan* plan = job.plan();
  bool aim = false;
  if (std::exchange(plan_revision_, job.plan_revision) != job.plan_revision) {
    view.assembled.reset();
    if (view.trial) view.trial = job.project->rule().at(*view.trial, view.trial->fit.step);
    for (const Zone& zone : job.settings.plan.zones) fonts::ask_for(zone.name);
    std::erase_if(view.selected,
                  [&](std::uint32_t weld) { return plan == nullptr || weld >= plan->welds.size(); });
    aim = view.selected.empty();
    if (aim) view.selected = {plan == nullptr ? 0 : static_cast<std::uint32_t>(plan->welds.size() - 1)};
  }
  if (std::exchange(sort_revision_, job.sort_revision) != job.sort_revision) {
    view.pipe.reset();
    if (plan != nullptr) {
      view.selected = {plan->worst_weld()};
      view.trial.reset();
      aim = true;
    }
  }
  // With no plan in sight, show the first two pipes.
  if (job.lot() != nullptr && plan == nullptr && !view.trial &&
      (job.activity.empty() || job.lot()->pipes() > 1000)) {
    view.trial = job.project->rule().best_weld({1}, {2});
    aim = true;
  }
  if (!aim || view.mode != Mode::fit_up) return;
  if (!has_looked_) {
    // Look along the longer part of the string.
    view.goal.yaw_deg = plan != nullptr && view.selected.back() < plan->welds.size() / 8 ? -opening_angles.x
                                                                                         : opening_angles.x;
    view.goal.pitch_deg = opening_angles.y;
  }
  aim_at_weld(view, job, !has_looked_);
  has_looked_ = plan != nullptr;
  view.camera = view.goal;
}

void ViewUpdater::follow_line(View& view, const JobState& job) {
  const void* offer = job.offer ? job.offer->choices.data() : nullptr;
  if (std::exchange(offer_, offer) != offer) {
    view.previewed = 0;
    if (offer != nullptr) view.dialog = Dialog::choices;
    // A mend that is taken leads on to what it changed.
    if (offer == nullptr && view.dialog == Dialog::choices)
      view.dialog = offered_revision_ != job.plan_revision ? Dialog::changes : Dialog::none;
    offered_revision_ = job.plan_revision;
  }
  if (std::exchange(warnings_, job.line.warnings.size()) < job.line.warnings.size()) view.show(Tab::readings);
  if (std::exchange(events_, job.line.history.size()) == job.line.history.size()) return;
  for (const Event& event : job.line.history) fonts::ask_for(event.subject + event.detail);
  for (const Reading& reading : job.project->journal->readings) fonts::ask_for(reading.welder);
}

void ViewUpdater::follow_stalk(View& view, const LiftJob& lift) {
  const double length = lift.at_rest() ? lift::length_of(lift.at_rest()->planned.setup) : 0;
  if (std::exchange(stalk_length_m_, length) != length && length > 0 && view.mode == Mode::lift)
    suit_to_stalk(view, lift.at_rest()->planned.setup);
}

}  // namespace pipefit
