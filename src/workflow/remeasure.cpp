#include "workflow/remeasure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "clean/review.hpp"
#include "io/scan/read_survey.hpp"
#include "plan/rule_checks.hpp"
#include "plan/stalks.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// The lot's pipes first, so that a skipped pipe that comes good joins the lot at its end.
Survey with_lot_first(const Survey& survey, const std::vector<std::uint32_t>& surveyed) {
  Survey sorted{.inputs = survey.inputs, .notes = survey.notes};
  for (const std::uint32_t place : surveyed) sorted.pipes.push_back(survey.pipes[place]);
  for (std::uint32_t place = 0; place < survey.pipes.size(); ++place)
    if (!std::ranges::binary_search(surveyed, place)) sorted.pipes.push_back(survey.pipes[place]);
  return sorted;
}

/// Gives the ends that took a fresh scan, in order, by the survey's numbering.
std::vector<End> merge(Survey& survey, Survey fresh) {
  std::unordered_map<std::string, Pipe> places;
  for (const SurveyedPipe& pipe : survey.pipes) places.emplace(pipe.name, static_cast<Pipe>(places.size()));
  std::vector<End> ends;
  for (SurveyedPipe& pipe : fresh.pipes) {
    const auto [place, added] = places.emplace(pipe.name, static_cast<Pipe>(places.size()));
    if (added) survey.pipes.push_back({pipe.name});
    SurveyedPipe& own = survey.pipes[place->second];
    if (pipe.length_m) own.length_m = pipe.length_m;
    for (std::uint32_t side = 0; side < 2; ++side) {
      if (pipe.scans.at(side).form == Scan::Form::missing && pipe.scans.at(side).fault.empty()) continue;
      own.scans.at(side) = std::move(pipe.scans.at(side));
      ends.push_back({2 * place->second + side});
    }
  }
  survey.inputs.insert(survey.inputs.end(), fresh.inputs.begin(), fresh.inputs.end());
  survey.notes.insert(survey.notes.end(), fresh.notes.begin(), fresh.notes.end());
  std::ranges::sort(ends);
  return ends;
}

void refit(Plan& plan, const Project& project, std::span<const End> replaced, Pipe first_added) {
  const Lot& lot = project.lot();
  for (std::size_t i = 0; i < plan.welds.size(); ++i) {
    Weld& weld = plan.welds[i];
    if (!std::ranges::binary_search(replaced, weld.fixed) &&
        !std::ranges::binary_search(replaced, weld.loose))
      continue;
    const Step step = weld.fit.step;
    // Another mark would roll every later seam.
    const bool stays = i < plan.welded || weld.by_hand || plan.options.seam_within;
    weld = project.rule().at(weld, stays ? step : project.rule().best(weld.fixed, weld.loose).step);
    weld.changed |= weld.fit.step != step;
  }
  const std::vector<Pipe> string = plan.string();
  for (Stalk& stalk : plan.stalks) {
    stalk.length_m = 0;
    for (const Pipe pipe : std::span(string).subspan(stalk.first, stalk.count))
      stalk.length_m += lot.lengths_m[pipe];
  }
  for (Pipe pipe = first_added; pipe < lot.pipes(); ++pipe) plan.spares.push_back(pipe);
  plan.lower_bound_mm = 0;
  plan.limiting_ends.clear();
  plan.forget_limit_bounds();
}

std::string summary_of(const Lot& lot, std::span<const End> ends, Pipe first_added) {
  std::vector<std::string> replaced, parts;
  for (const End end : ends) replaced.push_back(lot.label(end));
  const auto added = std::span(lot.names).subspan(first_added);
  if (!replaced.empty())
    parts.push_back(fmt::format("replaced {} ({})", counted(replaced.size(), "scan"), listed(replaced, 20)));
  if (!added.empty())
    parts.push_back(fmt::format("added {} ({})", counted(added.size(), "pipe"), listed(added, 20)));
  return parts.empty() ? "the new scans are all of pipes that are skipped" : listed(parts, 2);
}

/// New scans most likely come from the scanner that made the project's own.
ScanOptions reading_like(const ScanOptions& own, ScanOptions wanted) {
  if (!wanted.clockwise) wanted.clockwise = own.clockwise;
  wanted.default_unit = own.units.value_or(Unit::mm);
  wanted.tally.clear();  // It may name any of the project's pipes, so it comes afterwards.
  return wanted;
}

}  // namespace

std::string read_new_scans(Project& project, std::span<const std::filesystem::path> scans,
                           const ScanOptions& options, const std::stop_token& stop) {
  const ScanOptions reading = reading_like(project.scan_options, options);
  const std::shared_ptr<const PreparedLot> old = project.prepared;
  const Pipe first_added = old->lot.pipes();
  Survey survey = with_lot_first(*project.survey, old->surveyed);
  std::vector<End> replaced = merge(survey, read_survey(scans, reading, stop));
  std::erase_if(replaced, [&](End end) { return end.pipe() >= first_added; });
  project.scan_options.skip_bad |= options.skip_bad;
  project.scan_options.points =
      old->lot.points;  // Marks are steps of the old count, and may be painted already.
  project.prepared = std::make_shared<const PreparedLot>(
      prepare_lot(survey, project.scan_options, stop, old.get(), replaced));
  project.survey = std::make_shared<const Survey>(std::move(survey));
  if (project.plan) refit(*project.plan, project, replaced, first_added);
  std::string summary = summary_of(project.lot(), replaced, first_added);
  if (reading.clockwise != options.clockwise)
    summary += fmt::format(", read with the project's --clockwise {}", name_of(*reading.clockwise));
  return summary;
}

void read_new_tally(Project& project, const ScanOptions& options) {
  Survey survey = *project.survey;
  apply_tally(survey, options);
  const std::shared_ptr<const PreparedLot> old = project.prepared;
  PreparedLot prepared = *old;
  review_lot(prepared, survey, project.scan_options);
  std::vector<End> moved;  // Their beads are elsewhere than was thought.
  for (End end; project.scan_options.ignore_bead.value > 0 && end.index < old->lot.ends(); ++end.index)
    if (prepared.lot.seam_deg(end) != old->lot.seam_deg(end)) moved.push_back(end);
  if (!moved.empty()) {
    survey = with_lot_first(survey, old->surveyed);
    project.scan_options.points = old->lot.points;
    prepared = prepare_lot(survey, project.scan_options, {}, old.get(), moved);
  }
  project.prepared = std::make_shared<const PreparedLot>(std::move(prepared));
  project.survey = std::make_shared<const Survey>(std::move(survey));
  if (!project.plan) return;
  Plan& plan = *project.plan;
  const Lot& lot = project.lot();
  const bool rules_moved = (plan.options.has_seam_rule() && lot.seams_deg != old->lot.seams_deg) ||
                           (plan.options.reach && lot.rack() != old->lot.rack());
  check_rules(plan, lot, static_cast<std::uint32_t>(plan.string().size()));
  if (!moved.empty() || rules_moved) refit(plan, project, moved, old->lot.pipes());
  if (!plan.options.zones.empty() && lot.lengths_m != old->lot.lengths_m) plan.forget_limit_bounds();
  plan.place_zones(lot);
  cut_stalks(plan, lot);
}

}  // namespace pipefit
