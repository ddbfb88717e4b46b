#include "project/project.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "clean/review.hpp"
#include "text/checksum.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

/// After any counterbore.
double bore_mm(const Project& project, End end) {
  const double scanned = project.prepared->ends[end.index].diameter_mm;
  if (!project.machined.latest || !project.machined.latest->cuts.contains(end)) return scanned;
  return scanned +
         2 * (mean_radius(project.lot().profile(end)) - mean_radius(project.scanned().profile(end)));
}

void add_inputs(std::vector<Event>& events, const Survey& survey) {
  std::vector<std::vector<std::string>> ends(survey.inputs.size());
  const auto add = [&](const Scan& scan, std::string label) {
    if (scan.form != Scan::Form::missing && scan.input < ends.size())
      ends[scan.input].push_back(std::move(label));
  };
  for (End end; end.pipe() < survey.pipes.size(); ++end.index) add(survey.scan(end), survey.label(end));
  for (const auto& [pipe, side, scan, is_void] : survey.earlier)
    add(scan, pipe + ' ' + End::of(0, side).letter());
  for (std::size_t at = 0; at < ends.size(); ++at) {
    const Input& input = survey.inputs[at];
    const std::string scans = input.is_tally ? ""
                                             : fmt::format("{} ({}), {}", counted(ends[at].size(), "end"),
                                                           listed(ends[at], 6), input.direction());
    events.push_back({input.stamp, input.is_tally ? Event::Kind::tally : Event::Kind::scans, input.name,
                      scans, input.sha256});
  }
}

}  // namespace

Paper parse_paper(std::string_view name) {
  return parse_name<Paper>(keyword(printable(name)), paper_names, "paper size");
}

std::optional<Tape> Project::tape(End end) const {
  if (sheet_options.tapes_bore) return Tape{false, bore_mm(*this, end)};
  if (sheet_options.tape_diameter_mm) return Tape{true, *sheet_options.tape_diameter_mm};
  const EndReport& scanned = prepared->ends[end.index];
  if (scanned.outside_diameter_mm > 0) return Tape{true, scanned.outside_diameter_mm};
  // A figure in another unit is no girth.
  const double tallied = surveyed(end.pipe()).outside_mm.value_or(0);
  if (tallied > scanned.diameter_mm && tallied < 2 * scanned.diameter_mm) return Tape{true, tallied};
  return std::nullopt;
}

Tape Project::need_tape(End end) const {
  if (const std::optional<Tape> known = tape(end)) return *known;
  throw InputError(fmt::format("millimetres of tape mean nothing on {}, whose outside is not known: use "
                               "degrees, or give the job a --tape-diameter",
                               lot().label(end)),
                   "tape-diameter");
}

void Project::check_facts(const PlanOptions& options) const {
  const auto needs_none = [&](Pipe pipe, std::optional<double> SurveyedPipe::* fact) {
    const SurveyedPipe& own = surveyed(pipe);
    return own.is_item && (fact == &SurveyedPipe::length_m || own.round_mm > 0 ||
                           std::ranges::count(options.items(), own.name, &EndItem::name) == 0);
  };
  const auto lacking = [&](std::optional<double> SurveyedPipe::* fact) {
    std::vector<std::string> names;
    for (Pipe pipe = 0; pipe < lot().pipes(); ++pipe)
      if (!(surveyed(pipe).*fact) && !ledger.set_aside.contains(pipe) && !needs_none(pipe, fact))
        names.push_back(lot().names[pipe]);
    return names.size() == lot().pipes() ? "any pipe" : listed(names, 5);
  };
  if (options.has_seam_rule() && !options.seams_on_datum)
    if (const std::string pipes = lacking(&SurveyedPipe::seam_deg); !pipes.empty())
      throw InputError(fmt::format("--{} needs every pipe's seam, and none is known for {}: give a --tally "
                                   "with the seams, or --seams-on-datum if they lie on the datums",
                                   options.seam_within ? "seam-within" : "seam-apart", pipes),
                       "seams-on-datum");
  if ((options.length_m || std::ranges::any_of(options.zones, &Zone::in_metres)) &&
      !scan_options.pipe_length_m)
    if (const std::string pipes = lacking(&SurveyedPipe::length_m); !pipes.empty())
      throw InputError(fmt::format("{} needs every pipe's length, and none is known for {}: give a --tally "
                                   "with the lengths, or --pipe-length M",
                                   options.length_m ? "--length" : "a --zone in metres", pipes),
                       "pipe-length");
}

bool Project::prints_as(const Project& other) const {
  return survey == other.survey && prepared == other.prepared && plan == other.plan &&
         ledger == other.ledger && sheet_options.tape_diameter_mm == other.sheet_options.tape_diameter_mm &&
         sheet_options.tapes_bore == other.sheet_options.tapes_bore;
}

void Project::review() {
  PreparedLot reviewed = *prepared;
  review_lot(reviewed, *survey, scan_options);
  prepared = std::make_shared<const PreparedLot>(std::move(reviewed));
}

void Project::check_tape() const {
  const std::optional<double> outside = sheet_options.tape_diameter_mm;
  if (!outside) return;
  for (const Weld& weld : plan->string.welds)
    if (const double bore = bore_mm(*this, weld.fixed); !(*outside >= bore && *outside <= 3 * bore))
      throw InputError(fmt::format("--tape-diameter {:g} cannot be the outside of {}, whose bore is {:.1f} "
                                   "mm: give the outside diameter in mm",
                                   *outside, lot().label(weld.fixed), bore),
                       "tape-diameter");
}

Rules Project::rules(const PlanOptions& options) const {
  Yard yard = ledger.yard(scanned(), plan ? plan->string : String{});
  for (Section& section : yard.sections)
    if (!plan->options.seam_within) section.seam_deg = NAN;  // Nobody was told how to roll it.
  return {{prepared, &prepared->lot}, options, std::move(yard)};
}

std::shared_ptr<const Lot> Project::shared_lot() const {
  if (&lot() == &scanned()) return {prepared, &lot()};
  return {machined.latest, &lot()};
}

Rules Project::rules_as_welded() const {
  return {shared_lot(), plan->options, ledger.yard(lot(), plan->string)};
}

std::vector<Weld> Project::made_welds() const {
  std::vector<Weld> made = plan ? plan->string.welds : std::vector<Weld>();
  std::erase_if(made, [&](const Weld& weld) { return !ledger.is_made(weld); });
  made.insert(made.end(), ledger.aside.begin(), ledger.aside.end());
  return made;
}

bool Project::has_yard_work() const {
  return !ledger.made.empty() || !ledger.set_aside.empty() || !ledger.events->empty() ||
         ledger.has_lasting_facts() || (plan && std::ranges::any_of(plan->string.welds, &Weld::by_hand));
}

double Project::median_bore_mm() const {
  std::vector<double> diameters;
  for (End end; end.index < lot().ends(); ++end.index)
    if (!lot().is_item(end.pipe())) diameters.push_back(prepared->ends[end.index].diameter_mm);
  return median(std::move(diameters));
}

PlanOptions Project::taped(PlanOptions options) const {
  options.angle_diameter_mm = 0;
  if (!options.has_lengths()) return options;
  std::vector<double> diameters;
  for (End end; end.index < lot().ends(); ++end.index)
    if (const auto own = tape(end); own && own->is_outside) diameters.push_back(own->diameter_mm);
  if (diameters.empty() && !sheet_options.tapes_bore && options.seam_within.value_or(Angle{}).is_length)
    throw InputError(
        "--seam-within in millimetres needs the pipes' outside: give degrees, or a --tape-diameter",
        "seam-within");
  options.angle_diameter_mm = diameters.empty() ? median_bore_mm() : median(std::move(diameters));
  return options;
}

Project new_project(Survey survey, const ScanOptions& options, const std::stop_token& stop) {
  for (SurveyedPipe& pipe : survey.pipes) pipe.is_item = std::ranges::count(options.items, pipe.name) > 0;
  auto prepared = std::make_shared<const PreparedLot>(prepare_lot(survey, options, stop));
  // What held only for these files does not become the project's.
  ScanOptions kept = options;
  std::tie(kept.accepted, kept.scan_error_mm, kept.seams_on_datum) =
      std::tuple(std::vector<std::string>(), 0.0F, false);
  kept.items.clear();
  return {std::make_shared<const Survey>(std::move(survey)), kept, std::move(prepared)};
}

Project new_project(const Lot& lot, const std::string& origin, std::optional<double> wall_mm) {
  Checksum checksum;
  checksum.add({reinterpret_cast<const char*>(lot.radii.data()), lot.radii.size() * sizeof(float)});
  Survey survey{.inputs = {{origin, checksum.finish(), {0, today()}, Clockwise::none}}};
  for (End end; end.index < lot.ends(); ++end.index) {
    if (end.side() == Side::north)
      survey.pipes.push_back({.name = lot.names[end.pipe()],
                              .length_m = lot.lengths_m[end.pipe()],
                              .seam_deg = lot.seam_deg(end),
                              .wall_mm = wall_mm});
    const Profile profile = lot.profile(end);
    survey.scan(end) = {
        .form = Scan::Form::even, .radii = {profile.begin(), profile.end()}, .source = origin};
    if (lot.has_outside(end))
      survey.scan(end).outside.assign(lot.outside_of(end).begin(), lot.outside_of(end).end());
  }
  return new_project(std::move(survey), {.as_measured = true});
}

Stamp Project::next_stamp() const {
  std::uint32_t last = 0;
  const auto pass = [&](const auto& stamped) {
    for (const auto& one : stamped) last = std::max(last, one.stamp.order);
  };
  pass(survey->inputs);
  pass(*ledger.events);
  pass(*ledger.revisions);
  return {last + 1, today()};
}

std::vector<Event> Project::history() const {
  std::vector<Event> events;
  add_inputs(events, *survey);
  events.insert(events.end(), ledger.events->begin(), ledger.events->end());
  const auto is_pipe = [&](const auto& placed) { return !lot().is_item(placed.first); };
  for (const Revision& issued : *ledger.revisions)
    events.push_back({issued.stamp, Event::Kind::revision, issued.name,
                      fmt::format("{} of {}", counted(issued.issued.marks.size(), "weld"),
                                  counted(std::ranges::count_if(issued.issued.stalks, is_pipe), "pipe"))});
  std::ranges::stable_sort(events, {}, [](const Event& event) { return event.stamp.order; });
  return events;
}

}  // namespace pipefit
