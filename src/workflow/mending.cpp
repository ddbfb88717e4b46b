#include "workflow/mending.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "core/limits.hpp"
#include "plan/counterbore.hpp"
#include "plan/mend.hpp"
#include "plan/rule_checks.hpp"
#include "project/machining.hpp"
#include "project/screening.hpp"
#include "project/tags.hpp"
#include "report/phrases.hpp"
#include "report/verdicts.hpp"
#include "text/phrases.hpp"
#include "workflow/actions.hpp"
#include "workflow/holding.hpp"
#include "workflow/naming.hpp"
#include "workflow/revising.hpp"

namespace pipefit {
namespace {

void take_tally_holds(Edit& edit, const Rules& rules) {
  for (const Pipe pipe : std::exchange(edit.pending.tally_holds, {})) {
    if (rules.lot().is_item(pipe) || (!rules.is_built(pipe) && !set_aside(edit, pipe, SetAside::held, "")))
      continue;
    edit.notes.push_back(
        fmt::format("the tally puts {} on hold{}", rules.lot().names[pipe],
                    rules.is_built(pipe) ? ", but it is welded already, and stays in the string" : ""));
  }
}

/// For each weld, whether it passes as the last revision printed it, so that its paint can stay.
std::vector<bool> marks_that_stand(const Edit& edit) {
  std::vector<bool> stands(edit.project.plan->string.welds.size());
  if (edit.project.ledger.revision() == nullptr) return stands;
  const Report report = evaluate_welds(edit.project);
  for (const WeldRow& row : report.welds) stands[row.number - 1] = row.passes() && !row.changed;
  for (const Changes::OfWeld& change : report.changes.welds)
    if (change.now) stands[*change.now] = false;
  return stands;
}

/// Gives each weld on a new scan its best mark, and says whether one that is still to be made then fails.
bool refit_rescanned(Edit& edit) {
  const Damage damage{.suspects = edit.pending.rescanned};
  const std::vector<bool> stands = marks_that_stand(edit);
  const PlanOptions& options = edit.plan().options;
  std::vector<std::size_t> refitted;
  for (std::size_t at = 0; at < edit.string().welds.size(); ++at) {
    Weld& weld = edit.string().welds[at];
    if (!damage.suspects_weld(weld)) continue;
    refitted.push_back(at);
    // Under a sector, another mark would roll every later seam.
    if (!edit.project.ledger.is_made(weld) && !weld.by_hand && !options.seam_within && !stands[at])
      weld.step = edit.project.rule().best(weld.fixed, weld.loose).step;
  }
  if (edit.pending.sort || refitted.empty()) return false;
  const Report report = evaluate_welds(edit.project);
  bool fails = false;
  for (const std::size_t at : refitted) {
    const WeldRow& row = report.welds[at];
    if (!row.fails()) continue;
    const auto breach = std::ranges::find(report.breaches, row.number, &Breach::place);
    edit.notes.push_back("with its new scan, " +
                         (!row.mark->keeps_wall && breach != report.breaches.end()
                              ? describe(*breach, report.lot(), options)
                              : fmt::format("{}weld {} fails at {}", row.made ? "the made " : "",
                                            row.tag.text(), step_phrase(row))));
    fails = fails || !row.made;
  }
  return fails && !options.ring;
}

/// The pipes that the mended string is to have, at least.
std::uint32_t pipes_wanted(const Edit& edit, const Rules& rules) {
  const PlanOptions& options = rules.options();
  const Lot& lot = rules.lot();
  const String& string = edit.project.plan->string;
  const PlanOptions* before = edit.before.plan ? &edit.before.plan->options : nullptr;
  if (options.keep) return *options.keep;
  Stalk pipes = string.without_items(lot);
  if (options.length_m) {
    const auto reaches = [&](std::uint32_t count) {
      return string.length_m(lot, {pipes.first, count}) >= *options.length_m;
    };
    const auto counts = std::views::iota(2U, std::max(pipes.count, 2U));
    return *std::ranges::partition_point(counts, std::not_fn(reaches));
  }
  if (before != nullptr && (before->keep || before->length_m))
    return rules.usable_pipes();  // That has been cleared.
  if (!edit.pending.mends_every_failing_weld || options.only_passing) return pipes.count;
  const auto held = std::ranges::count_if(edit.project.ledger.crew_holds().stalks,
                                          [&](const auto& placed) { return !lot.is_item(placed.first); });
  return std::max(pipes.count, static_cast<std::uint32_t>(held));
}

Damage damage_of(const Edit& edit, const Rules& rules) {
  const Pending& pending = edit.pending;
  const Ledger& ledger = edit.project.ledger;
  std::vector<End> suspects = pending.rescanned;
  for (const std::vector<End>& ends : {pending.suspects, pending.joined})
    suspects.insert(suspects.end(), ends.begin(), ends.end());
  const auto in_sections = static_cast<std::uint32_t>(rules.usable_pipes() - rules.yard().rack.size());
  return {std::max(rules.places_for(pipes_wanted(edit, rules)), in_sections),
          pending.mends_every_failing_weld,
          std::move(suspects),
          pending.swap.has_value(),
          !pending.suspects.empty() && !pending.mends_every_failing_weld,
          ledger.revision() != nullptr ? &ledger.revision()->issued : nullptr};
}

/// A weld that fails only for its rotation gets its best.
String with_marks_put_right(String string, const Rules& rules, const Damage& damage) {
  const WeldRule rule = rules.weld_rule();
  const auto zones = rules.zones_along(string.entries());
  for (std::size_t at = 0; at < string.welds.size() && !rules.options().seam_within; ++at) {
    Weld& weld = string.welds[at];
    if (rules.made_weld(weld.fixed) != nullptr) continue;
    const bool is_scanned = !rules.awaits_scan(weld);
    const bool is_forbidden = !rule.keeps_seams(weld) || (is_scanned && !rule.keeps_wall(weld));
    const bool is_mistaken = weld.by_hand && is_scanned && damage.suspects_weld(weld) &&
                             !passes(rule.judged_mm(weld), rules.options().limit_in(zones[at]));
    if (is_forbidden || is_mistaken)
      std::tie(weld.step, weld.by_hand) = std::pair(rule.best(weld.fixed, weld.loose).step, false);
  }
  return string;
}

/// Whether an end that the revision rested on has been cut off, and the new one scanned.
bool is_renewed_since(const Project& project, End end, const Revision& revision) {
  const auto is_newer = [&](const Scan& scan) {
    return project.survey->inputs[scan.input].stamp.order > revision.stamp.order;
  };
  if (!is_newer(project.scan(end))) return false;
  for (const auto& [pipe, side, scan, is_void] : std::views::reverse(project.survey->earlier))
    if (pipe == project.lot().names[end.pipe()] && side == end.side() && (is_void || !is_newer(scan)))
      return is_void;
  return false;
}

/// The mark that the last revision gave these two ends, if they are still the same steel.
std::optional<Step> painted_step(const Project& project, const Weld& weld) {
  const Revision* revision = project.ledger.revision();
  if (revision == nullptr || is_renewed_since(project, weld.fixed, *revision) ||
      is_renewed_since(project, weld.loose, *revision))
    return std::nullopt;
  for (const Mark& mark : revision->issued.marks)
    if (mark.fixed == weld.fixed && mark.loose == weld.loose && !mark.was_missing) return mark.step;
  return std::nullopt;
}

/// At the best mark that keeps the rules, or else at the best of all. The new pipe's seam is to lie in its
/// sector, and so are those of any pipes that are welded to it.
Weld swapped_weld(const Rules& rules, const String& string, const Pending::Swap& swap) {
  const WeldRule rule = rules.weld_rule();
  const PlanOptions& options = rules.options();
  Weld weld{string.welds[swap.weld].fixed, swap.loose};
  const std::vector<float> curve = rule.judged_curve(rule.measured_curve(weld.fixed, weld.loose));
  const double roll = string.seam_rolls_deg(rules.lot())[swap.weld],
               sector = options.degrees(options.seam_within.value_or(Angle{180}));
  std::vector<double> seams{0};  // From the new pipe's.
  for (const Section& section : rules.sections_ahead())
    if (section.entry() == swap.loose) seams = String{section.welds}.seam_rolls_deg(rules.lot());
  const auto is_in_sector = [&](double seam) {
    return std::abs(signed_degrees(roll + seam_offset_deg(weld, rules.lot()) + seam)) <= sector + 1e-6;
  };
  Fit best;
  for (; weld.step < static_cast<Step>(curve.size()); ++weld.step)
    if (rule.allows(weld.fixed, weld.loose, weld.step) && std::ranges::all_of(seams, is_in_sector))
      best = std::min(best, {curve[weld.step], weld.step});
  weld.step = std::isinf(best.hilo) ? rule.best(weld.fixed, weld.loose).step : best.step;
  return weld;
}

/// To the solvers, the string is made up to the pipe that was taken.
Rules after_swap(const Project& project, const Rules& rules, const String& string,
                 const Pending::Swap& swap) {
  Section lead{0, {string.welds.begin(), string.welds.begin() + swap.weld}, string.first_seam_deg};
  Weld& taken = lead.welds.emplace_back(swapped_weld(rules, string, swap));
  taken.step = painted_step(project, taken).value_or(taken.step);
  for (const Section& section : rules.sections_ahead())
    if (section.entry() == swap.loose)
      lead.welds.insert(lead.welds.end(), section.welds.begin(), section.welds.end());
  std::vector<bool> is_in_lead(rules.lot().pipes());
  for (std::uint32_t nth = 0; nth < lead.pipes(); ++nth) {
    const Pipe pipe = lead.entry_at(nth).pipe();
    if (!rules.is_usable(pipe))
      throw InputError(fmt::format(
          "{} cannot be set aside while a pipe is taken with it or after it: do that in a step of its own",
          rules.lot().names[pipe]));
    is_in_lead[pipe] = true;
  }
  Yard yard = rules.yard();
  std::erase_if(yard.rack, [&](Pipe pipe) -> bool { return is_in_lead[pipe]; });
  std::erase_if(yard.sections,
                [&](const Section& section) -> bool { return is_in_lead[section.entry().pipe()]; });
  yard.sections.insert(yard.sections.begin(), std::move(lead));
  for (std::size_t at = 1; at < yard.sections.size(); ++at)
    yard.sections[at].place =
        std::max(yard.sections[at].place, yard.sections[at - 1].place + yard.sections[at - 1].pipes());
  return rules.with(std::move(yard));
}

/// An end that was to be cut may have been, so it keeps its cut in whatever weld it now has. A new weld that
/// fails gets more.
void carry_cuts(String& mended, const Project& project, const Rules& rules, const Damage& damage) {
  const String& before = project.plan->string;
  std::map<End, Cut> cuts;
  for (const Weld& weld : before.welds)
    for (const std::size_t side : {0, 1})
      if (weld.cuts.at(side) != Cut{}) cuts[weld.end(side)] = weld.cuts.at(side);
  if (cuts.empty() && !rules.options().counterbore) return;
  const auto zones = rules.zones_along(mended.entries());
  std::vector<std::size_t> failing;
  for (std::size_t at = 0; at < mended.welds.size(); ++at) {
    Weld& weld = mended.welds[at];
    weld.cuts = {cuts[weld.fixed], cuts[weld.loose]};
    if (rules.options().counterbore && (damage.suspects_weld(weld) || !weld.by_hand) &&
        rules.made_weld(weld.fixed) == nullptr && !rules.awaits_scan(weld) &&
        !passes(rules.weld_rule().judged_mm(weld), rules.options().limit_in(zones[at])))
      failing.push_back(at);
  }
  cut_to_pass(mended, project.rules(rules.options()), failing);
}

/// The mends were ranked before they were cut, and a weld that is cut may pass.
void rank_as_cut(std::vector<Mended>& all) {
  std::vector<std::pair<std::pair<std::int64_t, std::uint32_t>, Mended>> ranked;
  const std::uint32_t pipes = all.front().project.plan->string.size();
  for (Mended& mended : all) {
    const Report report = evaluate_welds(mended.project);
    std::optional<double> least;
    for (const WeldRow& row : report.welds)
      if (row.changed && !row.made && row.mark)
        least = std::min(least.value_or(180), row.mark->window ? row.mark->window->narrower_deg() : -1);
    if (!mended.least_window_deg && least >= 0) mended.least_window_deg = least;
    ranked.emplace_back(
        std::pair(std::abs(std::int64_t{report.string().size()} - pipes), report.verdict.failing),
        std::move(mended));
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });
  for (std::size_t at = 0; at < all.size(); ++at) all[at] = std::move(ranked[at].second);
}

void note_mended(Edit& edit, const Mended& mended) {
  const Report report = evaluate_welds(mended.project);
  const String& before = edit.string();
  std::vector<std::string>& notes = edit.notes;
  const Changes changes = changes_between(issued_of(evaluate_welds(edit.project, &report)), report);
  const bool was_asked = edit.pending.mends_every_failing_weld;
  const std::uint32_t failing = report.verdict.failing_remaining, pipes = report.pipes();
  if (!mended.rules)
    notes.emplace_back("no mend was found that keeps the yard's rules, so the string is only closed up");
  if (!changes.empty()) notes.push_back("mended the string: " + changes_phrase(changes));
  if (changes.empty() && was_asked)
    notes.emplace_back(failing == 0 ? "no weld needs mending" : "no mend was found that fails fewer welds");
  if (!report.breaches.empty())
    notes.push_back(describe(report.breaches.front(), report.lot(), report.options()) +
                    ": the papers say so until the string or the rule is changed");
  if (const std::string list = list_change_phrase(mended.project, before); !list.empty())
    notes.push_back(list);
  const std::uint32_t pipes_before = before.without_items(report.lot()).count;
  if (report.lacking_m() > 0)
    notes.push_back(fmt::format("{}. {}",
                                report.spares.size() == report.unscanned.size()
                                    ? "no spare is left"
                                    : "no mend was found that brings in a spare, though a sort may",
                                shortness_verdict(report)));
  else if (pipes < pipes_before)
    notes.push_back(fmt::format("the string has {} pipes where it had {}, and is {:.1f} m shorter", pipes,
                                pipes_before, before.length_m(report.lot()) - report.length_m()));
  if (failing > 0 && !was_asked)
    notes.push_back(fmt::format("{} still to be made {}; --mend tries all that do, and a sort may do better",
                                counted(failing, "weld"), failing == 1 ? "fails" : "fail"));
}

}  // namespace

bool assess_damage(Edit& edit) {
  const Pending& pending = edit.pending;
  if (!pending.tally_holds.empty()) take_tally_holds(edit, edit.project.rules(edit.plan().options));
  if (const Project& before = edit.before;
      !pending.sort && (edit.project.prepared != before.prepared || !before.plan ||
                        Tolerances::of(before.plan->options) != Tolerances::of(edit.plan().options)))
    screen_pipes(edit, edit.plan().options);
  if ((pending.mends || !pending.rescanned.empty()) && !pending.sort)
    check_outsides(edit.project.rules(edit.plan().options));
  const bool fails = !pending.rescanned.empty() && refit_rescanned(edit);
  if (edit.project.ledger.is_under_way() && !pending.sort) follow_rules(edit);
  return fails || pending.mends || pending.choice > 1;
}

std::vector<Mended> find_mended(const Edit& edit, Pairs& pairs, const std::stop_token& stop) {
  const Project& project = edit.project;
  const Rules in_yard = project.rules_as_welded();
  if (in_yard.options().ring)
    throw InputError("a --ring cannot be mended: sort with --ring=off first, and then reject the pipe",
                     "ring");
  if (in_yard.usable_pipes() < limits::min_pipes + in_yard.items())
    throw InputError(fmt::format("that would leave fewer than {} pipes", limits::min_pipes));
  const Damage damage = damage_of(edit, in_yard);
  const String present = with_marks_put_right(project.plan->string, in_yard, damage);
  const Rules rules = edit.pending.swap ? after_swap(project, in_yard, present, *edit.pending.swap) : in_yard;
  const StalkCutter cutter(in_yard, present);
  std::vector<Mend> mends =
      find_mends(rules, pairs.for_mending(project, stop), present, damage, cutter, stop);
  const bool keeps_rules = !mends.empty();
  if (!keeps_rules) mends.push_back({closed_up(rules, present, cutter)});

  std::vector<Mended> all;
  for (Mend& mend : mends) {
    carry_cuts(mend.string, project, in_yard, damage);
    Mended& mended = all.emplace_back(
        Mended{project, mend.least_window_deg, keeps_rules ? std::optional(rules) : std::nullopt});
    mended.project.plan->string = std::move(mend.string);
    apply_cuts(mended.project);
    if (mended.rules) mended.rules = mended.rules->with(mended.project.shared_lot());
    inherit_tags(mended.project, project.ledger.as_issued(project.plan->string));
  }
  if (in_yard.options().counterbore) rank_as_cut(all);
  return all;
}

std::optional<Rules> mend_project(Edit& edit, Pairs& pairs, const std::stop_token& stop) {
  std::vector<Mended> all = find_mended(edit, pairs, stop);
  if (edit.pending.choice > all.size())
    throw InputError(
        fmt::format("there is no choice {}: --choices lists {}", edit.pending.choice, all.size()));
  Mended& mended = all[edit.pending.choice - 1];
  if (edit.pending.has_new_rules) {
    const Rules rules = mended.project.rules_as_welded();
    const Walk walked = walk(rules, mended.project.plan->string);
    if (const Breach* breach = walked.first_fault(); breach != nullptr && !mended.rules)
      throw NoPlan(
          fmt::format(
              "no mend was found that keeps the new rules: {}. Give --method best to order the rest afresh",
              describe(*breach, rules.lot(), rules.options())),
          option_of(*breach, rules.options()));
  }
  note_mended(edit, mended);
  edit.project = std::move(mended.project);
  edit.pending.wants_bound = !mends_without_partners(edit.project.lot());
  return std::move(mended.rules);
}

}  // namespace pipefit
