#include "io/scan/tally_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <set>
#include <unordered_set>

#include "clean/trace.hpp"
#include "core/limits.hpp"
#include "io/scan/scan_file.hpp"
#include "io/table/doubts.hpp"
#include "io/table/lengths.hpp"
#include "io/table/status.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// The longest is over a double joint, and as long as a short single one is in feet.
constexpr Plausible joint_length{metre_mm, 50, 26'000, "length tally"};
constexpr Plausible outside_diameter{1, 50, 5000, "od diameter"},
    wall_thickness{1, 2, 100, "wall wt thickness"};
/// Even if its unit is stated.
constexpr double longest_m = 100;
constexpr std::size_t most_rows = 5 * std::size_t{limits::max_pipes};

/// Feet may have their inches in the next column.
void join_feet_and_inches(Header& header, const Lines& lines) {
  for (std::size_t place = 1; place < header.columns.size(); ++place) {
    Column &feet = header.columns[place - 1], &inches = header.columns[place];
    if (feet.role != Role::length || feet.scale != foot_mm) continue;
    const bool is_in_inches = inches.scale == inch_mm
                                  ? inches.role == Role::length || mentions(inches.name, "length len")
                                  : unit_scale(inches.name, Measure::length) == inch_mm;
    if (const ColumnCells cells(lines, place);
        is_in_inches && (cells.finite.empty() || cells.median() < 12)) {
      inches.role = Role::inches;
      inches.scale = inch_mm;
    }
  }
}

/// Seams are spread round the turn, so small figures alone are in some larger unit.
void refuse_small_seams(const Table& table, const Lines& lines) {
  const Header& header = table.header();
  const auto place = header.find(Role::seam);
  if (!place || header.columns[*place].scale) return;
  std::vector<double> figures = ColumnCells(lines, *place).finite;
  std::erase(figures, 0);
  if (figures.size() < 2 || std::ranges::max(figures) > 12 || std::ranges::min(figures) < 0) return;
  Doubt doubt{*place, fmt::format("has no unit, and no figure over {:g}", std::ranges::max(figures))};
  for (const auto& [unit, deed, most] : {std::tuple{"days", "read a spreadsheet's times", 1.0},
                                         {"clock", "read hours of the clock", 12.0},
                                         {"rad", "read radians", 6.3},
                                         {"deg", "read degrees", 12.0}})
    if (std::ranges::max(figures) <= most)
      doubt.remedies.push_back({deed, "columns", spelt(std::array{header.choice_of("seam", *place, unit)})});
  table.refuse({doubt});
}

bool speaks_of_holds(std::string_view text) {
  return mentions(text, "quarantin reject scrap scrapped") ||
         keyword(text).find("onhold") != std::string::npos;
}

[[noreturn]] void refuse_hold_in(std::string_view words) {
  throw InputError(fmt::format("{} may hold pipes, which only a column of statuses can: write Hold in one "
                               "for each such pipe, or give "
                               "--columns status=none if none is held",
                               quote(words)),
                   "tally");
}

class TallyRows {
 public:
  TallyRows(Table& table, const ScanOptions& options, const Survey& survey)
      : table_(table),
        header_(table.header()),
        options_(options),
        length_(table, Role::length, joint_length, true),
        inches_(table, Role::inches, {}),
        outside_(table, Role::od, outside_diameter),
        wall_(table, Role::wall, wall_thickness) {
    for (const SurveyedPipe& pipe : survey.pipes) scanned_.insert(pipe.name);
  }

  TallyFile read() && {
    for (Row row = table_.next(); !row.empty(); row = table_.next()) table_.located([&] { add(row); });
    std::vector<Doubt> doubts;
    doubts.reserve(unknown_.size());
    for (const auto& [place, word] : unknown_)
      doubts.push_back({place,
                        fmt::format("has {}, which is not a known status", quote(word)),
                        {{"use such pipes", "status-ok", word}, {"hold them", "status-hold", word}},
                        true});
    if (!doubts.empty()) table_.refuse(std::move(doubts), false);
    for (const auto& [role, lengths] :
         {std::pair{Role::length, &length_}, {Role::od, &outside_}, {Role::wall, &wall_}})
      if (const auto place = header_.find(role); place && !(role == Role::length && table_.unit_column()))
        table_.header().columns[*place].scale = lengths->scale();
    return std::move(tally_);
  }

 private:
  Status status_at(Row row, std::size_t place) const {
    const std::string cell = text_in(row, place);
    const auto is_it = [&](const std::string& word) { return are_one_status(word, cell); };
    if (std::ranges::any_of(options_.status_hold, is_it)) return Status::held;
    return std::ranges::any_of(options_.status_ok, is_it) ? Status::fit
                                                          : status_of(cell, header_.columns[place].name);
  }

  void add(Row row) {
    const std::string_view cell = field(row, *header_.find(Role::pipe));
    const std::vector<std::size_t> statuses = header_.claimants(Role::status);
    if (cell.empty()) {  // A sum or a remark.
      if (std::ranges::any_of(statuses, [&](std::size_t place) { return plainly_holds(field(row, place)); }))
        throw InputError("the row has a hold, and names no pipe: write the pipe's name in it");
      return;
    }
    SurveyedPipe pipe{.name = parse_pipe_name(cell),
                      .rack = text_in(row, header_.find(Role::rack)),
                      .slot = text_in(row, header_.find(Role::slot)),
                      .heat = text_in(row, header_.find(Role::heat))};
    const bool is_scanned = scanned_.contains(pipe.name);
    const bool is_plain = is_scanned || is_number(text_in(row, header_.find(Role::length)));
    if (is_plain) table_.check_width(row);
    if (!is_scanned && speaks_of_holds(pipe.name)) heading_ = pipe.name;
    if (!table_.is_declined(Role::status) && !heading_.empty() &&
        (is_scanned ? text_in(row, header_.find(Role::status)).empty() : is_plain))
      refuse_hold_in(heading_);
    pipe.is_on_hold = speaks_of_holds(pipe.rack + ' ' + pipe.slot + ' ' + pipe.heat);
    if (!is_scanned && tally_.rows.size() >= most_rows) return;
    for (const std::size_t place : statuses) {
      const Status status = status_at(row, place);
      pipe.is_on_hold |= status != Status::fit;
      if (status == Status::unknown && is_plain) unknown_.emplace(place, text_in(row, place));
    }
    // A rack's name may stand on its first row only.
    if (pipe.rack.empty() && !pipe.slot.empty() && !tally_.rows.empty() && !tally_.rows.back().rack.empty()) {
      pipe.rack = tally_.rows.back().rack;
      ++tally_.racks_from_above;
    }
    try {
      NumberParser own = numbers_;
      table_.check_width(row);
      keep(with_figures(pipe, row, is_scanned ? numbers_ : own));
    } catch (const InputError&) {
      if (is_scanned) throw;
      keep(pipe);  // It may be a sum or a remark, so a fault only leaves it without figures.
    }
  }

  SurveyedPipe with_figures(SurveyedPipe pipe, Row row, NumberParser& numbers) const {
    pipe.is_tallied = true;
    if (const auto mm = length_.mm(row, numbers)) {
      pipe.length_m = (*mm + inches_.mm(row, numbers).value_or(0)) / metre_mm;
      if (*mm < joint_length.least_mm || pipe.length_m > longest_m)
        throw InputError(fmt::format(
            "the length {} comes to {:g} m, which is not between {} and {} m: correct its unit, and use no "
            "thousands separator",
            quote(row[length_.places()[0]]), *pipe.length_m, joint_length.least_mm / metre_mm, longest_m));
    }
    // NaN for what is no angle: tallies also use such a column for the kind of seam. The South end sees it
    // mirrored.
    if (const auto place = header_.find(Role::seam))
      if (const auto angle = angle_in(field(row, *place), header_.columns[*place].scale);
          !angle || !std::isnan(*angle))
        pipe.seam_deg = mentions(header_.columns[*place].name, "south") ? wrapped(-angle.value_or(NAN))
                                                                        : angle.value_or(NAN);
    // A size may be a schedule's name, and nothing that needs one goes on without it.
    for (const auto& [size, lengths] : {std::pair{&pipe.outside_mm, &outside_}, {&pipe.wall_mm, &wall_}}) {
      NumberParser own;
      const std::string_view text = lengths->places().empty() ? "" : field(row, lengths->places()[0]);
      if (with_own_unit(text, Measure::length, own).value_or(figure_or_fraction(text, own).value_or(0)) > 0)
        *size = lengths->mm(row, own);
    }
    return pipe;
  }

  void keep(SurveyedPipe pipe) {
    const auto [place, added] = tally_.places.try_emplace(pipe.name, tally_.rows.size());
    if (added) return tally_.rows.push_back(std::move(pipe));
    SurveyedPipe& known = tally_.rows[place->second];
    if (known.length_m && pipe.length_m && known.length_m != pipe.length_m)
      throw InputError(fmt::format("{} is {:g} m here and {:g} m above: keep one", pipe.name, *pipe.length_m,
                                   *known.length_m));
    if (!pipe.length_m) pipe.length_m = known.length_m;
    if (known.seam_deg != pipe.seam_deg) pipe.seam_deg = NAN;  // Which is right?
    pipe.is_on_hold |= known.is_on_hold;
    known = std::move(pipe);
  }

  Table& table_;
  const Header& header_;
  const ScanOptions& options_;
  Lengths length_, inches_, outside_, wall_;
  std::unordered_set<std::string_view> scanned_;
  NumberParser numbers_;
  std::string heading_;  ///< The last name that speaks of holds, and so is a heading or a remark.
  std::set<std::pair<std::size_t, std::string>> unknown_;  ///< Statuses, by their column.
  TallyFile tally_;
};

}  // namespace

bool find_tally_header(Table& table, const std::string& columns, std::span<const FileLayout> earlier) {
  const std::array<Wanted, 2> tiers{
      [](const Header& header) { return header.has(Role::pipe) && header.has(Role::length); },
      [](const Header& header) {
        return header.has(Role::pipe) && std::ranges::any_of(header.columns, [](const Column& column) {
                 return column.role == Role::other ? mentions(column.name, "status disposition length seam")
                                                   : column.role != Role::pipe && column.role != Role::unit;
               });
      }};
  if (std::ranges::any_of(earlier,
                          [&](const FileLayout& layout) {
                            return table.find_header_like(tiers, layout.choices, layout.header_sha256);
                          }) ||
      table.find_header(tiers))
    return true;
  // It may call its pipes what the scans do.
  for (const ColumnChoice& choice : parse_column_choices(columns))
    if (choice.use == "pipe" && choice.is_by_name()) {
      table.choices().push_back({"joint", choice.column});
      return table.find_header(tiers);
    }
  return false;
}

bool is_tally(const std::filesystem::path& file, const std::string& encoding) try {
  Table table(file, TableKind::tally, {encoding});
  return find_tally_header(table, "");
} catch (const InputError& error) {
  return error.option == "sheet";
}

TallyFile read_tally(const ScanOptions& options, const Survey& survey) {
  Table table(options.tally, TableKind::tally, table_options(options));
  const std::string& name = table.name();
  if (!find_tally_header(table, options.columns, survey.layouts))
    throw InputError(fmt::format("{}: a tally needs the columns pipe and length, or seam, rack, slot, heat "
                                 "or status, but {}. Name others as in --columns joint=1,length=2",
                                 name, table.describe_start()),
                     "tally");
  const Lines lines = table.first_rows(most_rows);
  join_feet_and_inches(table.header(), lines);
  refuse_doubtful_columns(table, lines, likeness_in_tally);
  refuse_small_seams(table, lines);
  if (!table.is_declined(Role::status) && !table.header().has(Role::status))
    for (const std::vector<std::string>& texts : {table.titles(), table.sheets()})
      for (const std::string& text : texts)
        if (speaks_of_holds(text) && text.find_first_of("0123456789") == std::string::npos)
          table.located([&] { refuse_hold_in(text); });
  TallyFile tally = TallyRows(table, options, survey).read();
  tally.layout = {name, 1, uses_of(table.header()), spelt(table.choices()),
                  table.choices().empty() ? "" : table.header().sha256()};
  for (ColumnUse& column : tally.layout.columns)
    column.use = column.use == "joint" ? "pipe" : column.use == "unit" ? "the length's unit" : column.use;
  tally.sheet = table.sheet();
  tally.sha256 = table.source().sha256();
  tally.notes = table.notes();
  return tally;
}

}  // namespace pipefit
