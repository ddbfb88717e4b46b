#include "workflow/amendment.hpp"

#include <algorithm>

#include "plan/mend.hpp"
#include "project/settings.hpp"

namespace pipefit {
namespace {

/// Until the job is under way, any option that the order depends on does.
bool asks_for_a_sort(const Project& project, const Patch& patch) {
  if (!project.plan) return true;
  Settings own = settings_of(project);
  if (names_a_method(patch, own)) return true;
  if (project.ledger.is_under_way()) return false;
  if (own.plan.keep)
    own.plan.keep =
        project.plan->string.without_items(project.lot()).count;  // A rejection may have left it short.
  const Settings wanted = patched(own, patch);
  if (wanted.plan.has_lengths() && find_setting("tape-diameter").differs(own, wanted)) return true;
  return std::ranges::any_of(patch, [&](const GivenSetting& given) {
    const Acts acts = given.setting->acts;
    const bool orders =
        given.setting->takes_a_sort() ||
        (acts == Acts::judge && (wanted.plan.orders_by_limits() || own.plan.orders_by_limits()));
    return orders && given.setting->differs(own, wanted);
  });
}

void note_dropped_entries(Edit& edit, const Patch& patch) {
  const Settings own = settings_of(edit.project);
  const Settings wanted = patched(own, patch);
  for (const Setting& setting : all_settings())
    if (setting.is_list && setting.topic() == Topic::plan &&
        setting.differs(patched(wanted, {{&setting, setting.get(own)}}), wanted) && setting.differs(own, {}))
      edit.notes.push_back(fmt::format("--{} replaces the project's own, which were: {}", setting.name,
                                       setting.in_a_line(own)));
}

std::vector<Change> changes_in(const Amendment& amendment, Action::Phase phase) {
  std::vector<Change> changes;
  for (const Action& action : all_actions())
    for (Words words : amendment.actions) {
      if (action.phase != phase || action.name != words.front()) continue;
      if (action.takes_a_reason()) words.insert(words.end(), {"--why", amendment.why});
      changes.push_back(act(std::move(words)));
    }
  return changes;
}

void check_combination(const Amendment& asked, bool sorts) {
  const auto has = [&](std::string_view name) {
    return std::ranges::any_of(asked.actions, [&](const Words& words) { return words.front() == name; });
  };
  if (!asked.why.empty() && !has("reject") && !has("hold") && !has("withdraw"))
    throw InputError(
        "--why gives the reason for a --reject, a --hold or a --withdraw: name the pipe or the weld too");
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
  if (amendment.lists_choices || amendment.choice) need_plan(edit.project);
  pairs.is_hurried = amendment.has(Action::Phase::mend) && mends_without_partners(edit.project.lot());
  for (const Change& fact : changes_in(amendment, Action::Phase::fact))
    edit = apply_fact(std::move(edit), fact, pairs, stop);
  const bool sorts = asks_for_a_sort(edit.project, patch);
  check_combination(amendment, sorts);
  const PlanOptions wanted = patched(settings_of(edit.project), patch).plan;
  note_dropped_entries(edit, patch);
  // The options of a sort need not suit the old string.
  const auto waits = [sorts, is_under_way = edit.project.ledger.is_under_way()](const Setting& setting) {
    return sorts ? setting.is_of_the_plan() && setting.name != "pipe-length"
                 : setting.takes_a_sort() && !is_under_way;
  };
  edit = apply_fact(std::move(edit), set_options(patch, waits), pairs, stop);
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
