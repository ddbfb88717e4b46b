// The job's changes to its project, and undo.

#include <utility>

#include "job/job.hpp"
#include "workflow/actions.hpp"

namespace pipefit {

void Job::sort() {
  const PlanOptions options = state_.need_project().taped(state_.settings.plan);
  const Pairs::Partners& partners = state_.results.partners;
  if (partners ? !partners->suit(*state_.project, options) : !agenda_.has(Agenda::Kind::matrix))
    find_partners(options);
  agenda_.add(sort_chore());
}

Agenda::Chore Job::sort_chore() {
  return {Agenda::Kind::plan, "Sorting",
          [this] { return planning_task(sort_by(state_.settings.plan), [this] { waiting_.clear(); }); }};
}

Edit Job::start_edit() const {
  Edit edit(state_.need_project());
  edit.reading = state_.settings.scan;
  edit.reading.sheet_is_shared = true;  // It may be that of the scans.
  return edit;
}

/// Refuses at once what can be refused without files or pairs, unless it is to follow other records.
void Job::check_at_once(const Words& words) const {
  state_.need_plan();
  refuse_while_loading();
  if (state_.has_trial() && agenda_.asks_first())
    throw InputError("a turn is on trial: keep it or discard it first");
  if (find_action(words.front()).phase == Action::Phase::issue && waits_for_a_sort())
    throw InputError(
        "options have been set that the plan does not follow yet: sort before you issue it, or set them "
        "back");
  if (find_action(words.front()).is_slow || agenda_.has(Agenda::Role::record)) return;
  Edit trial = start_edit();
  pipefit::act(words)(trial);
}

void Job::act(const Words& words, std::uint32_t choice) {
  check_at_once(words);
  const Change change = [action = pipefit::act(words), choice](Edit& edit) {
    action(edit);
    edit.pending.choice = choice;
  };
  if (words.front() == "record") forget_choices_unless_for(TableKind::readings, words.back());
  const auto make_task = [this, change, words] {
    return [this, words, task = planning_task(change), at = looking()](const Worker::Context& context) {
      try {
        task(context);
      } catch (const Refusal& refusal) {
        preview_refused(refusal, {{}, words}, at, context);
        throw;
      }
    };
  };
  agenda_.add({Agenda::Kind::plan, "Re-planning", make_task, Agenda::Role::record});
  state_.is_recording = true;
}

void Job::offer(const Words& words) {
  check_at_once(words);
  const Work work = [this, words](const Edit& edit, const Report*, Pairs& pairs,
                                  const Worker::Context& context) {
    Offer offer{words, choices_for(edit, pipefit::act(words), pairs, context.stop)};
    const Issued present = issued_of(evaluate_welds(edit.project));
    for (const Choice& choice : offer.choices)
      offer.changes.push_back(changes_between(present, choice.report));
    context.post([this, offer = std::move(offer)] { state_.offer = offer; });
  };
  agenda_.add({Agenda::Kind::plan, "Finding mends", [this, work] { return task_with_pairs(work); }});
}

void Job::keep_lift(const LiftOptions& lift) {
  Project project = state_.need_project();
  project.lift = lift;
  set_project(std::move(project));
}

void Job::turn(const Change& turns, bool scrubbing) {
  Project project = applied_at_once(turns, agenda_.asks_first());
  if (project == state_.project) {
    if (state_.has_trial()) discard_proposal();
    return;
  }
  refuse_while_loading();
  if (!propose(project, {}, [this, project] { edit(project); }, true)) {
    if (scrubbing && scrubbing_)
      set_project(std::move(project));
    else
      edit(std::move(project));
  }
  scrubbing_ = scrubbing;
}

/// For the changes that need no pairs.
Project Job::applied_at_once(const Change& change, bool on_trial) {
  Matcher idle({}, {});
  Pairs pairs(idle);
  Edit applied = apply(on_trial && state_.has_trial() ? Edit(state_.proposal->report->project) : start_edit(),
                       change, pairs);
  tell(applied.notes);
  return std::move(applied.project);
}

Worker::Task Job::task_with_pairs(Work work) {
  return [this, work = std::move(work), edit = start_edit(), report = state_.report,
          partners = state_.results.partners,
          options = state_.settings.compute](const Worker::Context& context) {
    Matcher matcher(options, matcher_hooks(context), device_);
    Pairs pairs(matcher, partners);
    work(edit, report.get(), pairs, context);
  };
}

Worker::Task Job::planning_task(const Change& change, const std::function<void()>& when_kept) {
  return task_with_pairs([this, change, when_kept](const Edit& edit, const Report*, Pairs& pairs,
                                                   const Worker::Context& context) {
    const Edit applied = apply(edit, change, pairs, context.stop);
    context.post([this, applied, when_kept, partners = pairs.partners()] {
      agenda_.finish();
      const auto keep = [=, this] {
        if (when_kept) when_kept();
        take_partners(partners);
        take_applied(applied);
      };
      if (!propose(applied.project, applied.notes, keep)) keep();
    });
  });
}

/// Other partners under the same rule mean that the device was wrong, and so is its heatmap.
void Job::take_partners(const Pairs::Partners& partners) {
  const Pairs::Partners old = std::exchange(state_.results.partners, partners);
  if (old != partners) {
    behind_.clear();
    state_.results.matrix.reset();
  }
  if (old && old->rule != partners->rule && use_ == Use::window) owe_heatmap(partners);
}

void Job::take_applied(const Edit& applied) {
  if (applied.was_sorted) ++state_.sort_revision;
  Project next = applied.project;
  // These may have changed meanwhile.
  std::tie(next.sheet_options.job, next.sheet_options.paper, next.lift) =
      std::tie(state_.settings.sheet.job, state_.settings.sheet.paper, state_.project->lift);
  next.settings_sha256s.insert(state_.project->settings_sha256s.begin(),
                               state_.project->settings_sha256s.end());
  if (next.prepared != state_.project->prepared && next.scanned().radii != state_.project->scanned().radii) {
    Opened opened{{std::move(next)}, {}, {}, sources_};
    opened.notes = applied.notes;
    return take_lot(opened);
  }
  // No earlier plan describes steel that has been cut.
  const bool was_cut =
      next.survey != state_.project->survey || next.ledger.void_scans != state_.project->ledger.void_scans;
  if (was_cut) history_ = {};
  if (next.ledger.has_lasting_facts_of(state_.project->ledger))
    edit(std::move(next));
  else
    set_project(std::move(next));
  state_.offer.reset();
  catch_up();
  tell(applied.notes);
  summarise();
}

void Job::summarise() {
  state_.results.summary.reset();
  state_.results.shortfall.reset();
  state_.results.alternatives = {};
  state_.results.reaches.clear();
  agenda_.drop(Agenda::Kind::summary);
  if (use_ == Use::batch) return;
  const Work work = [this](const Edit&, const Report* report, Pairs& pairs, const Worker::Context& context) {
    if (!pairs.partners() || report == nullptr) return;  // The matrix failed or was cancelled.
    context.post([this, summary = Summariser().finish(*report, pairs, context.stop)] {
      state_.results.summary = summary;
    });
    context.post([this, shortfall = find_shortfall(*report, pairs, context.stop)] {
      state_.results.shortfall = shortfall;
    });
    context.post([this, found = find_alternatives(*report, pairs, context.stop)] {
      state_.results.alternatives = found;
    });
  };
  agenda_.add({Agenda::Kind::summary, "Comparing orders", [this, work] { return task_with_pairs(work); }});
}

void Job::compare_reaches() {
  state_.need_plan();
  const Work work = [this](const Edit&, const Report* report, Pairs& pairs, const Worker::Context& context) {
    if (report == nullptr) return;
    context.post([this, rows = reach_rows(*report, pairs, context.stop)] { state_.results.reaches = rows; });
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
  if (project.plan != state_.project->plan || project.ledger != state_.project->ledger) {
    if (state_.plan() != nullptr) history_.record(*state_.project);
    scrubbing_ = false;
  }
  set_project(std::move(project));
}

/// The change would be lost when the new lot arrives.
void Job::refuse_while_loading() const {
  if (agenda_.has(Agenda::Kind::load)) throw InputError("a lot is still being read: wait for it, or cancel");
}

void Job::set_project(Project project) {
  if (state_.proposal && project != state_.project) {
    discard_proposal();
    tell({"what was on trial has been discarded, since the job has changed"});
  }
  if (!state_.project || !project.prints_as(*state_.project)) {
    ++state_.plan_revision;
    state_.offer.reset();
    agenda_.restart(Agenda::Kind::plan);
  }
  state_.settings.sheet = project.sheet_options;
  state_.settings.scan.pipe_length_m = project.scan_options.pipe_length_m;
  if (project.plan) state_.settings.plan = patched(settings_of(project), waiting_).plan;
  state_.report =
      project.plan ? std::make_shared<const Report>(evaluate(project, state_.report.get())) : nullptr;
  state_.project = std::move(project);
  compare_with_saved();
}

const Project& Job::need_neighbour(History::Way way) const {
  const Project* other = history_.neighbour(way);
  if (other == nullptr)
    throw InputError(fmt::format("there is nothing to {}", way == History::Way::back ? "undo" : "redo"));
  return *other;
}

void Job::step_history(History::Way way) {
  if (state_.has_trial() && way == History::Way::back) return discard_proposal();
  refuse_while_loading();
  if (!agenda_.has(Agenda::Role::record)) need_neighbour(way);
  agenda_.drop(Agenda::Kind::plan);
  in_turn(Agenda::Role::record, "Re-planning", [this, way] { return_in_history(way); });
}

void Job::return_in_history(History::Way way) {
  const Project left = *state_.project;
  Project project = applied_at_once(return_to(need_neighbour(way)));
  if (propose(project, {}, [this, way] { return_in_history(way); })) return;
  const bool only_turned = project.plan->options == left.plan->options && project.ledger == left.ledger &&
                           project.plan->string.pipes() == left.plan->string.pipes();
  for (Printing& printing : held_printings_) printing.is_given_up = true;
  history_.step(way, left);
  scrubbing_ = false;
  set_project(std::move(project));
  if (!only_turned) summarise();
}

}  // namespace pipefit
