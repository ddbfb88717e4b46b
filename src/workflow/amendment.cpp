#include "workflow/amendment.hpp"

#include <algorithm>

#include "plan/mend.hpp"
#include "project/settings.hpp"

namespace pipefit {
namespace {

/// Marks may be painted already, so only an option that the order depends on may change it.
bool asks_for_a_sort(const Project& project, const Patch& patch) {
  if (!project.plan) return true;
  Settings own = settings_of(project);
  if (own.plan.keep) own.plan.keep = project.plan->string.size();  // A rejection may have left it short.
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

/// The entries of a list, parted by commas.
std::string in_a_line(std::string lines) {
  for (std::size_t at = lines.find('\n'); at != std::string::npos; at = lines.find('\n', at))
    lines.replace(at, 1, ", ");
  return lines;
}

void note_dropped_entries(Edit& edit, const Patch& patch) {
  const Settings own = settings_of(edit.project);
  const Settings wanted = patched(own, patch);
  for (const Setting& setting : all_settings())
    if (setting.is_list && setting.differs(patched(wanted, {{&setting, setting.get(own)}}), wanted) &&
        setting.differs(own, {}))
      edit.notes.push_back(fmt::format("--{} replaces the project's own, which were: {}", setting.name,
                                       in_a_line(setting.get(own))));
}

std::vector<Change> changes_in(const Amendment& amendment, Action::Phase phase) {
  std::vector<Change> changes;
  for (const Action& action : all_actions())
    for (Words words : amendment.actions) {
      if (action.phase != phase || action.name != words.front()) continue;
      if (phase == Action::Phase::mend) words.insert(words.end(), {"--why", amendment.why});
      changes.push_back(act(std::move(words)));
    }
  return changes;
}

void check_combination(const Amendment& asked, bool sorts) {
  const auto has = [&](std::string_view name) {
    return std::ranges::any_of(asked.actions, [&](const Words& words) { return words.front() == name; });
  };
  if (!asked.why.empty() && !has("reject") && !has("hold"))
    throw InputError("--why gives the reason for a --reject or a --hold: name the pipe too");
  if (asked.lists_choices && (asked.choice || asked.has(Action::Phase::issue)))
    throw InputError(fmt::format("--choices changes nothing, so it does not go with {}",
                                 asked.choice ? "--take" : "--issue"));
  if (sorts && (asked.lists_choices || asked.choice || has("took")))
    throw InputError(
        "these options sort the string again, which leaves no mend to choose: give them in a command of "
        "their own");
}

}  // namespace

bool Amendment::has(Action::Phase phase) const {
  return std::ranges::any_of(actions,
                             [&](const Words& words) { return find_action(words.front()).phase == phase; });
}

Amended amend(Edit edit, const Amendment& amendment, Pairs& pairs, const std::stop_token& stop) {
  const Project opened = edit.before;
  const Patch patch = replacing_lists(with_zones_read(amendment.patch, patched({}, amendment.patch).scan));
  const bool sorts = asks_for_a_sort(edit.project, patch);
  if (amendment.lists_choices || amendment.choice) need_plan(edit.project);
  check_combination(amendment, sorts);
  const PlanOptions wanted = patched(settings_of(edit.project), patch).plan;
  pairs.is_hurried = amendment.has(Action::Phase::mend) && mends_without_partners(edit.project.lot());
  note_dropped_entries(edit, patch);

  // Stalks that suit the new string need not suit the old one, nor zones an old ring.
  const bool takes_zones =
      edit.project.plan && !edit.plan().options.ring && !edit.plan().options.only_passing;
  Patch at_once = patch;
  std::erase_if(at_once, [&](const GivenSetting& given) {
    return sorts && (given.setting->acts == Acts::cut || (given.setting->is_list && !takes_zones));
  });
  edit = apply_fact(std::move(edit), set_options(at_once), pairs, stop);
  for (const Change& fact : changes_in(amendment, Action::Phase::fact))
    edit = apply_fact(std::move(edit), fact, pairs, stop);

  const Change mend_and_sort = [&](Edit& next) {
    for (const Change& change : changes_in(amendment, Action::Phase::mend)) change(next);
    Pending& pending = next.pending;
    const bool has_nothing_to_mend =
        !pending.mends && pending.rescanned.empty() && pending.tally_holds.empty();
    if ((amendment.lists_choices || amendment.choice) && has_nothing_to_mend) act({"mend"})(next);
    pending.choice = amendment.choice.value_or(1);
    if (sorts) pending.sort = wanted;
  };
  if (amendment.lists_choices) return {opened, choices_for(std::move(edit), mend_and_sort, pairs, stop)};
  edit = apply(std::move(edit), mend_and_sort, pairs, stop);
  for (const Change& issue : changes_in(amendment, Action::Phase::issue))
    edit = apply(std::move(edit), issue, pairs, stop);
  return {std::move(edit)};
}

}  // namespace pipefit
