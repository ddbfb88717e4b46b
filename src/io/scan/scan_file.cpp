#include "io/scan/scan_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/output_file.hpp"
#include "io/scan/faces.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

const std::array<Wanted, 2>& scan_headers() {
  static const std::array<Wanted, 2> tiers{has_samples, describes_scans};
  return tiers;
}

}  // namespace

ScanFile::ScanFile(const std::filesystem::path& path, const ScanOptions& options)
    : path_(path),
      options_(options),
      named_(end_named_by(path)),
      table_(path, TableKind::scans, table_options(options)) {}

ScanFile::ScanFile(const ScanFile& workbook, const std::string& sheet, EndName named)
    : path_(workbook.path_),
      options_(workbook.options_),
      named_(std::move(named)),
      table_(workbook.table_, sheet),
      is_sheet_(true) {}

bool ScanFile::holds_scans(bool if_bare, std::span<const FileLayout> earlier) {
  if (!is_sheet_ && holds_a_sheet_for_each_end(earlier)) return true;
  inherits_choices_ = std::ranges::any_of(earlier, [&](const FileLayout& layout) {
    return table_.find_header_like(scan_headers(), layout.choices, layout.header_sha256);
  });
  if (inherits_choices_) return has_header_ = true;
  const std::vector<ColumnChoice>& choices = table_.choices();
  const bool has_chosen = std::ranges::any_of(
      choices, [](const ColumnChoice& choice) { return std::ranges::count(shared_uses, choice.use) == 0; });
  try {
    has_header_ = table_.find_header(scan_headers(),
                                     if_bare || std::ranges::count(choices, "end", &ColumnChoice::use) > 0);
  } catch (const InputError& error) {
    if (error.option != "columns") throw;
    has_header_ = true;
    // A tally or a report in the same folder lacks the chosen columns, and need not have them.
    if (!if_bare && has_chosen && !describes_scans(table_.header())) return false;
    throw InputError(error.what() + advice(), "columns");
  }
  if (has_header_ || !has_chosen) return has_header_ || (if_bare && holds_bare_columns());
  has_header_ = !table_.header().columns.empty();  // The choices were made in it, and are too few.
  return false;
}

/// A sheet is named as a file of one end would be, or by the end alone in a workbook that is named after the
/// pipe.
bool ScanFile::holds_a_sheet_for_each_end(std::span<const FileLayout> earlier) {
  for (const std::string& sheet : table_.sheets()) {
    if (!options_.sheet.empty() && !options_.sheet_is_shared && sheet != options_.sheet) continue;
    const auto named = end_named_by((parse_side(sheet) ? path_.stem().string() + '_' : "") + sheet + ".xlsx");
    // "Lot 2" may have many ends, and "Run 2" be of the end that the workbook is named after.
    const bool is_plain = mentions(sheet, "n s north south");
    if (!named || (named_ && !is_plain) || mentions(named->pipe, "sheet tabelle feuil hoja arkusz")) continue;
    ScanFile& part = sheets_.emplace_back(*this, sheet, *named);
    if (!part.holds_scans(true, earlier) || (part.table_.header().has(Role::end) && !is_plain))
      sheets_.pop_back();
  }
  if (named_ && sheets_.size() == 1) sheets_.clear();
  return names_its_ends_ = !sheets_.empty();
}

FileScans ScanFile::read_sheets(const std::stop_token& stop, bool only_first_end) {
  FileScans file = sheets_.front().read(stop, only_first_end);
  if (only_first_end) return file;
  std::vector<std::string> others = table_.sheets();
  for (ScanFile& sheet : sheets_) {
    std::erase(others, sheet.table_.sheet());
    if (&sheet == &sheets_.front()) continue;
    FileScans more = sheet.read(stop);
    std::ranges::move(more.scans, std::back_inserter(file.scans));
    std::ranges::move(more.notes, std::back_inserter(file.notes));
    file.deviating_ends += more.deviating_ends;
  }
  if (!others.empty())
    file.notes.push_back(
        fmt::format("passed over the sheets of {} that are no end's: {}", table_.name(), listed(others, 10)));
  return file;
}

bool ScanFile::holds_bare_columns() {
  if (!table_.find_figures()) return false;
  const std::vector<Column>& columns = table_.header().columns;
  const auto rows = table_.first_rows(3);
  // As many words as there are columns are their names, and any other number of them is a title.
  if (rows.empty() || (columns.size() == rows.back()->width() && !columns.back().name.empty())) return false;
  const std::string extension = extension_of(path_);
  const bool is_pair = columns.size() == 2;
  const std::vector<ColumnChoice> choices =
      is_pair ? std::vector<ColumnChoice>{{"x", "1"}, {"y", "2"}}
              : bare_coordinates(table_, extension == ".xyz" || extension == ".pts");
  if (choices.empty()) return false;
  table_.name_columns(choices);
  bare_ = is_pair ? Bare::pair : Bare::coordinates;
  return true;
}

std::vector<ColumnChoice> ScanFile::probable_columns() {
  if (!sheets_.empty()) return sheets_.front().probable_columns();
  if (!has_header_ && !table_.find_figures()) return {};
  has_header_ = true;
  return guess_columns(table_, named_.has_value());
}

std::string ScanFile::advice() {
  std::vector<ColumnChoice> choices = probable_columns();
  if (choices.empty()) return "";
  for (const ColumnChoice& given : table_.choices())
    if (table_.header().place_of(given) && std::ranges::count(choices, given.use, &ColumnChoice::use) == 0)
      choices.push_back(given);
  return fmt::format(". Probably --columns {} would serve", spelt(choices));
}

void ScanFile::refuse_as_unknown() {
  const bool has_several_sheets = table_.sheets().size() > 1 && options_.sheet.empty();
  const std::string probably = has_several_sheets ? "" : advice();
  const bool has_names =
      has_header_ &&
      std::ranges::any_of(table_.header().columns, [](const Column& column) { return !column.name.empty(); });
  throw InputError(
      fmt::format("{}: no scans found: {}{}. Without --columns, the header must be pipe,end,r0,r1,... or "
                  "pipe,end,angle_deg,radius_mm or pipe,end,x_mm,y_mm, or the last two of these columns in a "
                  "file named like "
                  "P0001_N.csv",
                  table_.name(),
                  has_names ? "its columns are " + table_.header().spelt() : table_.describe_start(),
                  probably),
      has_several_sheets ? "sheet"
      : has_header_      ? "columns"
                         : "");
}

/// Two bare columns are an angle and a radius, unless they form a ring, which no such sweep can.
void ScanFile::settle_bare_pair(ScanLayout& layout, ScanRows::Entry& entry) {
  if (!entry.scan.fault.empty()) return;
  const double scale = layout.values[1].scale;
  std::vector<Point>& points = entry.scan.points;
  if (forms_ring(points)) {
    for (Point& point : points)
      point = {point.x * scale, point.x == 0 && point.y == 0 ? NAN : point.y * scale};
    return;
  }
  layout.form = ScanLayout::Form::polar;
  layout.values[0].scale = 1;
  entry.scan.form = Scan::Form::polar;
  for (const auto& [angle, radius] : std::exchange(points, {})) {
    entry.scan.angles.push_back(static_cast<float>(angle));
    entry.scan.radii.push_back(static_cast<float>(radius * scale));
  }
}

FileScans ScanFile::read(const std::stop_token& stop, bool only_first_end) {
  if (!sheets_.empty()) return read_sheets(stop, only_first_end);
  const std::string header_at = table_.where();
  ScanLayout layout;
  try {
    layout = layout_of(table_, options_, named_.has_value());
    names_its_ends_ = layout.pipe && layout.end;
    if (!names_its_ends_ && !named_)
      throw InputError(
          "nothing says which end this is: add columns pipe and end, or name the file like P0001_N.csv",
          "columns");
  } catch (InputError& error) {
    if (error.option == "columns")
      error =
          InputError(fmt::format("{}. Its columns are {}{}", error.what(), table_.header().spelt(), advice()),
                     "columns");
    error.locate(header_at);
    throw;
  }
  if (bare_ == Bare::no) refuse_doubtful_columns(table_, layout);
  if (!options_.clockwise && options_.default_clockwise.value_or(Clockwise::none) == Clockwise::none)
    refuse_stated_direction(table_, layout);

  ScanRows rows(table_, layout, named_, options_, bare_ == Bare::pair);
  for (Row row = table_.next(); !row.empty() && !(only_first_end && rows.ends() > 1); row = table_.next()) {
    throw_if_cancelled(stop);
    rows.add(row);
  }
  layout.has_unit |= rows.has_seen_unit() || options_.nominal_diameter_mm;
  FileScans file{.notes = table_.notes(), .overruled_units = layout.overruled_units};
  std::vector<ScanRows::Entry>& entries = file.scans = std::move(rows).finish(file.notes);
  if (entries.empty()) throw InputError(header_at + ": there are no scans below the header");
  if (only_first_end) entries.resize(1);
  if (!layout.outside_fault.empty())
    file.notes.push_back(fmt::format("dropped the outside of {}: {}", table_.name(), layout.outside_fault));
  for (ScanRows::Entry& entry : entries) {
    throw_if_cancelled(stop);
    if (bare_ == Bare::pair) settle_bare_pair(layout, entry);
    refuse_sample_numbers(table_, layout, entry.scan);
    if (table_.header().columns[layout.values[0].column].counts_samples) count_samples(entry.scan);
    finish_radii(entry.scan, options_, file);
    take_section(entry, layout, options_);
    if (bare_ == Bare::coordinates && !entry.scan.points.empty() && !forms_ring(entry.scan.points))
      refuse_as_unknown();
  }
  if (layout.may_close) drop_closing_radii(entries, table_.name(), file.notes);
  if (!options_.as_measured) refuse_arcs(table_, layout, entries);
  if (!layout.has_unit) refuse_implausible_bores(table_, layout, entries);
  if (inherits_choices_)
    file.notes.push_back(
        fmt::format("read files with the header of the project's earlier ones as those were, by --columns {}",
                    spelt(table_.choices())));
  file.layout = {table_.name(), 1, layout.uses(table_.header()), spelt(table_.choices()),
                 table_.choices().empty() ? "" : table_.header().sha256()};
  file.sheet = table_.sheet();
  file.is_named_by_file = !layout.pipe && !layout.end;
  if (!only_first_end) file.sha256 = table_.source().sha256();
  return file;
}

}  // namespace pipefit
