// The job's plan: sorting, re-planning, edits and undo.

#include "job/job.hpp"
#include "match/matched_lot.hpp"
#include "plan/planner.hpp"
#include "plan/replan.hpp"
#include "plan/stalks.hpp"

namespace pipefit {

void Job::set(const Setting& setting, std::string_view value) {
  Settings settings = state_.settings;
  setting.apply(settings, {setting.name, value});
  const Plan* plan = state_.plan();
  const PlanOptions& wanted = settings.plan;
  if (setting.name == "stalks" && wanted.stalks) settings.plan.stalk_length_m.reset();
  if (setting.name == "stalk-length" && wanted.stalk_length_m) settings.plan.stalks.reset();
  if (plan != nullptr && setting.name.starts_with("stalk"))
    edit_plan(recut_stalks(*state_.lot(), *plan, wanted.stalks, wanted.stalk_length_m), false);
  if (plan != nullptr && setting.name == "limit" && wanted.limit_mm != plan->options.limit_mm) {
    Plan judged = *plan;
    judged.options.limit_mm = wanted.limit_mm;
    edit_plan(std::move(judged), false);
    summarise();
  }
  state_.settings = settings;
  if (state_.project) state_.project->sheet_options = settings.sheet;
  if (setting.topic == Topic::plan) agenda_.restart(Agenda::Kind::plan);
}

void Job::sort() {
  state_.need_lot();
  replan("Sorting", {});
}

void Job::mark_welded(std::uint32_t welds) {
  check_replan(state_.need_lot(), state_.need_plan(), welds);
  replan("Re-planning",
         [welds](const Lot& lot, PairSource& pairs, const Plan& plan, const std::stop_token& stop) {
           return pipefit::mark_welded(lot, pairs, plan, welds, stop);
         });
}

void Job::reject(Pipe pipe) {
  check_replan(state_.need_lot(), state_.need_plan(), state_.need_plan().welded, {&pipe, 1});
  replan("Re-planning",
         [pipe](const Lot& lot, PairSource& pairs, const Plan& plan, const std::stop_token& stop) {
           return reject_pipes(lot, pairs, plan, {&pipe, 1}, stop);
         });
}

void Job::replan(std::string label, Repair repair) {
  const bool afresh = !repair;
  if (!afresh) refuse_while_loading();
  need_partners();
  const auto make_task = [this, repair = std::move(repair), afresh]() -> Worker::Task {
    if (!state_.findings.partners)
      return [](const Worker::Context&) {};  // The matrix failed, and has said so.
    return [this, repair, afresh, project = *state_.project, partners = state_.findings.partners,
            options = state_.settings.plan](const Worker::Context& context) {
      MatchedLot pairs(project.lot(), *partners);
      Plan plan = !afresh        ? repair(project.lot(), pairs, *project.plan, context.stop)
                  : project.plan ? plan_remainder(project.lot(), pairs, *project.plan, options, context.stop)
                                 : make_plan(project.lot(), pairs, options, context.stop);
      if (plan.welds.empty())
        throw InputError("no weld is within the limit: raise it, or allow failing welds");
      context.post([this, plan = std::move(plan), afresh] {
        agenda_.finish();
        state_.settings.plan = plan.options;

        if (afresh) ++state_.sort_revision;
        edit_plan(plan, !afresh);
        summarise();
      });
    };
  };
  agenda_.add({Agenda::Kind::plan, std::move(label), make_task});
}

void Job::summarise() {
  state_.findings.summary.reset();
  state_.findings.shortfall.reset();
  agenda_.drop(Agenda::Kind::summary);
  const auto make_task = [this]() -> Worker::Task {
    if (!state_.findings.partners) return [](const Worker::Context&) {};
    return [this, project = *state_.project,
            partners = state_.findings.partners](const Worker::Context& context) {
      MatchedLot pairs(project.lot(), *partners);
      context.post([this, summary = pipefit::summarise(project.lot(), pairs, *project.plan, context.stop)] {
        state_.findings.summary = summary;
      });
      context.post([this, shortfall = find_shortfall(project.lot(), pairs, *project.plan, context.stop)] {
        state_.findings.shortfall = shortfall;
      });
    };
  };
  agenda_.add({Agenda::Kind::summary, "Comparing orders", make_task});
}

void Job::turn(std::span<const Turn> turns, bool scrubbing) {
  Plan plan = with_turns(state_.need_plan(), turns, state_.need_lot());
  if (plan == *state_.plan()) return;
  if (scrubbing && scrubbing_)
    set_plan(std::move(plan));
  else
    edit_plan(std::move(plan), true);
  scrubbing_ = scrubbing;
}

/// Sorting a generated lot is not work worth a warning: the same recipe gives it again.
void Job::edit_plan(Plan plan, bool by_hand) {
  refuse_while_loading();
  if (const Plan* before = state_.plan()) {
    if (*before == plan) return;
    history_.record(*before);
    state_.unsaved |= by_hand || !state_.recipe || !state_.project_path.empty();
  }
  scrubbing_ = false;
  set_plan(std::move(plan));
}

/// The change would be lost when the new lot arrives.
void Job::refuse_while_loading() const {
  if (agenda_.has(Agenda::Kind::load)) throw InputError("a lot is still being read: wait for it, or cancel");
}

void Job::set_plan(Plan plan) {
  state_.project->plan = std::move(plan);
  ++state_.plan_revision;
  agenda_.restart(Agenda::Kind::plan);
}

void Job::undo() {
  refuse_while_loading();
  if (!history_.can_undo()) throw InputError("there is nothing to undo");
  step_history(history_.undo(state_.need_plan()));
}

void Job::redo() {
  refuse_while_loading();
  if (!history_.can_redo()) throw InputError("there is nothing to redo");
  step_history(history_.redo(state_.need_plan()));
}

void Job::step_history(Plan plan) {
  const Plan& present = state_.need_plan();
  const bool only_turned =
      plan.options == present.options && plan.welded == present.welded && plan.string() == present.string();
  agenda_.drop(Agenda::Kind::plan);
  scrubbing_ = false;
  state_.settings.plan = plan.options;
  state_.unsaved |= !state_.recipe || !state_.project_path.empty();
  set_plan(std::move(plan));
  if (!only_turned) summarise();
}

}  // namespace pipefit
