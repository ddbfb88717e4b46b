#include "workflow/change.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/broken_rule.hpp"
#include "io/scan/zone_file.hpp"
#include "io/table/cells.hpp"
#include "plan/planner.hpp"
#include "plan/replan.hpp"
#include "plan/rule_checks.hpp"
#include "plan/stalks.hpp"
#include "project/rule_text.hpp"
#include "text/phrases.hpp"
#include "workflow/remeasure.hpp"

namespace pipefit {
namespace {

Patch without(Patch patch, const std::function<bool(const Setting&)>& unwanted) {
  std::erase_if(patch, [&](const GivenSetting& given) { return unwanted(*given.setting); });
  return patch;
}

bool holds_a_weld(const Zone& zone, Plan plan, const Lot& lot) {
  plan.options.zones = {zone};
  plan.place_zones(lot);
  return std::ranges::any_of(plan.welds, [](const Weld& weld) { return weld.zone.has_value(); });
}

struct Applier {
  Project& project;
  std::vector<std::string>& notes;
  Pairs& pairs;
  const std::stop_token& stop;

  void operator()(const SetOptions& change) const {
    const Settings before = settings_of(project);
    const Settings after =
        patched(before, without(change.patch, [](const Setting& s) { return s.takes_a_sort(); }));
    project.sheet_options = after.sheet;
    if (!project.plan) return;
    Plan& plan = *project.plan;
    plan.options = after.plan;
    if (differ_in(Acts::judge, before, after)) {
      check_rules(plan, project.lot(), static_cast<std::uint32_t>(plan.string().size()));
      plan.forget_limit_bounds();
      plan.place_zones(project.lot());
    }
    if (differ_in(Acts::cut, before, after)) cut_stalks(*project.plan, project.lot());
  }

  void operator()(const Sort& change) const {
    const PlanOptions options = project.taped(change.options);
    project.plan = pairs.checked_plan(project, options, stop, [&](PairSource& source) {
      return project.plan ? plan_remainder(project.lot(), source, *project.plan, options, stop)
                          : make_plan(project.lot(), source, options, stop);
    });
    const Plan& plan = *project.plan;
    for (const Zone& zone : options.zones)
      if (!holds_a_weld(zone, plan, project.lot()))
        notes.push_back(fmt::format("no weld lies in the zone {}", zone.title()));
  }

  void operator()(const MarkWelded& change) const {
    if (const std::uint32_t before = project.plan->welded; change.welds < before)
      notes.push_back(
          fmt::format("welds {} to {} were recorded as made, and no longer are", change.welds + 1, before));
    project.plan = pairs.checked_plan(project, project.plan->options, stop, [&](PairSource& source) {
      return mark_welded(project.lot(), source, *project.plan, change.welds, stop);
    });
  }

  void operator()(const Reject& change) const {
    for (const Pin& pin : project.plan->options.pins)
      if (std::ranges::count(change.pipes, project.lot().find(pin.pipe)) > 0)
        notes.push_back(
            fmt::format("{} was pinned at {}, and no pipe is now: pin another if that place needs one",
                        pin.pipe, pin.place));
    project.plan = pairs.checked_plan(project, project.plan->options, stop, [&](PairSource& source) {
      return reject_pipes(project.lot(), source, *project.plan, change.pipes, stop);
    });
    if (const std::size_t pipes = project.plan->string().size(); pipes < project.plan->options.keep)
      notes.push_back(fmt::format("no spare fits, so the string has {} pipes and not the {} to be kept",
                                  pipes, *project.plan->options.keep));
  }

  void operator()(const TurnWelds& change) const {
    for (const auto& [weld, step] : change.steps)
      project.plan->welds.at(weld) = turned(project.plan->welds.at(weld), step, project.rule());
    if (auto broken = project.plan->options.has_seam_rule() ? find_broken_rule(*project.plan, project.lot())
                                                            : std::nullopt) {
      broken->locate("the weld cannot be turned there");
      throw InputError(*broken);
    }
  }

  void operator()(const Remeasure& change) const {
    notes.push_back(read_new_scans(project, change.scans, change.options, stop));
    keep_rules();
  }

  void operator()(const Tally& change) const {
    read_new_tally(project, change.options);
    notes.emplace_back("read the tally");
    keep_rules();
  }

  /// New facts, such as where a seam or a pipe lies, may break a rule that the plan kept.
  void keep_rules() const {
    if (!project.plan) return;
    check_rules(*project.plan, project.lot(), static_cast<std::uint32_t>(project.plan->string().size()));
    const auto broken = find_broken_rule(*project.plan, project.lot());
    if (!broken) return;
    notes.push_back(
        fmt::format("now {}, so the string was sorted again: look for the changed welds", broken->what()));
    (*this)(Sort{project.plan->options});
  }
};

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

}  // namespace

Patch with_zones_read(const Patch& patch, const std::string& encoding) {
  Patch read;
  for (const GivenSetting& given : patch) {
    const std::filesystem::path file = patched({}, {given}).zone_file;
    if (file.empty()) read.push_back(given);
    for (const Zone& zone : file.empty() ? std::vector<Zone>() : read_zones(file, encoding))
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
  if (const auto* mark = std::get_if<MarkWelded>(&change)) check_replan(lot, need_plan(project), mark->welds);
  if (const auto* reject = std::get_if<Reject>(&change))
    check_replan(lot, need_plan(project), need_plan(project).welded, reject->pipes);
  if (const auto* turn = std::get_if<TurnWelds>(&change))
    for (const auto& [weld, step] : turn->steps)
      if (weld < need_plan(project).welded)
        throw InputError(fmt::format("weld {} is already made, so it cannot be turned", weld + 1));
}

Applied apply(Project project, const Change& change, Pairs& pairs, const std::stop_token& stop) {
  Applied applied{std::move(project)};
  apply_next(applied, change, pairs, stop);
  return applied;
}

void apply_next(Applied& so_far, const Change& change, Pairs& pairs, const std::stop_token& stop) {
  check_change(so_far.project, change);
  std::visit(Applier{so_far.project, so_far.notes, pairs, stop}, change);
}

Applied amend(Project project, const Amendment& amendment, Pairs& pairs, const std::stop_token& stop) {
  const auto& [given, welded, rejects] = amendment;
  const Patch patch = replacing_lists(with_zones_read(given, patched({}, given).scan.encoding));
  if (!project.plan && (welded || !rejects.empty()))
    throw InputError(
        "--welded and --reject change a project's plan: first make one with 'pipefit plan SCANS -o "
        "JOB.pipefit'");
  Reject reject;
  for (const std::string& name : rejects) reject.pipes.push_back(find_pipe(project.lot(), name));
  const bool sorts = asks_for_a_sort(project, patch);
  const auto sort_of = [&](const Project& now) { return Sort{patched(settings_of(now), patch).plan}; };
  if (sorts) check_change(project, sort_of(project));

  Applied applied{std::move(project)};
  note_dropped_entries(applied, patch);
  // Stalks that suit the new string need not suit the old one, nor zones an old ring.
  const bool takes_zones = applied.project.plan && !applied.project.plan->options.ring &&
                           !applied.project.plan->options.only_passing;
  const auto waits = [&](const Setting& s) {
    return sorts && (s.acts == Acts::cut || (s.is_list && !takes_zones));
  };
  apply_next(applied, SetOptions{without(patch, waits)}, pairs, stop);
  if (welded) apply_next(applied, MarkWelded{*welded}, pairs, stop);
  if (!rejects.empty()) apply_next(applied, reject, pairs, stop);
  if (sorts) apply_next(applied, sort_of(applied.project), pairs, stop);
  return applied;
}

Weld turned(Weld weld, Step step, const WeldRule& rule) {
  if (step == weld.fit.step) return weld;
  weld = rule.at(weld, step);
  weld.by_hand = step != rule.best(weld.fixed, weld.loose).step;
  return weld;
}

Pipe find_pipe(const Lot& lot, std::string_view name) {
  auto pipe = lot.find(name);
  if (!pipe) pipe = lot.find(parse_pipe_name(name));
  if (!pipe) throw InputError(fmt::format("there is no pipe {} in this lot", quote(name)));
  return *pipe;
}

const Plan& need_plan(const Project& project) {
  if (!project.plan) throw InputError("there is no plan yet: sort the pipes first");
  return *project.plan;
}

}  // namespace pipefit
