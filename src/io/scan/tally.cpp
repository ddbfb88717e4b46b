#include "io/scan/tally.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "clean/trace.hpp"
#include "core/limits.hpp"
#include "io/scan/scan_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

// A length outside these is in the wrong unit.
constexpr double shortest_m = 0.05;
constexpr double longest_m = 100;
/// Longer than a double joint, and as long as a short single one is in feet.
constexpr double doubtful_m = 26;
constexpr std::string_view may_be_feet = " was taken for metres; if it is feet";
constexpr std::size_t most_rows = 5 * std::size_t{limits::max_pipes};

struct Tally {
  std::vector<SurveyedPipe> rows;
  std::unordered_map<std::string, std::size_t> places;
  std::vector<double> plain_lengths;  ///< Those for which nothing gave a unit.
};

/// Where a tally's columns are, other than those of pipes and lengths.
struct YardColumns {
  explicit YardColumns(const Header& header)
      : degrees(column_named(header.columns, {"seam", "seamdeg", "seamdegrees", "seamangle", "seamangledeg",
                                              "seamposition", "seampositiondeg", "longseam", "longseamdeg"})),
        clock(column_named(header.columns, {"seamclock", "seamoclock", "seamclockposition",
                                            "seampositionclock", "seampositionoclock"})),
        rack(column_named(header.columns, {"rack", "rackno", "racknumber", "rackid"})),
        slot(column_named(header.columns, {"slot", "slotno", "slotnumber", "slotid"})),
        heat(column_named(header.columns, {"heat", "heatno", "heatnumber", "heatid", "castno"})),
        status(column_named(header.columns, {"status", "pipestatus", "qcstatus", "state"})),
        unit(column_named(header.columns, {"unit", "units", "uom", "lengthunit", "lengthunits", "lengthuom",
                                           "unitofmeasure"})),
        outside(length_column(header.columns, {"od", "outsidediameter", "outerdiameter", "nominalod"})),
        wall(length_column(header.columns, {"wt", "wall", "wallthickness", "thickness", "nominalwall"})) {}

  bool any() const { return degrees || clock || rack || slot || heat || status || outside || wall; }

  std::optional<std::size_t> degrees, clock, rack, slot, heat, status, unit;
  std::optional<Column::Scaled> outside, wall;
};

/// NaN for what is no angle: tallies also use such a column for the kind of seam.
std::optional<double> seam_deg(std::string_view text, bool is_clock) {
  const std::optional<double> angle = parse_angle_or_clock(text, is_clock);
  return !angle ? std::optional<double>(NAN) : std::isnan(*angle) ? std::nullopt : angle;
}

/// Nothing rests on a size but a lift, so one that is no number is passed over.
std::optional<double> size_mm(Row row, const std::optional<Column::Scaled>& column) {
  if (!column) return std::nullopt;
  NumberParser numbers;
  const std::string_view text = field(row, column->place);
  const double mm = with_own_unit(text, Role::length, numbers)
                        .value_or(numbers.parse<double>(text).value_or(NAN) * column->scale);
  return mm > 0 ? std::optional(mm) : std::nullopt;
}

bool says_hold(std::string_view status) {
  const std::string word = keyword(status);
  const auto has = [&](std::string_view part) { return word.find(part) != std::string::npos; };
  return (has("hold") || has("held") || has("quarantin")) && !has("releas") && !word.starts_with("no");
}

/// The header's, or else the row's.
std::optional<double> length_scale(Row row, const Column& column, const YardColumns& yard) {
  return column.scale || !yard.unit ? column.scale : unit_scale(field(row, *yard.unit), Role::length);
}

double length_m(std::string_view text, std::optional<double> scale, NumberParser& numbers) {
  const std::optional<double> own_mm = with_own_unit(text, Role::length, numbers);
  const double metres =
      own_mm ? *own_mm / 1000 : numbers.parse<double>(text).value_or(NAN) * (scale.value_or(1000) / 1000);
  if (std::isnan(metres))
    throw InputError(fmt::format("the length {} is not a number: give one, or remove the row", quote(text)));
  if (metres < shortest_m || metres > longest_m)
    throw InputError(fmt::format(
        "the length {} comes to {:g} m, which is not between {} and {} m: put the unit in the header, as in "
        "'Length (mm)', and use no thousands separator",
        quote(text), metres, shortest_m, longest_m));
  return metres;
}

SurveyedPipe pipe_in(Row row, const Header& header, const YardColumns& yard, NumberParser& numbers) {
  SurveyedPipe pipe{.name = parse_pipe_name(field(row, *header.find(Role::pipe))), .is_tallied = true};
  if (const auto column = header.find(Role::length))
    pipe.length_m = length_m(field(row, *column), length_scale(row, header.columns[*column], yard), numbers);
  if (const auto column = yard.degrees ? yard.degrees : yard.clock)
    pipe.seam_deg = seam_deg(field(row, *column), !yard.degrees);
  if (yard.rack) pipe.rack = printable(field(row, *yard.rack));
  if (yard.slot) pipe.slot = printable(field(row, *yard.slot));
  if (yard.heat) pipe.heat = printable(field(row, *yard.heat));
  pipe.is_on_hold = yard.status && says_hold(field(row, *yard.status));
  pipe.outside_mm = size_mm(row, yard.outside);
  pipe.wall_mm = size_mm(row, yard.wall);
  return pipe;
}

void add_row(Tally& tally, SurveyedPipe pipe) {
  const auto [place, added] = tally.places.try_emplace(pipe.name, tally.rows.size());
  if (added) return tally.rows.push_back(std::move(pipe));
  SurveyedPipe& known = tally.rows[place->second];
  if (known.length_m && pipe.length_m && known.length_m != pipe.length_m)
    throw InputError(fmt::format("{} is {:g} m here and {:g} m above: keep one", pipe.name, *pipe.length_m,
                                 *known.length_m));
  if (known.seam_deg != pipe.seam_deg) pipe.seam_deg = NAN;  // Which is right?
  pipe.is_on_hold |= known.is_on_hold;
  known = std::move(pipe);
}

/// A row for no scanned pipe may be a sum or a remark, so a fault in it only leaves that pipe without
/// figures.
template <typename Read>
void add_awaited(Tally& tally, const std::string& name, Read read) try {
  add_row(tally, read());
} catch (const InputError&) {
  add_row(tally, {name});
}

Tally read_tally(Table& table, const Survey& survey) {
  std::unordered_set<std::string_view> scanned;
  for (const SurveyedPipe& pipe : survey.pipes) scanned.insert(pipe.name);
  Tally tally;
  Row row = table.next();  // It may bring the header's units.
  const YardColumns yard(table.header());
  NumberParser numbers;
  for (; !row.empty(); row = table.next()) {
    try {
      const std::string_view cell = field(row, *table.header().find(Role::pipe));
      if (cell.empty()) continue;  // A sum or a remark.
      const std::string name = parse_pipe_name(cell);
      const auto length = table.header().find(Role::length);
      const bool is_plain = length && is_number(field(row, *length));
      if (scanned.contains(name) || is_plain) table.check_width(row);
      if (scanned.contains(name)) {
        add_row(tally, pipe_in(row, table.header(), yard, numbers));
        if (is_plain && !length_scale(row, table.header().columns[*length], yard))
          tally.plain_lengths.push_back(*tally.rows[tally.places.at(name)].length_m);
      } else if (tally.rows.size() < most_rows) {
        add_awaited(tally, name, [&, own = numbers]() mutable {
          table.check_width(row);
          return pipe_in(row, table.header(), yard, own);
        });
      }
    } catch (InputError& error) {
      error.locate(table.where());
      throw;
    }
  }
  return tally;
}

/// What a row leaves empty stays as an earlier tally had it.
void take_row(SurveyedPipe& pipe, const SurveyedPipe& row, bool has_status) {
  if (row.length_m && row.length_m != pipe.length_m && pipe.length_m)
    pipe.cut_mm = 0;  // It was measured again.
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

bool find_tally_header(Table& table, const std::string& columns) {
  const std::array<Wanted, 2> tiers{
      [](const Header& header) { return header.has(Role::pipe) && header.has(Role::length); },
      [](const Header& header) { return header.has(Role::pipe) && YardColumns(header).any(); }};
  std::vector<ColumnChoice> choices = parse_column_choices(columns, tally_uses);
  if (table.find_header(tiers, choices)) return true;
  // It may call its pipes what the scans do.
  for (const ColumnChoice& choice : parse_column_choices(columns, scan_uses))
    if (choice.use == "pipe" && choice.is_by_name()) {
      choices.push_back(choice);
      return table.find_header(tiers, choices);
    }
  return false;
}

FileLayout layout_of_tally(const Table& table) {
  const Header& header = table.header();
  const YardColumns yard(header);
  FileLayout layout{table.name(), 1, ignored_columns(header)};
  const auto take = [&](std::optional<std::size_t> place, std::string_view use,
                        std::optional<double> scale = {}) {
    if (!place) return;
    layout.columns[*place].use = use;
    if (scale) layout.columns[*place].unit = unit_name(*scale, Role::length);
  };
  take(header.find(Role::pipe), "pipe");
  if (const auto length = header.find(Role::length)) {
    const std::optional<double> scale = header.columns[*length].scale;
    take(length, "length", scale || yard.unit ? scale : 1000);
    if (!scale) take(yard.unit, "the length's unit");
  }
  take(yard.degrees ? yard.degrees : yard.clock, "seam");
  for (const auto& [place, use] :
       {std::pair{yard.rack, "rack"}, {yard.slot, "slot"}, {yard.heat, "heat"}, {yard.status, "status"}})
    take(place, use);
  for (const auto& [size, use] : {std::pair{yard.outside, "od"}, {yard.wall, "wt"}})
    if (size) take(size->place, use, size->scale);
  return layout;
}

void warn_of_feet(Survey& survey, const std::string& name, std::vector<double>& plain_lengths) {
  std::erase_if(survey.warnings,
                [](const std::string& warning) { return warning.find(may_be_feet) != std::string::npos; });
  if (!plain_lengths.empty() && quantile(plain_lengths, 0.5) > doubtful_m)
    survey.warnings.push_back(fmt::format("the usual length of {:g} in {}{}, name the column 'Length (ft)'",
                                          quantile(plain_lengths, 0.5), name, may_be_feet));
}

}  // namespace

bool is_tally(const std::filesystem::path& file, const std::string& encoding) try {
  Table table(file, {encoding});
  return find_tally_header(table, "");
} catch (const InputError& error) {
  return error.option == "sheet";
}

bool apply_tally(Survey& survey, const ScanOptions& options) {
  Table table(options.tally, table_options(options));
  const std::string& name = table.name();
  if (!find_tally_header(table, options.columns))
    throw InputError(fmt::format("{}: a tally needs the columns pipe and length, or seam, rack, slot, heat "
                                 "or status, but {}. Name others as in "
                                 "--columns joint=1,length=2",
                                 name, table.describe_start()),
                     "tally");
  Tally tally = read_tally(table, survey);
  if (std::ranges::none_of(survey.pipes,
                           [&](const SurveyedPipe& pipe) { return tally.places.contains(pipe.name); }))
    throw InputError(
        fmt::format("{} names none of the scanned pipes ({}){}: names must match exactly, leading zeros too",
                    name, listed(names_of(survey.pipes), 3),
                    tally.rows.empty() ? "" : ", only " + listed(names_of(tally.rows), 5)));

  const bool has_status = YardColumns(table.header()).status.has_value();
  for (std::vector<SurveyedPipe>* pipes : {&survey.pipes, &survey.awaited})
    for (SurveyedPipe& pipe : *pipes)
      if (const auto row = tally.places.extract(pipe.name))
        take_row(pipe, tally.rows[row.mapped()], has_status);
  for (SurveyedPipe& row : tally.rows)
    if (tally.places.contains(row.name)) survey.awaited.push_back(std::move(row));

  std::ranges::move(table.notes(), std::back_inserter(survey.notes));
  if (table.header().has(Role::length)) warn_of_feet(survey, name, tally.plain_lengths);
  survey.add_layout(layout_of_tally(table));
  survey.inputs.push_back(
      {.name = name, .sha256 = table.source().sha256(), .stamp = {0, today()}, .is_tally = true});
  note_tally_gaps(survey);
  return !table.sheet().empty() && keyword(table.sheet()) == keyword(printable(options.sheet));
}

void note_tally_gaps(Survey& survey) {
  const auto tally = std::find_if(survey.inputs.rbegin(), survey.inputs.rend(),
                                  [](const Input& input) { return input.is_tally; });
  if (tally == survey.inputs.rend()) return;
  constexpr std::string_view lacks_length = "; a pipe without one counts as ",
                             lacks_scans = " with no scans: ";
  std::erase_if(survey.notes, [&](const std::string& note) {
    return note.find(lacks_length) != std::string::npos || note.find(lacks_scans) != std::string::npos;
  });
  std::vector<std::string> lacking;
  bool has_places = false, is_whole = true;
  for (const SurveyedPipe& pipe : survey.pipes) {
    if (!pipe.length_m) lacking.push_back(pipe.name);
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
  if (!survey.awaited.empty())
    survey.notes.push_back(fmt::format("{} lists {}{}{}", tally->name, counted(survey.awaited.size(), "pipe"),
                                       lacks_scans, listed(names_of(survey.awaited), 5)));
}

}  // namespace pipefit
