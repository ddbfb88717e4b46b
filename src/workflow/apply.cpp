#include "workflow/apply.hpp"

#include <algorithm>
#include <utility>

#include "plan/mend.hpp"
#include "plan/stalks.hpp"
#include "project/machining.hpp"
#include "workflow/gate.hpp"
#include "workflow/mending.hpp"
#include "workflow/revising.hpp"
#include "workflow/sorting.hpp"

namespace pipefit {
namespace {

/// New facts, such as where a seam or a pipe lies, may break a rule of a string that no crew holds yet.
std::optional<Rules> sort_if_newly_broken(Edit& edit, Pairs& pairs, const std::stop_token& stop) {
  const Project& project = edit.project;
  if (!edit.before.plan || project.ledger.is_under_way() ||
      (project.prepared == edit.before.prepared && project.ledger == edit.before.ledger))
    return std::nullopt;
  const auto walked = [](const Project& either) {
    return walk(either.rules(either.plan->options), either.plan->string, false);
  };
  const Walk now = walked(project);
  const auto is_short = [](const Project& either) {
    return either.plan->string.length_m(either.lot()) < either.plan->options.length_m;
  };
  const bool is_broken = now.distance() > 0 && now.distance() > walked(edit.before).distance();
  if (!is_broken && !(is_short(project) && !is_short(edit.before))) return std::nullopt;
  const std::string broken = is_broken ? describe(*now.first_fault(), project.lot(), project.plan->options)
                                       : "the string falls short of its --length";
  try {
    Edit sorted = edit;
    sorted.notes.push_back(
        fmt::format("now {}, so the string was sorted again: look for the changed welds", broken));
    Rules rules = sort_project(sorted, project.plan->options, Asked::no, pairs, stop);
    edit = std::move(sorted);
    return rules;
  } catch (const InputError& error) {
    edit.notes.push_back(fmt::format("now {}, and sorting does not help: {}", broken, error.what()));
    return std::nullopt;
  }
}

void refuse_what_cannot_stand(const Edit& edit) {
  const Project& project = edit.project;
  if (!project.plan) return;
  if (!edit.pending.sort) project.check_facts(project.plan->options);
  for (const End end : edit.pending.welded_scans)
    for (const Weld& weld : project.made_welds())
      if (weld.fixed == end || weld.loose == end)
        throw InputError(
            fmt::format("{0} is in the made weld {1}, so a new scan cannot be of it: check the scan's name, "
                        "or give --cut-out t{1} if the weld has been cut out",
                        project.lot().label(end), weld.tag.text()));
}

/// Gives the rules under which a solver found the string, if one did.
std::optional<Rules> solve(Edit& edit, Pairs& pairs, const std::stop_token& stop) {
  std::optional<Rules> rules;
  const bool mends = edit.project.plan && assess_damage(edit);
  refuse_what_cannot_stand(edit);
  if (mends) rules = mend_project(edit, pairs, stop);
  if (edit.pending.sort) return sort_project(edit, *edit.pending.sort, Asked::yes, pairs, stop);
  return mends || !edit.project.plan ? rules : sort_if_newly_broken(edit, pairs, stop);
}

void keep_bound(Edit& edit, Pairs& pairs, const std::stop_token& stop) {
  Project& project = edit.project;
  if (!project.plan) return;
  Plan& plan = *project.plan;
  const WeldRule as_welded = project.rule();
  plan.bound = plan.bound.under(project.rules(plan.options), plan.string, [&](const Weld& weld) {
    return as_welded.keeps_wall(weld) && as_welded.keeps_seams(weld) ? as_welded.judged_mm(weld) : INFINITY;
  });
  if (std::exchange(edit.pending.wants_bound, false) && !pairs.is_hurried && !plan.options.counterbore)
    plan.bound = pairs.bound(project, stop);
}

void note_overlong_stalks(Edit& edit) {
  const auto overlong = [](const Project& project) {
    return project.plan ? overlong_stalks(project.plan->string, project.lot(), project.plan->options)
                        : std::vector<std::uint32_t>();
  };
  const std::vector<std::uint32_t> known = overlong(edit.before);
  for (const std::uint32_t stalk : overlong(edit.project))
    if (const String& string = edit.string(); std::ranges::count(known, stalk) == 0)
      edit.notes.push_back(
          fmt::format("stalk {} is {:.1f} m, over the --stalk-length, as made welds stay in their stalks",
                      stalk + 1, string.length_m(edit.project.lot(), string.stalks[stalk])));
}

void record(Edit& edit, const Change& change) {
  if (change) change(edit);
  apply_cuts(edit.project);
}

}  // namespace

Edit apply(Edit edit, const Change& change, Pairs& pairs, const std::stop_token& stop) {
  record(edit, change);
  const std::optional<Rules> solved_under = solve(edit, pairs, stop);
  log_new_rules(edit);
  pass_gate(edit.project, solved_under);
  keep_bound(edit, pairs, stop);
  note_overlong_stalks(edit);
  edit.before = edit.project;
  edit.pending = {};
  return edit;
}

Edit apply_fact(Edit edit, const Change& change, Pairs& pairs, const std::stop_token& stop) {
  record(edit, change);
  pass_gate(edit.project, std::nullopt);
  keep_bound(edit, pairs, stop);
  return edit;
}

std::vector<Choice> choices_for(Edit edit, const Change& change, Pairs& pairs, const std::stop_token& stop) {
  record(edit, change);
  need_plan(edit.project);
  assess_damage(edit);
  refuse_what_cannot_stand(edit);
  std::vector<Choice> choices;
  for (Mended& mended : find_mended(edit, pairs, stop)) {
    pass_gate(mended.project, mended.rules);
    choices.push_back(
        {evaluate_welds(std::move(mended.project), choices.empty() ? nullptr : &choices.front().report),
         mended.least_window_deg});
  }
  return choices;
}

}  // namespace pipefit
