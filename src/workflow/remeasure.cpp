#include "workflow/remeasure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "clean/end_cleaner.hpp"
#include "clean/review.hpp"
#include "io/scan/read_survey.hpp"
#include "io/scan/tally.hpp"
#include "plan/rule_checks.hpp"
#include "plan/stalks.hpp"
#include "project/machining.hpp"
#include "text/phrases.hpp"
#include "workflow/actions.hpp"
#include "workflow/made_sections.hpp"

namespace pipefit {
namespace {

/// A scan is centred again, which moves a partial cut by less.
constexpr float unmachined_mm = 0.2F;

/// By their samples, so under any file name and in either direction.
bool are_alike(const Scan& a, Scan b) {
  if (a.has_samples_of(b)) return true;
  b.mirror();
  return a.has_samples_of(b);
}

/// Puts fresh scans into a survey.
class Merger {
 public:
  /// Only a direction that was stated may turn a scan that the survey has.
  Merger(Survey& survey, const std::set<End>& void_scans, bool states_direction)
      : survey_(survey), void_scans_(void_scans), states_direction_(states_direction) {
    for (const SurveyedPipe& pipe : survey.pipes)
      places_.emplace(pipe.name, static_cast<Pipe>(places_.size()));
    for (std::size_t at = 0; at < survey.earlier.size(); ++at)
      earlier_.emplace(std::pair(survey.earlier[at].pipe, survey.earlier[at].side), at);
  }

  void merge(Survey fresh, const Stamp& stamp) {
    std::map<std::uint32_t, std::uint32_t> inputs;  // Only those that bring something are kept.
    for (SurveyedPipe& pipe : fresh.pipes)
      for (const Side side : {Side::north, Side::south}) {
        const End end = End::of(place_of(pipe), side);
        Scan& scan = pipe.scans.at(end.index % 2);
        if ((scan.form == Scan::Form::missing && scan.fault.empty()) || is_known(end, scan)) continue;
        const auto [input, added] =
            inputs.try_emplace(scan.input, static_cast<std::uint32_t>(survey_.inputs.size()));
        if (added) survey_.inputs.emplace_back(fresh.inputs[scan.input]).stamp = stamp;
        scan.input = input->second;
        if (!are_alike(survey_.scan(end), scan)) renewed.push_back(end);
        if (Scan old = std::exchange(survey_.scan(end), std::move(scan)); old.form != Scan::Form::missing)
          survey_.earlier.push_back({pipe.name, side, std::move(old), void_scans_.contains(end)});
        taken.push_back(end);
      }
    if (!taken.empty()) take_remarks(fresh);
    std::ranges::sort(taken);
    std::ranges::sort(renewed);
    note_tally_gaps(survey_);
  }

  std::vector<End> taken;             ///< In order, by the survey's numbering.
  std::vector<End> renewed;           ///< Those of them that bring other samples than the end had.
  std::vector<std::string> outdated;  ///< The ends whose fresh scan is void, or has been replaced.
  std::size_t repeated = 0;

 private:
  void take_remarks(const Survey& fresh) {
    for (const auto list : {&Survey::notes, &Survey::warnings})
      for (const std::string& remark : fresh.*list)
        if (std::ranges::count(survey_.*list, remark) == 0) (survey_.*list).push_back(remark);
    for (const FileLayout& layout : fresh.layouts) survey_.add_layout(layout);
  }

  Pipe place_of(const SurveyedPipe& fresh) {
    const std::string& name = fresh.name;
    const auto [place, added] = places_.emplace(name, static_cast<Pipe>(places_.size()));
    if (!added) return place->second;
    const auto row = std::ranges::find(survey_.awaited, name, &SurveyedPipe::name);
    survey_.pipes.emplace_back(row != survey_.awaited.end() ? *row : SurveyedPipe{name}).is_lettered =
        fresh.is_lettered;
    if (row != survey_.awaited.end()) survey_.awaited.erase(row);
    return place->second;
  }

  bool is_known(End end, const Scan& scan) {
    const auto is_the_same = [&](const Scan& other) { return are_alike(other, scan); };
    if (const Scan& present = survey_.scan(end); !void_scans_.contains(end) && is_the_same(present)) {
      const bool brings_outside =
          present.has_samples_of(scan) && !scan.outside.empty() && !present.has_outside_of(scan);
      const bool stays = (present.has_samples_of(scan) || !states_direction_) && !brings_outside;
      repeated += stays ? 1 : 0;
      return stays;
    }
    const auto [first, last] = earlier_.equal_range({survey_.pipes[end.pipe()].name, end.side()});
    const bool is_old = is_the_same(survey_.scan(end)) || std::any_of(first, last, [&](const auto& entry) {
                          return is_the_same(survey_.earlier[entry.second].scan);
                        });
    if (is_old) outdated.push_back(survey_.label(end));
    return is_old;
  }

  Survey& survey_;
  const std::set<End>& void_scans_;
  bool states_direction_;
  std::unordered_map<std::string, Pipe> places_;
  std::multimap<std::pair<std::string, Side>, std::size_t> earlier_;
};

bool shows_cut(const Project& project, End end, float radius_mm) {
  return radius_mm - std::ranges::min(project.scanned().profile(end)) <= unmachined_mm;
}

/// Steel that is welded cannot be scanned, unless that was done after machining and has only now come in.
void note_welded_scans(Edit& edit, std::span<const End> renewed) {
  for (const Weld& weld : edit.project.made_welds())
    for (const End end : {weld.fixed, weld.loose})
      if (std::ranges::binary_search(renewed, end) && weld.cut_of(end).pending_mm() == 0)
        edit.pending.welded_scans.push_back(end);
}

void mark_machined(Edit& edit, std::span<const End> replaced) {
  Project& project = edit.project;
  for (Weld& weld : project.plan->string.welds)
    for (const std::size_t side : {0, 1})
      if (Cut& cut = weld.cuts.at(side);
          cut.pending_mm() > 0 && std::ranges::binary_search(replaced, weld.end(side))) {
        cut.is_done = true;
        if (!shows_cut(project, weld.end(side), cut.radius_mm))
          edit.notes.push_back(
              fmt::format("the new scan of {} does not show its counterbore to Ø {:g}, which is off the list "
                          "all the same: the scan counts",
                          project.scanned().label(weld.end(side)), 2 * cut.radius_mm));
      }
}

/// A weld that had no mark gets one at once, so that the same command may make it. A spare that was away to
/// be scanned comes back behind the others.
void end_the_wait(Edit& edit, std::span<const End> replaced) {
  Project& project = edit.project;
  const Ledger before = project.ledger;
  const std::vector<Pipe> string = edit.string().pipes();
  for (const End end : replaced)
    if (project.ledger.void_scans.erase(end) > 0 && std::ranges::count(string, end.pipe()) == 0 &&
        !before.set_aside.contains(end.pipe()))
      project.ledger.send_to_back(end.pipe());
  for (Weld& weld : edit.string().welds) {
    if (!before.awaits_scan(weld) || project.ledger.awaits_scan(weld)) continue;
    weld.by_hand = false;
    if (!edit.plan().options.seam_within) weld.step = project.rule().best(weld.fixed, weld.loose).step;
  }
}

std::string summary_of(const Lot& lot, std::span<const End> ends, Pipe first_added) {
  std::vector<std::string> parts;
  const auto added = std::span(lot.names).subspan(first_added);
  if (!ends.empty())
    parts.push_back(
        fmt::format("replaced {} ({})", counted(ends.size(), "scan"), listed(lot.labels(ends), 20)));
  if (!added.empty())
    parts.push_back(fmt::format("added {} ({})", counted(added.size(), "pipe"), listed(added, 20)));
  return parts.empty() ? "the new scans are all of pipes that are skipped" : listed(parts, 2);
}

/// New scans most likely come from the scanner that made the project's own.
ScanOptions reading_like(const Project& project, ScanOptions wanted) {
  const ScanOptions& own = project.scan_options;
  wanted.default_clockwise = own.clockwise ? own.clockwise : project.survey->inputs.front().clockwise;
  wanted.default_unit = own.units;
  if (!wanted.nominal_diameter_mm) wanted.nominal_diameter_mm = own.nominal_diameter_mm;
  if (!wanted.depth_mm) wanted.depth_mm = own.depth_mm;
  wanted = sharing_sheet(wanted, {&wanted.tally, 1});
  wanted.tally.clear();  // It may name any of the project's pipes, so it comes afterwards.
  return wanted;
}

/// The project's own way of cleaning, with what is accepted or allowed for this time.
ScanOptions cleaning_of(Project& project, const ScanOptions& given) {
  project.scan_options.points =
      project.prepared->lot.points;  // Marks are its steps, and may be painted already.
  ScanOptions options = project.scan_options;
  const PlanOptions planned = project.plan ? project.plan->options : PlanOptions{};
  options.accepted = given.accepted;
  options.scan_error_mm = std::max(given.scan_error_mm, planned.scan_error_mm);
  options.seams_on_datum = given.seams_on_datum || planned.seams_on_datum;
  return options;
}

}  // namespace

void read_new_scans(Edit& edit, std::span<const std::filesystem::path> scans, const ScanOptions& options,
                    const std::stop_token& stop) {
  Project& project = edit.project;
  const ScanOptions reading = reading_like(project, options);
  const std::shared_ptr<const PreparedLot> old = project.prepared;
  const Pipe first_added = old->lot.pipes();

  Survey survey = *project.survey;
  survey.put_first(old->surveyed);
  Merger merger(survey, project.ledger.void_scans, options.clockwise.has_value());
  Survey fresh = read_survey(scans, reading, stop, survey.layouts);
  const Clockwise inherited = fresh.inputs.front().clockwise == reading.default_clockwise
                                  ? reading.default_clockwise.value_or(Clockwise::none)
                                  : Clockwise::none;
  merger.merge(std::move(fresh), project.next_stamp());
  if (!merger.outdated.empty())
    edit.notes.push_back(
        fmt::format("skipped {} that the project holds as void or replaced ({}); --restore-scan PIPE:END "
                    "brings back one that was replaced by mistake",
                    counted(merger.outdated.size(), "old scan"), listed(merger.outdated, 20)));
  if (merger.repeated > 0)
    edit.notes.push_back(
        fmt::format("skipped {} that the project has already", counted(merger.repeated, "scan")));
  if (merger.taken.empty()) return;
  std::vector<End> replaced = merger.taken;
  std::erase_if(replaced, [&](End end) { return end.pipe() >= first_added; });

  project.scan_options.skip_bad |= options.skip_bad;
  for (SurveyedPipe& pipe : std::span(survey.pipes).subspan(first_added))
    pipe.is_item |= std::ranges::count(options.items, pipe.name) > 0;
  PreparedLot prepared = prepare_lot(survey, cleaning_of(project, options), stop, old.get(), replaced);
  // A scan of the bore alone leaves the girth as it was measured, unless the end has been cut off since.
  for (const End end : replaced)
    if (!prepared.lot.has_outside(end) && !project.ledger.void_scans.contains(end))
      prepared.ends[end.index].outside_diameter_mm = old->ends[end.index].outside_diameter_mm;
  project.prepared = std::make_shared<const PreparedLot>(std::move(prepared));
  project.survey = std::make_shared<const Survey>(std::move(survey));
  edit.notes.push_back(summary_of(project.lot(), replaced, first_added));
  if (!options.clockwise && inherited != Clockwise::none)
    edit.notes.push_back(
        fmt::format("the new scans were read with the project's --clockwise {}, which mirrors those ends. If "
                    "they were scanned counter-clockwise, give them again with --clockwise none",
                    name_of(inherited)));
  if (!project.plan) return;
  // A scan that only brings an outside moves no mark, unless the plan rests on the wall.
  if (const PlanOptions& planned = project.plan->options;
      !planned.wall_limits().any() && !planned.counterbore)
    std::erase_if(replaced, [&](End end) {
      return !project.ledger.void_scans.contains(end) &&
             std::ranges::equal(old->lot.profile(end), project.scanned().profile(end));
    });
  note_welded_scans(edit, merger.renewed);
  mark_machined(edit, merger.renewed);
  apply_cuts(project);
  end_the_wait(edit, replaced);
  edit.pending.rescanned.insert(edit.pending.rescanned.end(), replaced.begin(), replaced.end());
  for (Pipe pipe = first_added; pipe < project.lot().pipes(); ++pipe)
    if (project.surveyed(pipe).is_on_hold) edit.pending.tally_holds.push_back(pipe);
}

void restore_scan(Edit& edit, End end) {
  Project& project = edit.project;
  const std::string label = project.lot().label(end);
  const std::shared_ptr<const PreparedLot> old = project.prepared;
  Survey survey = *project.survey;
  survey.put_first(old->surveyed);
  std::vector<Scan*> scans;  // Since the end was last cut, the oldest first.
  for (EarlierScan& earlier : survey.earlier) {
    if (earlier.pipe != survey.pipes[end.pipe()].name || earlier.side != end.side()) continue;
    scans.push_back(&earlier.scan);
    if (earlier.is_void) scans.clear();
  }
  if (scans.empty() || project.ledger.void_scans.contains(end))
    throw InputError(fmt::format(
        "{} has had no other scan of its steel as that is now, so there is none to bring back: scan it again",
        label));
  // The present one becomes the oldest, so that each comes round in turn.
  for (Scan* scan : scans) std::swap(*scan, survey.scan(end));
  project.prepared = std::make_shared<const PreparedLot>(
      prepare_lot(survey, cleaning_of(project, {.accepted = {"all"}}), {}, old.get(), {&end, 1}));
  project.survey = std::make_shared<const Survey>(std::move(survey));
  edit.log(Event::Kind::scan_restored, label, project.scan(end).source);
  edit.notes.push_back(fmt::format("{} has its scan from {} again", label, project.scan(end).source));
  for (Weld& weld : edit.string().welds)
    for (const std::size_t side : {0, 1})
      if (Cut& cut = weld.cuts.at(side); weld.end(side) == end && cut.radius_mm > 0)
        cut.is_done = project.survey->inputs[project.scan(end).input].stamp.order > 0 &&
                      shows_cut(project, end, cut.radius_mm);
  edit.pending.rescanned.push_back(end);
}

void read_new_tally(Edit& edit, const ScanOptions& options) {
  Project& project = edit.project;
  const Project before = project;
  Survey survey = *project.survey;

  ScanOptions reading = options;
  std::tie(reading.status_ok, reading.status_hold) =
      std::tie(project.scan_options.status_ok, project.scan_options.status_hold);
  apply_tally(survey, reading);
  survey.inputs.back().stamp = project.next_stamp();
  edit.notes.emplace_back("read the tally");
  const std::shared_ptr<const PreparedLot> old = project.prepared;
  PreparedLot prepared = *old;
  review_lot(prepared, survey, project.scan_options);
  // Their beads are elsewhere than was thought, perhaps where a spike was removed or a gap bridged.
  std::vector<End> moved;
  for (End end; end.index < old->lot.ends(); ++end.index)
    if (const auto seam = survey.pipes[old->surveyed[end.pipe()]].seam_deg;
        project.scan_options.ignore_bead.value > 0
            ? prepared.lot.seam_deg(end) != old->lot.seam_deg(end)
            : seam && !std::isnan(*seam) && seam != before.surveyed(end.pipe()).seam_deg &&
                  !old->ends[end.index].repairs.empty() && is_repaired_at_seam(survey, old->in_survey(end)))
      moved.push_back(end);
  if (!moved.empty()) {
    survey.put_first(old->surveyed);
    prepared = prepare_lot(survey, cleaning_of(project, options), {}, old.get(), moved);
    std::erase_if(
        moved, [&](End end) { return std::ranges::equal(old->lot.profile(end), prepared.lot.profile(end)); });
  }
  project.prepared = std::make_shared<const PreparedLot>(std::move(prepared));
  project.survey = std::make_shared<const Survey>(std::move(survey));
  if (!project.plan) return;
  Plan& plan = *project.plan;
  const Lot& lot = project.scanned();
  check_options(plan.options, lot);
  apply_cuts(project);
  if (lot.lengths_m != old->lot.lengths_m) cut_stalks(plan.string, project.rules(plan.options));
  edit.pending.rescanned.insert(edit.pending.rescanned.end(), moved.begin(), moved.end());
  edit.pending.tally_holds.clear();
  const std::vector<Pipe> held = project.ledger.pipes(SetAside::held);
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe) {
    if (project.surveyed(pipe).is_on_hold) edit.pending.tally_holds.push_back(pipe);
    if (project.surveyed(pipe).is_on_hold || !before.surveyed(pipe).is_on_hold ||
        !std::ranges::binary_search(held, pipe) || !section_with(project, pipe).empty())
      continue;
    restore_pipe(edit, pipe, "by the tally");
    edit.notes.push_back(
        fmt::format("the tally no longer holds {}, which is a spare again", lot.names[pipe]));
  }
}

}  // namespace pipefit
