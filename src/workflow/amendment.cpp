#include "workflow/amendment.hpp"

#include <algorithm>

#include "plan/mend.hpp"
#include "project/rule_text.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

/// Marks may be painted already, so only an option that the order depends on may change it.
bool asks_for_a_sort(const Project& project, const Patch& patch) {
  if (!project.plan) return true;
  Settings own = settings_of(project);
  if (own.plan.keep) own.plan.keep = project.plan->string().size();  // A rejection may have left it short.
  const Settings wanted = patched(own, patch);
  if (wanted.plan.has_lengths() && wanted.sheet.tape_diameter_mm != own.sheet.tape_diameter_mm) return true;
  return std::ranges::any_of(patch, [&](const GivenSetting& given) {
    const Acts acts = given.setting->acts;
    const bool orders =
        given.setting->takes_a_sort() ||
        (acts == Acts::judge && (wanted.plan.orders_by_limits() || own.plan.orders_by_limits()));
    return acts == Acts::reorder || (orders && given.setting->differs(own, wanted));
  });
}

void note_dropped_entries(Applied& applied, const Patch& patch) {
  const Settings own = settings_of(applied.project);
  const Settings wanted = patched(own, patch);
  for (const Setting& setting : all_settings())
    if (setting.is_list && setting.differs(patched(wanted, {{&setting, setting.get(own)}}), wanted) &&
        setting.differs(own, {}))
      applied.notes.push_back(fmt::format("--{} replaces the project's own, which were: {}", setting.name,
                                          in_a_line(setting.get(own))));
}

std::vector<Pipe> find_pipes(const Lot& lot, const std::vector<std::string>& names) {
  std::vector<Pipe> pipes(names.size());
  std::ranges::transform(names, pipes.begin(), [&](const std::string& name) { return find_pipe(lot, name); });
  return pipes;
}

void check_combination(const Project& project, const Amendment& asked, bool sorts) {
  const bool needs_plan = asked.welded || asked.took || asked.mends || asked.lists_choices || asked.choice ||
                          !asked.made.empty() || !asked.cut_outs.empty() || !asked.cut_backs.empty() ||
                          !asked.restores.empty() || !asked.rejects.empty();
  if (!project.plan && needs_plan)
    throw InputError(
        "--welded, --reject and the other options for the line change a project's plan: first make one with "
        "'pipefit plan SCANS -o JOB.pipefit'");
  if (!asked.why.empty() && asked.rejects.empty() && asked.holds.empty())
    throw InputError("--why gives the reason for a --reject or a --hold: name the pipe too");
  if (asked.lists_choices && (asked.choice || asked.issue))
    throw InputError(fmt::format("--choices changes nothing, so it does not go with {}",
                                 asked.choice ? "--take" : "--issue"));
  if (sorts && (asked.lists_choices || asked.choice || asked.took))
    throw InputError(
        "these options sort the string again, which leaves no mend to choose: give them in a command of "
        "their own");
}

/// What has happened to the steel.
void tell_of_the_line(Applied& applied, const Amendment& asked, Pairs& pairs, const std::stop_token& stop) {
  if (asked.welded) apply_next(applied, MarkWelded{*asked.welded}, pairs, stop);
  for (const MarkMade& made : asked.made) apply_next(applied, made, pairs, stop);
  for (const std::string& weld : asked.cut_outs) apply_next(applied, CutOut{weld}, pairs, stop);
  for (const std::string& cut : asked.cut_backs)
    apply_next(applied, parse_cut_back(applied.project.lot(), cut), pairs, stop);
  if (!asked.restores.empty())
    apply_next(applied, Restore{find_pipes(applied.project.lot(), asked.restores)}, pairs, stop);
}

}  // namespace

Amended amend(Applied opened, const Amendment& amendment, Pairs& pairs, const std::stop_token& stop) {
  Amended amended{std::move(opened)};
  const Project& project = amended.project;
  const Patch patch = replacing_lists(with_zones_read(amendment.patch, patched({}, amendment.patch).scan));
  const bool sorts = asks_for_a_sort(project, patch);
  check_combination(project, amendment, sorts);
  MendString mend{find_pipes(project.lot(), amendment.rejects), find_pipes(project.lot(), amendment.holds),
                  amendment.why, amendment.mends};
  if (amendment.took) mend.swap = parse_swap(project, *amendment.took);
  mend.choice = amendment.choice.value_or(1);
  const bool is_owed = !amended.owed.rescanned.empty() || !amended.owed.holds.empty();
  mend.every_failing_weld |= (amendment.lists_choices || amendment.choice) && mend.is_empty() && !is_owed;
  const auto sort = [&] {
    return Sort{patched(settings_of(project), patch).plan, project.plan ? std::vector<Pipe>() : mend.holds};
  };
  if (sorts) check_change(project, sort());
  pairs.set_hurried(!mend.is_empty() && mends_without_partners(project.lot()));

  note_dropped_entries(amended, patch);
  // Stalks that suit the new string need not suit the old one, nor zones an old ring.
  const bool takes_zones = project.plan && !project.plan->options.ring && !project.plan->options.only_passing;
  Patch at_once = patch;
  std::erase_if(at_once, [&](const GivenSetting& given) {
    return sorts && (given.setting->acts == Acts::cut || (given.setting->is_list && !takes_zones));
  });
  apply_next(amended, SetOptions{at_once}, pairs, stop);
  tell_of_the_line(amended, amendment, pairs, stop);
  if (sorts) amended.owed.rescanned.clear();
  if (amendment.lists_choices)
    amended.choices = choices_for(amended, mend, pairs, stop);
  else if (project.plan)
    apply_next(amended, mend, pairs, stop);
  if (sorts) apply_next(amended, sort(), pairs, stop);
  if (amendment.issue && !project.plan->welds.empty())
    apply_next(amended, IssueRevision{*amendment.issue}, pairs, stop);
  return amended;
}

}  // namespace pipefit
