#include "workflow/sorting.hpp"

#include <algorithm>

#include "core/breach.hpp"
#include "plan/rule_checks.hpp"
#include "project/end_items.hpp"
#include "project/machining.hpp"
#include "project/settings.hpp"
#include "project/tags.hpp"
#include "workflow/actions.hpp"
#include "workflow/holding.hpp"

namespace pipefit {
namespace {

Rules rules_for_sort(const Project& project, const PlanOptions& options) {
  const Rules rules = project.rules(options);
  Yard yard = rules.yard();
  yard.taken.clear();  // A pipe that is not welded yet may go back on the rack.
  // A string that has had to be shorter remembers its length.
  if (project.plan && options.keep > rules.usable_pipes() - rules.items() &&
      options.keep != project.plan->options.keep)
    throw InputError(fmt::format("--keep {} is more than the {} pipes not rejected or held", *options.keep,
                                 rules.usable_pipes() - rules.items()));
  if (project.plan && project.plan->options.ring && !rules.sections_ahead().empty())
    throw InputError("a --ring cannot be sorted while welds are made out of order: make those between first");
  return rules.with(std::move(yard));
}

void give_tags(Project& project, const std::optional<Plan>& before, Asked asked) {
  Ledger& ledger = project.ledger;
  if (!before) return start_tags(project);
  Issued replaced = ledger.as_issued(before->string);
  const bool starts_afresh = ledger.made.empty() && asked == Asked::yes;
  if (starts_afresh)
    ledger.first_marks =
        Issued{replaced.marks, ledger.as_issued(project.plan->string).stalks, replaced.first_seam_deg};
  inherit_tags(project, replaced);
  if (starts_afresh && !ledger.has_lasting_facts()) renumber(project);
}

void note_sorted(Edit& edit, const std::optional<Plan>& before) {
  const Project& project = edit.project;
  const Plan& plan = *project.plan;
  if (const std::string note = before ? list_change_phrase(project, before->string) : ""; !note.empty())
    edit.notes.push_back(note);
  const std::vector<double> metres = plan.string.weld_metres(project.lot());
  for (const Zone& zone : plan.options.zones) {
    const auto holds = [&](const double& along) {
      return zone.holds(static_cast<std::size_t>(&along - metres.data()) + 1, along);
    };
    if (std::ranges::none_of(metres, holds))
      edit.notes.push_back(fmt::format("no weld lies in the zone {}", zone.title()));
  }
  if (const std::string note = thin_wall_phrase(project); !note.empty()) edit.notes.push_back(note);
}

}  // namespace

void refuse_rules_broken_at_once(const Rules& rules, const Walk& walked, const std::optional<Plan>& before) {
  const Settings was{.plan = before ? before->options : PlanOptions{}}, now{.plan = rules.options()};
  for (const Breach& breach : walked.breaches) {
    const std::string_view option = option_of(breach, now.plan);
    if (!breach.is_fact || breach.rule >= Breach::Rule::outside_limit ||
        !find_setting(option).differs(was, now))
      continue;
    Pin pin{rules.lot().names[breach.pipe], Pin::last};
    if (std::ranges::count(now.plan.pins, pin) == 0) pin.place = breach.place + (rules.start_item() ? 0 : 1);
    if (breach.rule != Breach::Rule::pin)
      throw InputError("the made welds break a rule: " + describe(breach, rules.lot(), now.plan), option);
    if (std::ranges::count(was.plan.pins, pin) > 0) continue;
    const std::string why = !rules.is_usable(breach.pipe) ? "that pipe is rejected, on hold, or awaits a scan"
                            : rules.is_built(breach.pipe) ? "that pipe is welded elsewhere"
                            : pin.place + rules.items() > rules.usable_pipes()
                                ? fmt::format("there are {} pipes", rules.usable_pipes() - rules.items())
                                : "another pipe is welded there";
    throw InputError(fmt::format("--pin {} cannot hold: {}", pin.text(), why), option);
  }
}

Rules sort_project(Edit& edit, PlanOptions options, Asked asked, Pairs& pairs, const std::stop_token& stop) {
  Project& project = edit.project;
  const std::optional<Plan> before = project.plan;
  take_items(project, options);
  options = project.taped(options);
  for (const Pipe pipe : before ? std::vector<Pipe>() : project.lot().rack())
    if (project.surveyed(pipe).is_on_hold) set_aside(edit, pipe, SetAside::held, "");
  check_options(options, project.scanned());
  screen_pipes(edit, options);
  project.check_facts(options);
  Rules rules = rules_for_sort(project, options);
  check_sort(rules);
  Solution solution = pairs.checked(project, options, stop, [&](PairSource& source) {
    return sort_string(rules, source, before ? before->string : String{}, pairs.matcher().searching(stop));
  });
  if (solution.string.welds.empty())
    throw NoPlan(fmt::format("no weld is within the {} mm limit, so there is no plan: raise --limit",
                             options.limit_mm),
                 "limit");

  if (before) keep_done_cuts(solution.string, before->string);
  project.plan = {options, std::move(solution.string), std::move(solution.bound)};
  apply_cuts(project);
  rules = rules.with(project.shared_lot());
  const Walk walked = walk(rules, project.plan->string);
  refuse_rules_broken_at_once(rules, walked, before);
  if (const Breach* breach = walked.first_fault();
      breach != nullptr && breach->rule >= Breach::Rule::outside_limit)
    throw NoPlan(fmt::format("no string was found that keeps the limits on the wall: in the best, {}. Loosen "
                             "that, or leave pipes out with --keep",
                             describe(*breach, project.scanned(), options)),
                 option_of(*breach, options));
  if (const double length_m = project.plan->string.length_m(project.lot());
      length_m < options.length_m && (!before || before->options.length_m != options.length_m))
    throw InputError(
        fmt::format("--length {} is more than the {:.1f} m of all the pipes not rejected or held",
                    *options.length_m, length_m),
        "length");
  give_tags(project, before, asked);
  note_sorted(edit, before);
  edit.was_sorted = true;
  edit.pending.wants_bound = false;
  return rules;
}

}  // namespace pipefit
