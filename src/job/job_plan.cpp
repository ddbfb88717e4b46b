// The job's changes to its project, and undo.

#include <utility>

#include "job/job.hpp"
#include "project/settle.hpp"

namespace pipefit {

void Job::set(const Patch& asked) {
  const Patch patch = with_zones_read(asked, state_.settings.scan);
  const Settings settings = patched(state_.settings, patch);
  if (state_.project) {
    const bool judges_anew = differ_in(Acts::judge, state_.settings, settings);
    Project project = applied_at_once(SetOptions{patch});
    if (project.plan != state_.project->plan) refuse_while_loading();
    edit(std::move(project));
    if (state_.plan() != nullptr && judges_anew) summarise();
  }
  const bool reads_anew = differ_in(Acts::read, state_.settings, settings);
  state_.settings = settings;
  if (state_.preview && reads_anew) look_at(*state_.preview, false);
  if (const auto zones = patched({}, asked).zone_file; !zones.empty()) sources_.push_back(zones);
  for (const GivenSetting& given : patch) {
    if (given.setting->takes_a_sort()) waiting_.push_back(given);
    if (given.setting->topic() == Topic::plan) agenda_.restart(Agenda::Kind::plan);
  }
}

void Job::sort() {
  const PlanOptions options = state_.need_project().taped(state_.settings.plan);
  const Pairs::Partners& partners = state_.results.partners;
  if (partners ? !partners->suit(*state_.project, options) : !agenda_.has(Agenda::Kind::matrix))
    find_partners(options);
  agenda_.add(sort_chore());
}

Agenda::Chore Job::sort_chore() {
  return {Agenda::Kind::plan, "Sorting", [this] { return planning_task(Sort{state_.settings.plan}); }};
}

void Job::replan(const Change& change) {
  check_change(state_.need_project(), change);
  refuse_while_loading();
  agenda_.add({Agenda::Kind::plan, "Re-planning", [this, change] { return planning_task(change); },
               Agenda::Role::record});
  state_.is_recording = true;
}

void Job::offer(const MendString& mend) {
  check_change(state_.need_project(), mend);
  refuse_while_loading();
  const Work work = [this, mend](const Project& project, Pairs& pairs, const Worker::Context& context) {
    Offer offer{mend, choices_for({project}, mend, pairs, context.stop)};
    for (const Choice& choice : offer.choices)
      offer.changes.push_back(changes_between(project.plan->as_issued(), choice.report.project));
    context.post([this, offer = std::move(offer)] { state_.offer = offer; });
  };
  agenda_.add({Agenda::Kind::plan, "Finding mends", [this, work] { return task_with_pairs(work); }});
}

void Job::turn(const TurnWelds& turns, bool scrubbing) {
  Project project = applied_at_once(turns);
  if (project == state_.project) return;
  refuse_while_loading();
  scrubbing&& scrubbing_ ? set_project(std::move(project)) : edit(std::move(project));
  scrubbing_ = scrubbing;
}

/// For the changes that need no pairs.
Project Job::applied_at_once(const Change& change) {
  Matcher idle({}, {});
  Pairs pairs(idle);
  return apply(state_.need_project(), change, pairs).project;
}

Worker::Task Job::task_with_pairs(Work work) {
  return [this, work = std::move(work), project = *state_.project, partners = state_.results.partners,
          options = state_.settings.compute](const Worker::Context& context) {
    Matcher matcher(options, matcher_hooks(context), device_);
    Pairs pairs(matcher, partners);
    work(project, pairs, context);
  };
}

Worker::Task Job::planning_task(const Change& change) {
  return task_with_pairs(
      [this, change](const Project& project, Pairs& pairs, const Worker::Context& context) {
        const Applied applied = apply(project, change, pairs, context.stop);
        if (applied.project.plan->welds.empty())
          throw InputError("no weld is within the limit: raise it, or allow failing welds");
        context.post([this, applied, change, partners = pairs.partners()] {
          agenda_.finish();
          // Other partners under the same rule mean that the device was wrong, and so is its heatmap.
          const Pairs::Partners old = std::exchange(state_.results.partners, partners);
          if (old != partners) {
            behind_.clear();
            state_.results.matrix.reset();
          }
          if (old && old->rule != partners->rule) owe_heatmap(partners);
          take_applied(applied, change);
        });
      });
}

void Job::take_applied(const Applied& applied, const Change& change) {
  if (std::holds_alternative<Sort>(change)) waiting_.clear();
  if (applied.was_sorted) ++state_.sort_revision;
  Project next = applied.project;
  next.sheet_options = state_.project->sheet_options;  // They may have changed meanwhile.
  next.lift = state_.project->lift;
  // Undo steps through plans, and no earlier one describes steel that has been cut.
  const bool was_cut = next.survey != state_.project->survey;
  if (was_cut) history_ = {};
  const bool is_a_fact = was_cut || next.journal != state_.project->journal;
  is_a_fact ? set_project(std::move(next)) : edit(std::move(next));
  state_.offer.reset();
  catch_up();
  tell(applied.notes);
  summarise();
}

void Job::summarise() {
  state_.results.summary.reset();
  state_.results.shortfall.reset();
  state_.results.rule_costs.clear();
  state_.results.reaches.clear();
  agenda_.drop(Agenda::Kind::summary);
  const Work work = [this](const Project& project, Pairs& pairs, const Worker::Context& context) {
    if (!pairs.partners()) return;  // The matrix failed or was cancelled.
    PairSource& source = pairs.of(project, project.plan->options, context.stop);
    const Summary summary = pipefit::summarise(project.scanned(), source, *project.plan, context.stop);
    std::array<std::shared_ptr<const Report>, 4> previews;
    for (std::size_t at = 0; at < previews.size(); ++at) {
      if (!summary.strings.at(at)) continue;
      Project other = project;
      other.plan = *summary.strings.at(at);
      other.journal = Journal::empty();
      start_tags(*other.plan);
      settle(other);
      previews.at(at) = std::make_shared<const Report>(evaluate(other));
    }
    context.post([this, summary, previews] {
      std::tie(state_.results.summary, state_.results.previews) = std::tie(summary, previews);
    });
    context.post([this, shortfall = find_shortfall(project.scanned(), source, *project.plan, context.stop)] {
      state_.results.shortfall = shortfall;
    });
    context.post(
        [this, costs = rule_costs(project, pairs, context.stop)] { state_.results.rule_costs = costs; });
  };
  agenda_.add({Agenda::Kind::summary, "Comparing orders", [this, work] { return task_with_pairs(work); }});
}

void Job::compare_reaches() {
  state_.need_plan();
  const Work work = [this](const Project& project, Pairs& pairs, const Worker::Context& context) {
    context.post([this, rows = reach_rows(project, pairs, context.stop)] { state_.results.reaches = rows; });
  };
  agenda_.add({Agenda::Kind::summary, "Comparing reaches", [this, work] { return task_with_pairs(work); }});
}

/// Undo, or a sort that failed, may leave the heatmap under another rule than the plan's.
void Job::catch_up() {
  LotResults& results = state_.results;
  if (state_.plan() == nullptr || !results.partners ||
      results.partners->suit(*state_.project, shown_options()))
    return;
  results.partners.reset();
  find_partners(shown_options());
}

void Job::edit(Project project) {
  if (project.plan != state_.project->plan) {
    if (const Plan* before = state_.plan()) history_.record(*before);
    scrubbing_ = false;
  }
  set_project(std::move(project));
}

/// The change would be lost when the new lot arrives.
void Job::refuse_while_loading() const {
  if (agenda_.has(Agenda::Kind::load)) throw InputError("a lot is still being read: wait for it, or cancel");
}

void Job::set_project(Project project) {
  if (!state_.project || project.prepared != state_.project->prepared ||
      project.journal != state_.project->journal || project.survey != state_.project->survey ||
      project.plan != state_.project->plan) {
    ++state_.plan_revision;
    state_.offer.reset();
    agenda_.restart(Agenda::Kind::plan);
  }
  state_.settings.sheet = project.sheet_options;
  if (project.plan) state_.settings.plan = patched(settings_of(project), waiting_).plan;
  state_.report =
      project.plan ? std::make_shared<const Report>(evaluate(project, state_.report.get())) : nullptr;
  state_.project = std::move(project);
  compare_with_saved();
}

void Job::undo() {
  step_history(true);
}

void Job::redo() {
  step_history(false);
}

void Job::step_history(bool back) {
  refuse_while_loading();
  if (!agenda_.has(Agenda::Role::record)) need_step(back);
  agenda_.drop(Agenda::Kind::plan);
  in_turn(Agenda::Role::record, back ? "Undoing" : "Redoing", [this, back] { restore_plan(back); });
}

void Job::need_step(bool back) const {
  if (!(back ? history_.can_undo() : history_.can_redo()))
    throw InputError(fmt::format("there is nothing to {}", back ? "undo" : "redo"));
}

void Job::restore_plan(bool back) {
  need_step(back);
  const auto step = back ? &History::undo : &History::redo;
  const Plan& present = state_.need_plan();
  Project project = *state_.project;
  project.plan = (history_.*step)(present);
  try {
    project = with_plan_restored(project, present);
  } catch (const InputError&) {
    (history_.*(step == &History::undo ? &History::redo : &History::undo))(*project.plan);
    throw;
  }
  const bool only_turned = project.plan->options == present.options &&
                           project.plan->made() == present.made() &&
                           project.plan->string() == present.string();
  scrubbing_ = false;
  set_project(std::move(project));
  if (!only_turned) summarise();
}

}  // namespace pipefit
