#include "workflow/change.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/table/cells.hpp"
#include "plan/planner.hpp"
#include "plan/replan.hpp"
#include "plan/stalks.hpp"
#include "text/phrases.hpp"
#include "workflow/remeasure.hpp"

namespace pipefit {
namespace {

Patch without(Patch patch, bool (*unwanted)(const Setting&)) {
  std::erase_if(patch, [&](const GivenSetting& given) { return unwanted(*given.setting); });
  return patch;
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
    project.plan->options = after.plan;
    if (std::ranges::any_of(all_settings(), [&](const Setting& s) {
          return s.acts == Acts::cut && s.differs(before, after);
        }))
      cut_stalks(*project.plan, project.lot());
  }

  void operator()(const Sort& change) const {
    project.plan = pairs.checked_plan(project, stop, [&](PairSource& source) {
      return project.plan ? plan_remainder(project.lot(), source, *project.plan, change.options, stop)
                          : make_plan(project.lot(), source, change.options, stop);
    });
  }

  void operator()(const MarkWelded& change) const {
    if (const std::uint32_t before = project.plan->welded; change.welds < before)
      notes.push_back(
          fmt::format("welds {} to {} were recorded as made, and no longer are", change.welds + 1, before));
    project.plan = pairs.checked_plan(project, stop, [&](PairSource& source) {
      return mark_welded(project.lot(), source, *project.plan, change.welds, stop);
    });
  }

  void operator()(const Reject& change) const {
    project.plan = pairs.checked_plan(project, stop, [&](PairSource& source) {
      return reject_pipes(project.lot(), source, *project.plan, change.pipes, stop);
    });
    if (const std::size_t pipes = project.plan->string().size(); pipes < project.plan->options.keep)
      notes.push_back(fmt::format("no spare fits, so the string has {} pipes and not the {} to be kept",
                                  pipes, *project.plan->options.keep));
  }

  void operator()(const TurnWelds& change) const {
    for (const auto& [weld, step] : change.steps)
      project.plan->welds.at(weld) = turned(project.plan->welds.at(weld), step, project.rule());
  }

  void operator()(const Remeasure& change) const {
    notes.push_back(read_new_scans(project, change.scans, change.options, stop));
  }

  void operator()(const Tally& change) const {
    read_new_tally(project, change.options);
    notes.emplace_back("took lengths from the tally");
  }
};

/// Marks may be painted already, so only an option that the order depends on may change it.
bool asks_for_a_sort(const Project& project, const Patch& patch) {
  if (!project.plan) return true;
  Settings own = settings_of(project);
  if (own.plan.keep) own.plan.keep = project.plan->string().size();  // A rejection may have left it short.
  const Settings wanted = patched(own, patch);
  return std::ranges::any_of(patch, [&](const GivenSetting& given) {
    const Acts acts = given.setting->acts;
    const bool orders = acts == Acts::order || (acts == Acts::judge && wanted.plan.only_passing);
    return acts == Acts::reorder || (orders && given.setting->differs(own, wanted));
  });
}

}  // namespace

void check_change(const Project& project, const Change& change) {
  const Lot& lot = project.lot();
  if (const auto* sort = std::get_if<Sort>(&change)) check_options(sort->options, lot);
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
  const auto& [patch, welded, rejects] = amendment;
  if (!project.plan && (welded || !rejects.empty()))
    throw InputError(
        "--welded and --reject change a project's plan: first make one with 'pipefit plan SCANS -o "
        "JOB.pipefit'");
  Reject reject;
  for (const std::string& name : rejects) reject.pipes.push_back(find_pipe(project.lot(), name));
  const bool sorts = asks_for_a_sort(project, patch);
  const auto sort_of = [&patch = patch](const Project& now) {
    return Sort{patched(settings_of(now), patch).plan};
  };
  if (sorts) check_change(project, sort_of(project));

  // Stalks that suit the new string need not suit the old one.
  const SetOptions at_once{sorts ? without(patch, [](const Setting& s) { return s.acts == Acts::cut; })
                                 : patch};
  Applied applied = apply(std::move(project), at_once, pairs, stop);
  if (welded) apply_next(applied, MarkWelded{*welded}, pairs, stop);
  if (!rejects.empty()) apply_next(applied, reject, pairs, stop);
  if (sorts) apply_next(applied, sort_of(applied.project), pairs, stop);
  return applied;
}

Weld turned(Weld weld, Step step, const WeldRule& rule) {
  weld.fit = rule.judge(weld.fixed, weld.loose, step);
  weld.by_hand = weld.fit != rule.best(weld.fixed, weld.loose);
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
