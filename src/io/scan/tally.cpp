#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "io/scan/read_survey.hpp"
#include "io/table/cells.hpp"
#include "io/table/table.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

// A length outside these is in the wrong unit.
constexpr double shortest_m = 0.05;
constexpr double longest_m = 100;

/// What the tally says of one pipe.
struct Entry {
  std::optional<double> length_m;
  std::optional<double> seam_deg;
  std::string rack;
  std::string slot;
};

struct Tally {
  std::vector<std::optional<Entry>> entries;  ///< Of the survey's pipes.
  std::vector<std::string> strangers;         ///< The first few pipes that the survey lacks.
  std::size_t stranger_count = 0;
};

/// Where the columns for the yard's rules are, if the tally has them.
struct YardColumns {
  explicit YardColumns(const Header& header)
      : degrees(column_named(header.columns, {"seam", "seamdeg", "seamdegrees", "seamangle", "seamangledeg",
                                              "seamposition", "seampositiondeg", "longseam", "longseamdeg"})),
        clock(column_named(header.columns, {"seamclock", "seamoclock", "seamclockposition",
                                            "seampositionclock", "seampositionoclock"})),
        rack(column_named(header.columns, {"rack", "rackno", "racknumber", "rackid"})),
        slot(column_named(header.columns, {"slot", "slotno", "slotnumber", "slotid"})) {}

  bool any() const { return degrees || clock || rack || slot; }

  std::optional<std::size_t> degrees, clock, rack, slot;
};

/// Degrees, or a clock time, which runs clockwise from 12 at the datum. NaN for anything else: tallies also
/// use such a column for the kind of seam.
std::optional<double> seam_deg(std::string_view text, bool is_clock) {
  for (const std::string_view unit : {"°", "deg"})
    if (text.ends_with(unit)) text.remove_suffix(unit.size());
  const std::size_t colon = text.find(':');
  const auto number = [](std::string_view digits) { return NumberParser().parse<double>(digits); };
  const auto first = number(text.substr(0, colon));
  if (first && std::isnan(*first) && colon == std::string_view::npos) return std::nullopt;
  if (colon == std::string_view::npos && !is_clock) return first && std::abs(*first) <= 360 ? *first : NAN;
  const double hours = first.value_or(NAN);
  const double minutes =
      colon == std::string_view::npos ? 0 : number(text.substr(colon + 1, 2)).value_or(NAN);
  return hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60
             ? std::fmod(720 - 30 * hours - minutes / 2, 360)
             : NAN;
}

double length_m(std::string_view text, const Column& column, NumberParser& numbers) {
  const double value = numbers.parse<double>(text).value_or(NAN);
  if (std::isnan(value))
    throw InputError(fmt::format("the length {} is not a number: give one, or remove the row", quote(text)));
  const double metres = value * (column.scale.value_or(1000) / 1000);
  if (metres < shortest_m || metres > longest_m)
    throw InputError(
        fmt::format("a length of {:g} m is not between {} and {} m: put the unit in the header, as in "
                    "'Length (mm)'",
                    metres, shortest_m, longest_m));
  return metres;
}

Entry entry_in(Row row, const Header& header, const YardColumns& yard, NumberParser& numbers) {
  Entry entry;
  if (const auto column = header.find(Role::length))
    entry.length_m = length_m(field(row, *column), header.columns[*column], numbers);
  if (const auto column = yard.degrees ? yard.degrees : yard.clock)
    entry.seam_deg = seam_deg(field(row, *column), !yard.degrees);
  if (yard.rack) entry.rack = printable(field(row, *yard.rack));
  if (yard.slot) entry.slot = printable(field(row, *yard.slot));
  return entry;
}

Tally read_tally(Table& table, const Survey& survey) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const SurveyedPipe& pipe : survey.pipes) places.emplace(pipe.name, places.size());
  Tally tally{std::vector<std::optional<Entry>>(survey.pipes.size())};
  const YardColumns yard(table.header());
  NumberParser numbers;
  for (Row row = table.next(); !row.empty(); row = table.next()) {
    try {
      table.check_width(row);
      const std::string_view name = field(row, *table.header().find(Role::pipe));
      if (name.empty()) continue;  // A sum or a remark.
      const auto place = places.find(parse_pipe_name(name));
      if (place == places.end()) {
        if (tally.stranger_count++ < 5) tally.strangers.push_back(quote(name));
        continue;
      }
      Entry entry = entry_in(row, table.header(), yard, numbers);
      std::optional<Entry>& known = tally.entries[place->second];
      if (known && known->length_m != entry.length_m)
        throw InputError(fmt::format("{} is {:g} m here and {:g} m above: keep one", place->first,
                                     *entry.length_m, *known->length_m));
      if (known && known->seam_deg != entry.seam_deg) entry.seam_deg = NAN;  // Which is right?
      known = entry;
    } catch (InputError& error) {
      error.locate(table.where());
      throw;
    }
  }
  return tally;
}

}  // namespace

void apply_tally(Survey& survey, const ScanOptions& options) {
  Table table(options.tally, options.encoding);
  const std::string name = table.file().name();
  if (!table.find_header(
          [](const Header& header) { return header.has(Role::pipe) && header.has(Role::length); }) &&
      !table.find_header(
          [](const Header& header) { return header.has(Role::pipe) && YardColumns(header).any(); }))
    throw InputError(
        fmt::format("{}: a tally needs the columns pipe and length, or seam, rack or slot, but {}", name,
                    table.describe_start()),
        "tally");
  const Tally tally = read_tally(table, survey);
  const std::string strangers =
      listed(tally.strangers, 5) + (tally.stranger_count > tally.strangers.size() ? ", ..." : "");

  std::vector<std::string> untallied;
  for (std::size_t i = 0; i < survey.pipes.size(); ++i)
    if (!tally.entries[i]) untallied.push_back(survey.pipes[i].name);
  if (untallied.size() == survey.pipes.size())
    throw InputError(
        fmt::format("{} names none of the scanned pipes ({}){}: names must match exactly, leading zeros "
                    "too",
                    name, listed(untallied, 3), strangers.empty() ? "" : ", only " + strangers));

  for (std::size_t i = 0; i < survey.pipes.size(); ++i) {
    const Entry entry = tally.entries[i].value_or(Entry{});
    SurveyedPipe& pipe = survey.pipes[i];
    if (entry.length_m) pipe.length_m = entry.length_m;
    if (entry.seam_deg) pipe.seam_deg = entry.seam_deg;
    if (!entry.rack.empty() || !entry.slot.empty())
      std::tie(pipe.rack, pipe.slot) = std::tie(entry.rack, entry.slot);
  }
  if (!table.header().has(Role::length))
    survey.notes.push_back(fmt::format("{} has no column of lengths; a pipe without one counts as {} m", name,
                                       default_pipe_length_m));
  if (const std::string& guessed = table.file().guessed_encoding(); !guessed.empty())
    survey.notes.push_back(fmt::format("read {} as {}; if names look wrong, give --encoding", name, guessed));
  if (!untallied.empty())
    survey.notes.push_back(fmt::format(
        "{} has no length for {}; a pipe without one counts as {} m{}", name, listed(untallied, 5),
        default_pipe_length_m,
        YardColumns(table.header()).any() ? ", with its seam on the datum, at the back of the rack" : ""));
  if (!strangers.empty())
    survey.notes.push_back(
        fmt::format("{} lists {} with no scans: {}", name, counted(tally.stranger_count, "pipe"), strangers));
  survey.inputs.push_back({name, table.file().sha256()});
}

}  // namespace pipefit
