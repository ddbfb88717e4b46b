#include "io/scan/tally.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "core/errors.hpp"
#include "io/scan/tally_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// A tally may have been measured before any of a pipe's cuts or after some. Its length says which, by lying
/// nearest to what the pipe had then.
double uncut_length_m(const SurveyedPipe& pipe, double tallied_m) {
  double best = tallied_m, uncut = tallied_m;
  for (const double cut_mm : pipe.cuts_mm)
    if (uncut += cut_mm / 1000;
        pipe.length_m && std::abs(uncut - *pipe.length_m) < std::abs(best - *pipe.length_m))
      best = uncut;
  return best;
}

/// What a row leaves empty stays as an earlier tally had it.
void take_row(SurveyedPipe& pipe, const SurveyedPipe& row, bool has_status) {
  if (row.length_m) pipe.length_m = uncut_length_m(pipe, *row.length_m);
  for (const auto figure : {&SurveyedPipe::seam_deg, &SurveyedPipe::outside_mm, &SurveyedPipe::wall_mm})
    if (row.*figure) pipe.*figure = row.*figure;
  if (!row.rack.empty() || !row.slot.empty()) std::tie(pipe.rack, pipe.slot) = std::tie(row.rack, row.slot);
  if (!row.heat.empty()) pipe.heat = row.heat;
  if (has_status || row.is_on_hold) pipe.is_on_hold = row.is_on_hold;
  pipe.is_tallied |= row.is_tallied;
}

std::vector<std::string> names_of(std::span<const SurveyedPipe> pipes) {
  std::vector<std::string> names(pipes.size());
  std::ranges::transform(pipes, names.begin(), [](const SurveyedPipe& pipe) { return quote(pipe.name); });
  return names;
}

void note_assumptions(Survey& survey, const std::string& name, const TallyFile& tally) {
  using enum TallyNote;
  std::map<TallyNote, std::string>& notes = survey.tally_notes;
  for (const auto& [column, topic] :
       {std::pair{"length", may_be_feet}, {"status", unknown_status}, {"rack", rack_above}})
    if (tally.has(column)) notes.erase(topic);

  if (tally.racks_from_above > 0)
    notes[rack_above] = fmt::format("{} has {} with a slot and no rack, taken to lie in the rack above", name,
                                    counted(tally.racks_from_above, "row"));
}

/// A name without its case, punctuation and leading zeros, and without the ".0" of a number.
std::string loosely(std::string name) {
  if (name.ends_with(".0")) name.resize(name.size() - 2);
  std::string loose;
  bool is_in_number = false;
  for (const char letter : name) {
    if (letter != '0' || is_in_number) loose += letter;
    is_in_number = std::isdigit(static_cast<unsigned char>(letter)) != 0 && (is_in_number || letter != '0');
  }
  return keyword(loose);
}

/// The row would go unheeded, with any hold in it.
void refuse_misspelt_names(const Survey& survey, const TallyFile& tally) {
  std::unordered_map<std::string, std::string_view> without_row;
  std::unordered_set<std::string_view> scanned;
  for (const SurveyedPipe& pipe : survey.pipes) {
    scanned.insert(pipe.name);
    if (!tally.places.contains(pipe.name)) without_row.emplace(loosely(pipe.name), pipe.name);
  }
  for (const SurveyedPipe& row : tally.rows)
    if (const auto pipe = without_row.find(loosely(row.name));
        pipe != without_row.end() && !scanned.contains(row.name))
      throw InputError(
          fmt::format("{} has {} where the scans have {}: names must match exactly, leading zeros too",
                      tally.layout.file, quote(row.name), quote(pipe->second)));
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

  refuse_misspelt_names(survey, tally);

  const bool has_status = tally.has("status");
  for (std::vector<SurveyedPipe>* pipes : {&survey.pipes, &survey.awaited})
    for (SurveyedPipe& pipe : *pipes)
      if (const auto row = tally.places.extract(pipe.name))
        take_row(pipe, tally.rows[row.mapped()], has_status);
  for (SurveyedPipe& row : tally.rows)
    if (tally.places.contains(row.name)) survey.awaited.push_back(std::move(row));

  std::ranges::move(tally.notes, std::back_inserter(survey.notes));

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
  using enum TallyNote;
  std::map<TallyNote, std::string>& notes = survey.tally_notes;
  for (const TallyNote topic : {lacks_length, lacks_rack, lacks_scans}) notes.erase(topic);
  std::vector<std::string> lacking, unracked;
  bool has_places = false, has_racks = false, is_whole = true;
  for (const SurveyedPipe& pipe : survey.pipes) {
    if (pipe.is_item) continue;
    if (!pipe.length_m) lacking.push_back(pipe.name);
    if (pipe.is_tallied && pipe.rack.empty()) unracked.push_back(pipe.name);
    has_racks = has_racks || !pipe.rack.empty();
    has_places = has_places || pipe.seam_deg || !pipe.rack.empty() || !pipe.slot.empty();
    is_whole = is_whole && pipe.is_tallied;
  }
  if (!lacking.empty())
    notes[lacks_length] = fmt::format(
        "{} has no {}; a pipe without one counts as {} m{}", tally->name,
        lacking.size() == survey.pipes.size() ? "column of lengths" : "length for " + listed(lacking, 5),
        default_pipe_length_m,
        has_places && !is_whole ? ", and one without a row has its seam on the datum, at the back of the rack"
                                : "");
  if (has_racks && !unracked.empty())
    notes[lacks_rack] = fmt::format("{} has no rack for {}: such pipes count as at the back", tally->name,
                                    listed(unracked, 5));
  if (!survey.awaited.empty())
    notes[lacks_scans] =
        fmt::format("{} lists {} with no scans: {}", tally->name, counted(survey.awaited.size(), "pipe"),
                    listed(names_of(survey.awaited), 5));
}

}  // namespace pipefit
