#include "workflow/change.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "core/broken_rule.hpp"
#include "io/scan/zone_file.hpp"
#include "plan/mend.hpp"
#include "plan/planner.hpp"
#include "plan/replan.hpp"
#include "plan/rule_checks.hpp"
#include "plan/stalks.hpp"
#include "project/machining.hpp"
#include "project/rule_text.hpp"
#include "project/settle.hpp"
#include "text/phrases.hpp"
#include "workflow/mending.hpp"
#include "workflow/naming.hpp"
#include "workflow/records.hpp"
#include "workflow/remeasure.hpp"

namespace pipefit {
namespace {

bool holds_a_weld(const Zone& zone, Plan plan, const Lot& lot) {
  plan.options.zones = {zone};
  plan.place_zones(lot);
  return std::ranges::any_of(plan.welds, [](const Weld& weld) { return weld.zone.has_value(); });
}

struct Applier {
  Applied& so_far;
  Pairs& pairs;
  const std::stop_token& stop;
  Project& project = so_far.project;
  std::vector<std::string>& notes = so_far.notes;

  void operator()(const SetOptions& change) const {
    const Settings before = settings_of(project);
    Patch patch = change.patch;
    std::erase_if(patch, [](const GivenSetting& given) { return given.setting->takes_a_sort(); });
    const Settings after = patched(before, patch);
    project.sheet_options = after.sheet;
    if (!project.plan) return;
    Plan& plan = *project.plan;
    plan.options = after.plan;
    if (differ_in(Acts::judge, before, after)) {
      check_rules(plan, project.lot(), static_cast<std::uint32_t>(plan.string().size()));
      plan.forget_limit_bounds();
      plan.place_zones(project.lot());
    }
    if (differ_in(Acts::cut, before, after)) cut_stalks(plan, project.lot());
  }

  void operator()(const Sort& change) const {
    const PlanOptions options = project.taped(change.options);
    const std::optional<Plan> before = project.plan;
    std::vector<Pipe> holds;
    for (Pipe pipe = 0; !before && pipe < project.lot().pipes(); ++pipe)
      if (project.surveyed(pipe).is_on_hold || std::ranges::count(change.holds, pipe) > 0)
        holds.push_back(pipe);
    project.plan = pairs.checked_plan(project, options, stop, [&](PairSource& source) {
      return before ? plan_remainder(project.scanned(), source, *before, options, stop)
                    : make_plan(project.scanned(), source, options, stop, holds);
    });
    if (before) keep_done_cuts(*project.plan, *before);
    apply_cuts(project);
    Plan& plan = *project.plan;
    if (const auto broken = find_broken_wall(plan, project.lot()))
      throw NoPlan(fmt::format("no string was found that keeps the limits on the wall: in the best, {}. "
                               "Loosen that, or leave pipes out with --keep",
                               broken->what()),
                   broken->option);
    if (const std::string note = before ? list_change_phrase(project, *before) : ""; !note.empty())
      notes.push_back(note);
    if (auto broken = find_broken_rule(plan, project.lot())) {
      broken->locate("the made welds break a rule");
      throw InputError(*broken);
    }
    for (const Pipe pipe : holds) note_hold(project, pipe, "");
    if (before && plan.made_count() == 0) {
      plan.painted = before->as_issued();
      plan.painted.stalks = plan.as_issued().stalks;
    }
    before ? inherit_tags(project, before->as_issued()) : start_tags(plan);
    if (plan.made_count() == 0 && *project.journal == Journal{}) renumber(plan);
    for (const Zone& zone : options.zones)
      if (!holds_a_weld(zone, plan, project.lot()))
        notes.push_back(fmt::format("no weld lies in the zone {}", zone.title()));
    if (const std::string note = thin_wall_phrase(project); !note.empty()) notes.push_back(note);
    so_far.was_sorted = true;
  }

  void operator()(const MarkWelded& change) const { mark(made_up_to(*project.plan, change.welds)); }

  void operator()(const MarkMade& change) const {
    std::vector<bool> made = project.plan->made();
    std::vector<std::string> renumbered;
    for (const std::uint32_t weld : find_welds(*project.plan, change.welds)) {
      made[weld] = change.made;
      if (project.plan->tag_at(weld) != Tag{weld + 1}) renumbered.push_back(weld_name(*project.plan, weld));
    }
    if (!renumbered.empty())
      notes.push_back(
          fmt::format("running numbers and tags differ here: that names {}. Write t47 for the tag 47",
                      listed(renumbered, 4)));
    mark(made);
  }

  void operator()(const MendString& change) const { mend_string(so_far, change, pairs, stop); }

  void operator()(const Restore& change) const {
    for (const Pipe pipe : change.pipes) restore(project, pipe, "");
    bound();
  }

  void operator()(const CutBack& change) const {
    notes.push_back(cut_back(project, change, so_far.owed.rescanned));
  }

  void operator()(const CutOut& change) const {
    notes.push_back(cut_out(project, find_weld(*project.plan, change.weld), so_far.owed.rescanned));
  }

  void operator()(const IssueRevision& change) const {
    notes.push_back(issue_revision(project, change.name));
  }

  void operator()(const Record& change) const {
    const std::uint32_t made = project.plan->made_count();
    std::ranges::copy(record_readings(project, change), std::back_inserter(notes));
    if (project.plan->made_count() != made && !mends_without_partners(project.lot())) bound();
  }

  void operator()(const TurnWelds& change) const {
    for (const auto& [weld, step] : change.steps)
      project.plan->welds.at(weld) = turned(project.plan->welds.at(weld), step, project.rule());
    auto broken =
        project.plan->options.has_seam_rule() ? find_broken_rule(*project.plan, project.lot()) : std::nullopt;
    if (!broken) broken = find_broken_wall(*project.plan, project.lot());
    if (broken) {
      broken->locate("the weld cannot be turned there");
      throw InputError(*broken);
    }
  }

  void operator()(const Remeasure& change) const {
    read_new_scans(so_far, change.scans, change.options, stop);
    keep_rules();
  }

  void operator()(const Tally& change) const {
    read_new_tally(so_far, change.options);
    keep_rules();
  }

  void operator()(const SetLift& change) const { project.lift = change.options; }

  void mark(const std::vector<bool>& made) const {
    const std::vector<bool> before = project.plan->made();
    if (made == before) return;
    for (std::size_t at = 0; at < made.size(); ++at) {
      Weld& weld = project.plan->welds[at];
      const auto painted = std::ranges::find(so_far.owed.painted, weld.fixed, &Mark::fixed);
      if (made[at] && painted != so_far.owed.painted.end() && painted->loose == weld.loose)
        weld = project.rule().at(weld, painted->step);
    }
    if (const std::string note = set_made(project, made); !note.empty()) notes.push_back(note);
    keep_rules();
    bound();
  }

  void bound() const {
    if (pairs.is_hurried()) return;
    settle(project);
    pairs.bound(project, stop);
  }

  /// New facts, such as where a seam or a pipe lies, may break a rule that the plan kept.
  void keep_rules() const {
    if (!project.plan) return;
    settle(project);
    check_rules(*project.plan, project.lot(), static_cast<std::uint32_t>(project.plan->string().size()));
    auto broken = find_broken_rule(*project.plan, project.lot());
    // An open string is mended for its wall, if a new scan is the cause.
    if (!broken && (project.plan->options.ring || so_far.owed.rescanned.empty()))
      broken = find_broken_wall(*project.plan, project.lot());
    if (!broken) return;
    notes.push_back(
        fmt::format("now {}, so the string was sorted again: look for the changed welds", broken->what()));
    const Issued painted = project.plan->painted;
    (*this)(Sort{project.plan->options});
    // Nobody asked for this sort, so earlier flags stay.
    if (project.plan->painted != painted) {
      const Issued sorted = project.plan->as_issued();
      project.plan->painted = painted;
      inherit_tags(project, sorted);
    }
  }
};

}  // namespace

Patch with_zones_read(const Patch& patch, const ScanOptions& options) {
  Patch read;
  for (const GivenSetting& given : patch) {
    const std::filesystem::path file = patched({}, {given}).zone_file;
    if (file.empty()) read.push_back(given);
    for (const Zone& zone : file.empty() ? std::vector<Zone>() : read_zones(file, options))
      read.push_back({&find_setting("zone"), spelt(zone), given.spelling});
  }
  return read;
}

Patch replacing_lists(Patch patch) {
  for (const Setting& setting : all_settings())
    if (setting.is_list && std::ranges::count(patch, &setting, &GivenSetting::setting) > 0)
      patch.insert(patch.begin(), {&setting, "none"});
  return patch;
}

void check_change(const Project& project, const Change& change) {
  const Lot& lot = project.lot();
  if (const auto* sort = std::get_if<Sort>(&change)) {
    check_options(sort->options, lot);
    check_rules({project.taped(sort->options)}, lot, sort->options.keep.value_or(lot.pipes()));
  }
  const bool needs_no_plan =
      std::holds_alternative<SetOptions>(change) || std::holds_alternative<Sort>(change) ||
      std::holds_alternative<Remeasure>(change) || std::holds_alternative<Tally>(change);
  if (needs_no_plan) return;
  const Plan& plan = need_plan(project);
  if (const auto* mark = std::get_if<MarkWelded>(&change)) made_up_to(plan, mark->welds);
  if (const auto* mend = std::get_if<MendString>(&change)) check_mend(project, *mend);
  if (const auto* turn = std::get_if<TurnWelds>(&change))
    for (const auto& [weld, step] : turn->steps)
      if (plan.is_made(weld))
        throw InputError(fmt::format("weld {} is already made, so it cannot be turned", weld + 1));
}

Applied apply(Project project, const Change& change, Pairs& pairs, const std::stop_token& stop) {
  Applied applied{std::move(project)};
  apply_next(applied, change, pairs, stop);
  return applied;
}

void apply_next(Applied& so_far, const Change& change, Pairs& pairs, const std::stop_token& stop) {
  check_change(so_far.project, change);
  const auto overlong = [&] {
    return so_far.project.plan ? overlong_stalks(*so_far.project.plan) : std::vector<std::uint32_t>();
  };
  const std::vector<std::uint32_t> were_overlong = overlong();
  std::visit(Applier{so_far, pairs, stop}, change);
  if (so_far.project.plan) settle(so_far.project);
  for (const std::uint32_t stalk : overlong())
    if (std::ranges::count(were_overlong, stalk) == 0)
      so_far.notes.push_back(
          fmt::format("stalk {} is {:.1f} m, over the --stalk-length, as made welds stay in their stalks",
                      stalk + 1, so_far.project.plan->stalks[stalk].length_m));
}

Project with_plan_restored(Project project, const Plan& present) {
  settle(project);
  Plan& plan = *project.plan;
  std::vector<bool> is_gauged(project.lot().pipes());
  for (const Reading& reading : project.journal->readings)
    if (!reading.is_cut_out) is_gauged[reading.fixed.pipe()] = is_gauged[reading.loose.pipe()] = true;
  const auto gauged_stalks = [&](const Plan& either) {
    auto stalks = either.as_issued().stalks;
    std::erase_if(stalks, [&](const auto& place) { return !is_gauged[place.first]; });
    return stalks;
  };
  if (gauged_stalks(plan) != gauged_stalks(present))
    throw InputError("that would move a weld which has readings to another stalk");
  if (*project.journal == Journal{}) return project;
  // Papers may have been issued since, with other tags.
  const Issued own = plan.as_issued();
  std::map<End, const Weld*> made;
  for (std::size_t at = 0; at < present.welds.size(); ++at)
    if (present.is_made(at)) made[present.welds[at].fixed] = &present.welds[at];
  for (Weld& weld : plan.welds)
    if (const auto same = made.find(weld.fixed); same != made.end() && same->second->loose == weld.loose)
      std::tie(weld.tag, weld.made_under) = std::tie(same->second->tag, same->second->made_under);
  inherit_tags(project, own);
  settle(project);
  return project;
}

Weld turned(Weld weld, Step step, const WeldRule& rule) {
  if (step == weld.fit.step) return weld;
  weld = rule.at(weld, step);
  weld.by_hand = step != rule.best(weld.fixed, weld.loose).step;
  return weld;
}

const Plan& need_plan(const Project& project) {
  if (!project.plan) throw InputError("there is no plan yet: sort the pipes first");
  return *project.plan;
}

}  // namespace pipefit
