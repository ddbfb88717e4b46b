#include "io/scan/tally.hpp"

#include <fmt/format.h>

#include "clean/trace.hpp"
#include "core/errors.hpp"
#include "io/scan/tally_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Longer than a double joint, and as long as a short single one is in feet.
constexpr double doubtful_m = 26;
constexpr std::string_view may_be_feet = " was taken for metres; if it is feet";
constexpr std::string_view unknown_status = " for fit to use; write Hold for a pipe that is not";
constexpr std::string_view rack_above = " with a slot and no rack, taken to lie in the rack above";

/// What a row leaves empty stays as an earlier tally had it.
void take_row(SurveyedPipe& pipe, const SurveyedPipe& row, bool has_status) {
  // A length that is nearer to the cut pipe's than to the whole one's was measured after the cut.
  if (row.length_m && pipe.length_m && *row.length_m < *pipe.length_m - pipe.cut_mm / 2000) pipe.cut_mm = 0;
  for (const auto figure :
       {&SurveyedPipe::length_m, &SurveyedPipe::seam_deg, &SurveyedPipe::outside_mm, &SurveyedPipe::wall_mm})
    if (row.*figure) pipe.*figure = row.*figure;
  if (!row.rack.empty() || !row.slot.empty()) std::tie(pipe.rack, pipe.slot) = std::tie(row.rack, row.slot);
  if (!row.heat.empty()) pipe.heat = row.heat;
  if (has_status) pipe.is_on_hold = row.is_on_hold;
  pipe.is_tallied |= row.is_tallied;
}

std::vector<std::string> names_of(std::span<const SurveyedPipe> pipes) {
  std::vector<std::string> names(pipes.size());
  std::ranges::transform(pipes, names.begin(), [](const SurveyedPipe& pipe) { return quote(pipe.name); });
  return names;
}

/// What was said of an earlier tally.
void erase_remarks(std::vector<std::string>& remarks, std::string_view phrase) {
  std::erase_if(remarks, [&](const std::string& remark) { return remark.find(phrase) != std::string::npos; });
}

void warn_of_feet(Survey& survey, const std::string& name, std::vector<double>& plain_lengths) {
  erase_remarks(survey.warnings, may_be_feet);
  if (!plain_lengths.empty() && quantile(plain_lengths, 0.5) > doubtful_m)
    survey.warnings.push_back(fmt::format("the usual length of {:g} in {}{}, name the column 'Length (ft)'",
                                          quantile(plain_lengths, 0.5), name, may_be_feet));
}

void note_assumptions(Survey& survey, const std::string& name, const TallyFile& tally) {
  if (tally.has("status")) erase_remarks(survey.notes, unknown_status);
  if (tally.has("rack")) erase_remarks(survey.notes, rack_above);
  if (const std::vector statuses(tally.unknown_statuses.begin(), tally.unknown_statuses.end());
      !statuses.empty())
    survey.notes.push_back(
        fmt::format("took the status {} in {}{}", listed(statuses, 12), name, unknown_status));
  if (tally.racks_from_above > 0)
    survey.notes.push_back(
        fmt::format("{} has {}{}", name, counted(tally.racks_from_above, "row"), rack_above));
}

}  // namespace

bool apply_tally(Survey& survey, const ScanOptions& options) {
  TallyFile tally = read_tally(options, survey);
  const std::string& name = tally.layout.file;
  if (std::ranges::none_of(survey.pipes,
                           [&](const SurveyedPipe& pipe) { return tally.places.contains(pipe.name); }))
    throw InputError(
        fmt::format("{} names none of the scanned pipes ({}){}: names must match exactly, leading zeros too",
                    name, listed(names_of(survey.pipes), 3),
                    tally.rows.empty() ? "" : ", only " + listed(names_of(tally.rows), 5)));

  const bool has_status = tally.has("status");
  for (std::vector<SurveyedPipe>* pipes : {&survey.pipes, &survey.awaited})
    for (SurveyedPipe& pipe : *pipes)
      if (const auto row = tally.places.extract(pipe.name))
        take_row(pipe, tally.rows[row.mapped()], has_status);
  for (SurveyedPipe& row : tally.rows)
    if (tally.places.contains(row.name)) survey.awaited.push_back(std::move(row));

  std::ranges::move(tally.notes, std::back_inserter(survey.notes));
  if (tally.has("length")) warn_of_feet(survey, name, tally.plain_lengths);
  note_assumptions(survey, name, tally);
  survey.add_layout(tally.layout);
  survey.inputs.push_back({.name = name, .sha256 = tally.sha256, .stamp = {0, today()}, .is_tally = true});
  note_tally_gaps(survey);
  return !tally.sheet.empty() && keyword(tally.sheet) == keyword(printable(options.sheet));
}

void note_tally_gaps(Survey& survey) {
  const auto tally = std::find_if(survey.inputs.rbegin(), survey.inputs.rend(),
                                  [](const Input& input) { return input.is_tally; });
  if (tally == survey.inputs.rend()) return;
  constexpr std::string_view lacks_length = "; a pipe without one counts as ",
                             lacks_scans = " with no scans: ",
                             lacks_rack = ": such pipes count as at the back";
  for (const std::string_view phrase : {lacks_length, lacks_scans, lacks_rack})
    erase_remarks(survey.notes, phrase);
  std::vector<std::string> lacking, unracked;
  bool has_places = false, has_racks = false, is_whole = true;
  for (const SurveyedPipe& pipe : survey.pipes) {
    if (!pipe.length_m) lacking.push_back(pipe.name);
    if (pipe.is_tallied && pipe.rack.empty()) unracked.push_back(pipe.name);
    has_racks = has_racks || !pipe.rack.empty();
    has_places = has_places || pipe.seam_deg || !pipe.rack.empty() || !pipe.slot.empty();
    is_whole = is_whole && pipe.is_tallied;
  }
  if (!lacking.empty())
    survey.notes.push_back(fmt::format(
        "{} has no {}{}{} m{}", tally->name,
        lacking.size() == survey.pipes.size() ? "column of lengths" : "length for " + listed(lacking, 5),
        lacks_length, default_pipe_length_m,
        has_places && !is_whole ? ", and one without a row has its seam on the datum, at the back of the rack"
                                : ""));
  if (has_racks && !unracked.empty())
    survey.notes.push_back(
        fmt::format("{} has no rack for {}{}", tally->name, listed(unracked, 5), lacks_rack));
  if (!survey.awaited.empty())
    survey.notes.push_back(fmt::format("{} lists {}{}{}", tally->name, counted(survey.awaited.size(), "pipe"),
                                       lacks_scans, listed(names_of(survey.awaited), 5)));
}

}  // namespace pipefit
