#include "io/scan/tally_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <unordered_set>

#include "core/limits.hpp"
#include "io/scan/scan_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

// A length outside these is in the wrong unit.
constexpr double shortest_m = 0.05;
constexpr double longest_m = 100;
constexpr std::size_t most_rows = 5 * std::size_t{limits::max_pipes};

// The words of a status column.
constexpr auto bars = std::to_array<std::string_view>(
    {"hold", "held", "quarantin", "reject", "scrap", "donotuse", "notreleased"});
/// Before a bar, as in "Not on hold".
constexpr auto denials =
    std::to_array<std::string_view>({"no", "not", "noton", "notin", "off", "releasedfrom"});
/// After one, as in "Hold lifted".
constexpr auto liftings = std::to_array<std::string_view>({"released", "lifted", "cleared"});
constexpr auto fit_words = std::to_array<std::string_view>(
    {"", "ok", "good", "fit", "pass", "passed", "accept", "accepted", "approved", "release", "released",
     "cleared", "available", "ready", "instock", "received", "delivered"});

enum class PipeStatus { fit, held, unknown };

/// Any mention of a hold or a rejection keeps the pipe out, unless the cell plainly lifts or denies it.
PipeStatus parse_pipe_status(std::string_view cell) {
  const std::string text = keyword(cell);
  bool is_fit = std::ranges::count(fit_words, text) > 0;
  for (const std::string_view bar : bars)
    for (std::size_t at = text.find(bar); at != std::string::npos; at = text.find(bar, at + 1)) {
      std::string_view after = std::string_view(text).substr(at + bar.size());
      if (bar == "quarantin" && after.starts_with('e')) after.remove_prefix(1);
      if (std::ranges::count(denials, text.substr(0, at)) == 0 &&
          std::ranges::none_of(liftings, [&](std::string_view word) { return after.starts_with(word); }))
        return PipeStatus::held;
      is_fit = true;
    }
  return is_fit ? PipeStatus::fit : PipeStatus::unknown;
}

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

/// The cells that are text, and so cannot be at fault.
SurveyedPipe labelled_pipe(TallyFile& tally, const std::string& name, Row row, const YardColumns& yard) {
  const PipeStatus status = parse_pipe_status(text_in(row, yard.status));
  if (status == PipeStatus::unknown) tally.unknown_statuses.insert(quote(text_in(row, yard.status)));
  SurveyedPipe pipe{.name = name,
                    .rack = text_in(row, yard.rack),
                    .slot = text_in(row, yard.slot),
                    .heat = text_in(row, yard.heat),
                    .is_on_hold = status == PipeStatus::held};
  // A rack's name may stand on its first row only, as that of a merged cell does.
  if (pipe.rack.empty() && !pipe.slot.empty() && !tally.rows.empty() && !tally.rows.back().rack.empty()) {
    pipe.rack = tally.rows.back().rack;
    ++tally.racks_from_above;
  }
  return pipe;
}

SurveyedPipe with_figures(SurveyedPipe pipe, Row row, const Header& header, const YardColumns& yard,
                          NumberParser& numbers) {
  pipe.is_tallied = true;
  if (const auto column = header.find(Role::length))
    pipe.length_m = length_m(field(row, *column), length_scale(row, header.columns[*column], yard), numbers);
  if (const auto column = yard.degrees ? yard.degrees : yard.clock)
    pipe.seam_deg = seam_deg(field(row, *column), !yard.degrees);
  pipe.outside_mm = size_mm(row, yard.outside);
  pipe.wall_mm = size_mm(row, yard.wall);
  return pipe;
}

void add_row(TallyFile& tally, SurveyedPipe pipe) {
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

TallyFile read_rows(Table& table, const Survey& survey) {
  std::unordered_set<std::string_view> scanned;
  for (const SurveyedPipe& pipe : survey.pipes) scanned.insert(pipe.name);
  TallyFile tally;
  Row row = table.next();  // It may bring the header's units.
  const YardColumns yard(table.header());
  NumberParser numbers;
  for (; !row.empty(); row = table.next())
    table.located([&] {
      const std::string_view cell = field(row, *table.header().find(Role::pipe));
      if (cell.empty()) return;  // A sum or a remark.
      const std::string name = parse_pipe_name(cell);
      const auto length = table.header().find(Role::length);
      const bool is_plain = length && is_number(field(row, *length));
      if (scanned.contains(name) || is_plain) table.check_width(row);
      if (!scanned.contains(name) && tally.rows.size() >= most_rows) return;
      const SurveyedPipe pipe = labelled_pipe(tally, name, row, yard);
      if (scanned.contains(name)) {
        add_row(tally, with_figures(pipe, row, table.header(), yard, numbers));
        if (is_plain && !length_scale(row, table.header().columns[*length], yard))
          tally.plain_lengths.push_back(*tally.rows[tally.places.at(name)].length_m);
      } else {
        // A row for no scanned pipe may be a sum or a remark, so a fault only leaves that pipe without
        // figures.
        try {
          NumberParser own = numbers;
          table.check_width(row);
          add_row(tally, with_figures(pipe, row, table.header(), yard, own));
        } catch (const InputError&) {
          add_row(tally, pipe);
        }
      }
    });
  return tally;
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

}  // namespace

bool is_tally(const std::filesystem::path& file, const std::string& encoding) try {
  Table table(file, {encoding});
  return find_tally_header(table, "");
} catch (const InputError& error) {
  return error.option == "sheet";
}

TallyFile read_tally(const ScanOptions& options, const Survey& survey) {
  Table table(options.tally, table_options(options));
  const std::string& name = table.name();
  if (!find_tally_header(table, options.columns))
    throw InputError(fmt::format("{}: a tally needs the columns pipe and length, or seam, rack, slot, heat "
                                 "or status, but {}. Name others as in "
                                 "--columns joint=1,length=2",
                                 name, table.describe_start()),
                     "tally");
  TallyFile tally = read_rows(table, survey);
  tally.layout = layout_of_tally(table);
  tally.sheet = table.sheet();
  tally.sha256 = table.source().sha256();
  tally.notes = table.notes();
  return tally;
}

}  // namespace pipefit
