#include "report/report.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/parallel.hpp"
#include "project/machining.hpp"
#include "report/diagnosis.hpp"
#include "report/gauging.hpp"

namespace pipefit {
namespace {

/// What the plan and the ledger say of each weld, without its figures.
void place_welds(Report& report, const Rules& rules) {
  const Project& project = report.project;
  const String& string = report.string();
  const auto zones = rules.zones_along(string.entries());
  const std::vector<double> metres = string.weld_metres(report.lot());
  report.welds.resize(string.welds.size());
  report.weld_numbers.resize(report.lot().ends());
  for (std::uint32_t at = 0; at < string.welds.size(); ++at) {
    const Weld& weld = string.welds[at];
    const std::uint32_t stalk = string.stalk_at(at);
    const MadeWeld* made = project.ledger.made_on(weld.fixed);
    report.welds[at] = {.fixed = weld.fixed,
                        .loose = weld.loose,
                        .cuts = weld.cuts,
                        .tag = weld.tag,
                        .number = at + 1,
                        .stalk = stalk + 1,
                        .tie_in = string.stalk_at(at + 1) > stalk,
                        .closes = report.lot().is_item(weld.loose.pipe()),
                        .made = made != nullptr,
                        .by_hand = weld.by_hand,
                        .zone = zones[at],
                        .limit_mm = made != nullptr ? made->limit_mm : report.options().limit_in(zones[at]),
                        .at_m = metres[at],
                        .tape = project.tape(weld.fixed)};
    report.weld_numbers[weld.fixed.index] = report.weld_numbers[weld.loose.index] = at + 1;
  }

  for (const Weld& weld : project.ledger.aside) {
    const float limit_mm = project.ledger.made_on(weld.fixed)->limit_mm;
    report.welds_aside.push_back({.fixed = weld.fixed,
                                  .loose = weld.loose,
                                  .cuts = weld.cuts,
                                  .tag = weld.tag,
                                  .made = true,
                                  .set_aside = project.ledger.set_aside.at(weld.fixed.pipe()),
                                  .limit_mm = limit_mm,
                                  .tape = project.tape(weld.fixed),
                                  .mark = measure_mark(project, weld, limit_mm)});
  }
}

void add_readings_and_revisions(Report& report) {
  const Ledger& ledger = report.project.ledger;
  const auto find = [&](End fixed) -> std::pair<WeldRow*, const Weld*> {
    if (const auto aside = std::ranges::find(ledger.aside, fixed, &Weld::fixed); aside != ledger.aside.end())
      return {&report.welds_aside[aside - ledger.aside.begin()], &*aside};
    const std::uint32_t number = report.weld_numbers[fixed.index];
    if (number == 0 || report.welds[number - 1].fixed != fixed) return {};
    return {&report.welds[number - 1], &report.string().welds[number - 1]};
  };
  for (const Reading& reading : *ledger.readings) {
    WeldRow* row = find(reading.fixed).first;
    if (!reading.counts() || row == nullptr) continue;
    row->readings.push_back(&reading);
    row->measured_mm = std::max(row->measured_mm.value_or(0), reading.hilo_mm);
  }
  // A weld that was made ahead of its paper belongs to the first revision that has it.
  const std::vector<Revision>& revisions = *ledger.revisions;
  for (std::size_t count = 1; count <= revisions.size(); ++count)
    for (const Mark& mark : revisions[count - 1].issued.marks)
      if (const auto [row, weld] = find(mark.fixed);
          row != nullptr && row->revision == nullptr && mark.is(*weld) &&
          count >= (row->made ? ledger.made_on(mark.fixed)->revisions : revisions.size()))
        row->revision = &revisions[count - 1];
}

/// Leaves the marks out of a window that would roll the loose pipe's seam out of its sector.
void keep_within(RotationWindow& window, double roll_deg, double sector_deg, double step_deg) {
  if (sector_deg >= 180) return;
  const auto room = [&](double degrees) {
    return std::max(std::floor((degrees + 1e-3) / step_deg), 0.0) * step_deg;
  };
  window = {std::min(window.below_deg, room(sector_deg + roll_deg)),
            std::min(window.above_deg, room(sector_deg - roll_deg))};
}

void keep_old_windows(Report& report) {
  PlanOptions without_seams = report.options();
  without_seams.seam_apart = {};
  const WeldRule rule(report.lot(), without_seams);
  for (WeldRow& row : report.welds) {
    const Weld& weld = report.string().welds[row.number - 1];
    if (!row.mark || !report.project.ledger.old_marks.contains({weld.fixed, weld.loose, weld.step})) continue;
    const auto printed = rule.window(weld.fixed, weld.loose, weld.step, row.limit_mm);
    row.mark->window_ignores_seams |= std::exchange(row.mark->window, printed) != printed;
  }
}

void measure_welds(Report& report, const Report* earlier) {
  const Project& project = report.project;
  const std::vector<Weld>& welds = report.string().welds;
  const bool is_alike = earlier != nullptr && &earlier->lot() == &report.lot() &&
                        earlier->options() == report.options() &&
                        earlier->project.ledger.old_marks == project.ledger.old_marks;
  const PlanOptions& options = report.options();
  const std::vector<double> rolls =
      options.seam_within ? report.string().seam_rolls_deg(report.lot()) : std::vector<double>();
  std::vector<std::size_t> due;
  for (std::size_t at = 0; at < welds.size(); ++at) {
    WeldRow& row = report.welds[at];
    if (is_alike && at < earlier->welds.size() && earlier->string().welds[at] == welds[at] &&
        earlier->welds[at].limit_mm == row.limit_mm && earlier->welds[at].mark &&
        !project.ledger.awaits_scan(welds[at]) &&
        (rolls.empty() || earlier->welds[at].mark->seam_deg == rolls[at + 1]))
      row.mark = earlier->welds[at].mark;
    else
      due.push_back(at);
  }
  in_parallel_runs(due.size(), Profiles(report.lot()).ends_in_task(),
                   [&](std::size_t first, std::size_t last) {
                     for (const std::size_t at : std::span(due).subspan(first, last - first))
                       report.welds[at].mark = measure_mark(project, welds[at], report.welds[at].limit_mm);
                   });
  for (WeldRow& row : report.welds) {
    if (!row.mark || rolls.empty()) continue;
    row.mark->seam_deg = rolls[row.number];
    if (row.mark->window)
      keep_within(*row.mark->window, rolls[row.number], options.degrees(*options.seam_within),
                  360.0 / report.lot().points);
  }
  keep_old_windows(report);
}

void find_changes(Report& report) {
  const Ledger& ledger = report.project.ledger;
  report.changes = changes_between(ledger.crew_holds(), report);
  report.changes.since = ledger.revision();
  for (const Changes::OfWeld& change : report.changes.welds) {
    if (!change.now || !change.is_repainted()) continue;
    WeldRow& row = report.welds[*change.now];
    row.changed = true;
    if (!row.made) row.revision = nullptr;
  }
}

void place_pipes(Report& report, const Rules& rules) {
  const Ledger& ledger = report.project.ledger;
  std::vector<bool> is_in_string(report.lot().pipes());
  for (const Pipe pipe : report.string().pipes()) is_in_string[pipe] = true;
  for (Pipe pipe = 0; pipe < report.lot().pipes(); ++pipe) {
    report.is_built.push_back(rules.is_built(pipe));
    if (is_in_string[pipe] || ledger.set_aside.contains(pipe) || report.lot().is_item(pipe)) continue;
    report.spares.push_back(pipe);
    if (ledger.awaits_scan(pipe)) report.unscanned.push_back(pipe);
  }
  report.held = ledger.pipes(SetAside::held);
  report.rejected = ledger.pipes(SetAside::rejected);
  report.rack = rules.yard().rack;
}

void list_breaches(Report& report, const Rules& rules) {
  report.breaches = walk(rules, report.string(), false).breaches;
  for (const WeldRow& row : report.welds)
    if (row.mark && !row.mark->keeps_wall)
      report.breaches.push_back(*wall_breach(rules, report.string().welds[row.number - 1], row.number));
}

void list_counterbores(Report& report) {
  for (const WeldRow& row : report.welds)
    for (const std::size_t side : {0, 1})
      if (const float radius = row.cuts.at(side).pending_mm(); radius > 0)
        report.counterbores.push_back({cut_figures(report.project.scanned(), row.end(side), radius),
                                       row.end(side), row.number - 1,
                                       row.made   ? "the weld is made"
                                       : row.mark ? ""
                                                  : "do not cut yet: awaits a scan"});
}

void add_weld(Verdict& verdict, const WeldRow& row) {
  ++(row.passes() ? verdict.passing : row.fails() ? verdict.failing : verdict.awaiting);
  verdict.made += row.made ? 1 : 0;
  if (verdict.made == row.number) verdict.welded = row.number;
  verdict.unmarked += row.mark ? 0 : 1;
  if (!row.mark) return;
  if (row.share() > verdict.worst_share)
    std::tie(verdict.worst_share, verdict.worst_weld) = std::pair(row.share(), row.number - 1);
  verdict.worst_mm = std::max(verdict.worst_mm, row.mark->hilo_mm);
  verdict.worst_judged_mm = std::max(verdict.worst_judged_mm, row.mark->judged_mm);
  verdict.mean_mm += row.mark->hilo_mm;
  for (Miss& miss : verdict.misses)
    miss.failing += row.mark->window && row.mark->window->narrower_deg() > miss.degrees - 1e-9 ? 0 : 1;
  if (row.made) return;
  verdict.failing_remaining += row.fails() ? 1 : 0;
  verdict.worst_remaining_mm = std::max(verdict.worst_remaining_mm, row.mark->judged_mm);
  verdict.worst_remaining_share = std::max(verdict.worst_remaining_share, row.share());
}

Verdict verdict_on(const Report& report) {
  const PlanOptions& options = report.options();
  const Bound& bound = report.bound();
  Verdict verdict{.welds = static_cast<std::uint32_t>(report.welds.size()),
                  .turns = report.string().turns(report.lot()),
                  .cuts = static_cast<std::uint32_t>(report.counterbores.size())};
  for (const WeldRow& row : report.welds) add_weld(verdict, row);
  verdict.mean_mm /= std::max(verdict.welds - verdict.unmarked, 1U);
  verdict.share_bound = std::max(bound.worst_share, double{bound.worst_mm} / options.greatest_limit());
  verdict.failing_bound = verdict.failing - verdict.failing_remaining;
  if (verdict.unmarked > 0) return verdict;
  const bool one_must_fail = !passes(bound.worst_mm, options.greatest_limit()) || bound.worst_share > 1;
  verdict.failing_bound += std::max(bound.failing, one_must_fail ? 1U : 0U);
  if (options.counts_failing())
    verdict.proved_optimal = verdict.failing <= verdict.failing_bound &&
                             (!options.counterbore || report.counterbores.size() <= bound.cuts);
  else if (options.zones.empty())
    verdict.proved_optimal = verdict.worst_remaining_mm <= bound.worst_mm;
  else
    verdict.proved_optimal = verdict.worst_remaining_share <= verdict.share_bound;
  return verdict;
}

bool has_same_findings(const Report& report, const Report& earlier) {
  return &earlier.lot() == &report.lot() && earlier.project.survey == report.project.survey &&
         earlier.project.ledger == report.project.ledger &&
         std::ranges::equal(earlier.welds, report.welds, {}, &WeldRow::fixed, &WeldRow::fixed);
}

}  // namespace

std::optional<double> Report::tape_mm(const Mark& mark) const {
  const std::optional<Tape> tape = tape_of(mark);
  return tape && !mark.was_missing ? std::optional(tape->mm(mark_deg(mark.step, lot().points)))
                                   : std::nullopt;
}

std::optional<Tape> Report::first_tape() const {
  const auto taped = std::ranges::find_if(welds, [](const WeldRow& row) { return row.tape.has_value(); });
  return taped != welds.end() ? taped->tape : std::nullopt;
}

bool Report::has_nominal_lengths() const {
  return std::ranges::any_of(string().pipes(), [&](Pipe pipe) { return project.has_nominal_length(pipe); });
}

double Report::lacking_m() const {
  if (options().length_m) return std::max(*options().length_m - length_m(), 0.0);
  return pipes() > 0 && pipes() < options().keep ? length_m() / pipes() * (*options().keep - pipes()) : 0;
}

std::vector<const WeldRow*> Report::logged_welds() const {
  std::vector<const WeldRow*> all;
  for (const std::vector<WeldRow>* rows : {&welds, &welds_aside})
    for (const WeldRow& row : *rows) all.push_back(&row);
  return all;
}

Report Report::as_draft() const {
  Report draft = *this;
  draft.is_draft = true;
  for (std::vector<WeldRow>* rows : {&draft.welds, &draft.welds_aside})
    for (WeldRow& row : *rows) row.revision = nullptr;
  return draft;
}

std::vector<Pipe> Report::rack_at(std::size_t weld) const {
  std::vector<bool> is_gone(lot().pipes());
  for (const WeldRow& before : std::span(welds).first(weld + 1)) is_gone[before.fixed.pipe()] = true;
  std::vector<Pipe> pipes = rack;
  std::erase_if(pipes, [&](Pipe pipe) -> bool { return is_gone[pipe]; });
  return pipes;
}

Report evaluate_welds(Project project, const Report* earlier) {
  assert(project.plan);
  apply_cuts(project);
  Report report{.project = std::move(project), .findings = std::make_shared<const Findings>()};
  const Rules rules = report.project.rules_as_welded();

  place_welds(report, rules);
  add_readings_and_revisions(report);
  place_pipes(report, rules);
  measure_welds(report, earlier);
  find_changes(report);
  list_breaches(report, rules);
  list_counterbores(report);
  if (std::ranges::any_of(report.welds, [](const WeldRow& row) { return !row.mark; }))
    report.project.plan->bound = {};  // It rests on a void scan.
  report.verdict = verdict_on(report);
  return report;
}

Report evaluate(Project project, const Report* earlier) {
  Report report = evaluate_welds(std::move(project), earlier);
  if (earlier != nullptr && has_same_findings(report, *earlier)) {
    report.findings = earlier->findings;
    return report;
  }
  const std::vector<Comparison> readings = compare_readings(report.lot(), report.welds);
  report.findings = std::make_shared<const Findings>(
      Findings{readings, reading_warnings(report.project, report.welds, readings), report.project.history()});
  return report;
}

WeldRow evaluate_trial(const Project& project, const Report* report, const Weld& trial, float limit_mm) {
  WeldRow row{.fixed = trial.fixed,
              .loose = trial.loose,
              .by_hand = trial.by_hand,
              .limit_mm = limit_mm,
              .tape = project.tape(trial.fixed)};
  for (const WeldRow& planned : report != nullptr ? std::span(report->welds) : std::span<const WeldRow>()) {
    if (planned.fixed == row.fixed && planned.loose == row.loose)
      std::tie(row.zone, row.limit_mm) = std::tie(planned.zone, planned.limit_mm);
    for (const std::size_t side : {0, 1})
      for (const std::size_t own : {0, 1})
        if (planned.end(side) == row.end(own)) row.cuts.at(own) = planned.cuts.at(side);
  }
  row.mark = measure_mark(project, {trial.fixed, trial.loose, trial.step, false, row.cuts}, row.limit_mm);
  return row;
}

}  // namespace pipefit
