#include "io/scan/scan_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/output_file.hpp"

namespace pipefit {
namespace {

std::string names_of(const Header& header) {
  Checksum checksum;
  for (const Column& column : header.columns) checksum.add(column.name + '\n');
  return checksum.finish();
}

}  // namespace

ScanFile::ScanFile(const std::filesystem::path& path, const ScanOptions& options)
    : path_(path),
      options_(options),
      named_(end_named_by(path)),
      table_(path, table_options(options)),
      choices_(parse_column_choices(options.columns, scan_uses)) {}

bool ScanFile::holds_scans(bool if_bare, std::span<const FileLayout> earlier) {
  const auto finds = [&](std::span<const ColumnChoice> choices) {
    return table_.find_header(std::array<Wanted, 2>{has_samples, describes_scans}, choices,
                              if_bare || std::ranges::count(choices, "end", &ColumnChoice::use) > 0);
  };
  for (const FileLayout& layout : choices_.empty() ? earlier : std::span<const FileLayout>()) {
    try {
      const auto choices = parse_column_choices(layout.choices);
      inherits_choices_ =
          !choices.empty() && finds(choices) && names_of(table_.header()) == layout.header_sha256;
      if (inherits_choices_) choices_ = choices;
      if (inherits_choices_) return has_header_ = true;
    } catch (const InputError&) {
      continue;  // It has another header.
    }
  }
  try {
    has_header_ = finds(choices_);
  } catch (const InputError& error) {
    if (error.option != "columns") throw;
    has_header_ = true;
    // A tally or a report in the same folder lacks the chosen columns, and need not have them.
    if (!if_bare && !choices_.empty() && !describes_scans(table_.header())) return false;
    throw InputError(error.what() + advice(), "columns");
  }
  if (has_header_ || choices_.empty()) return has_header_ || (if_bare && holds_bare_columns());
  has_header_ = !table_.header().columns.empty();  // The choices were made in it, and are too few.
  return false;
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
  if (!has_header_ && !table_.find_figures()) return {};
  has_header_ = true;
  return guess_columns(table_, named_.has_value());
}

std::string ScanFile::advice() {
  std::vector<ColumnChoice> choices = probable_columns();
  if (choices.empty()) return "";
  for (const ColumnChoice& given : choices_)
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
void ScanFile::settle_bare_columns(ScanLayout& layout, ScanRows::Entry& entry) {
  if (!entry.scan.fault.empty()) return;
  if (bare_ == Bare::coordinates) {
    if (!forms_ring(entry.scan.points)) refuse_as_unknown();
    return;
  }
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
  const std::string header_at = table_.where();
  const Row first_row = table_.next();  // It may bring the header's units.
  ScanLayout layout;
  try {
    layout = layout_of(table_.header(), options_, named_.has_value());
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
  if (first_row.empty()) throw InputError(header_at + ": there are no scans below the header");

  ScanRows rows(
      table_, layout, named_,
      {.are_deviations = options_.nominal_diameter_mm.has_value(), .keeps_pairs = bare_ == Bare::pair});
  for (Row row = first_row; !row.empty() && !(only_first_end && rows.ends() > 1); row = table_.next()) {
    throw_if_cancelled(stop);
    rows.add(row);
  }
  FileScans file{.notes = table_.notes(), .overruled_units = layout.overruled_units};
  std::vector<ScanRows::Entry> entries = std::move(rows).finish(file.notes);
  if (entries.empty()) throw InputError(header_at + ": there are no scans below the header");
  if (only_first_end) entries.resize(1);
  if (!layout.outside_fault.empty())
    file.notes.push_back(fmt::format("dropped the outside of {}: {}", table_.name(), layout.outside_fault));
  if (layout.may_close) drop_closing_radii(entries, table_.name(), file.notes);
  for (ScanRows::Entry& entry : entries) {
    throw_if_cancelled(stop);
    finish_points(entry, !layout.outside.empty(), options_, file.clouds);
    if (bare_ != Bare::no) settle_bare_columns(layout, entry);
    finish_radii(entry.scan, options_, file);
    file.scans.emplace_back(std::move(entry.name), std::move(entry.scan));
  }
  if (inherits_choices_)
    file.notes.push_back(
        fmt::format("read files with the header of the project's earlier ones as those were, by --columns {}",
                    spelt(choices_)));
  file.layout = {table_.name(), 1, layout.uses(table_.header()), spelt(choices_),
                 choices_.empty() ? "" : names_of(table_.header())};
  file.sheet = table_.sheet();
  file.is_named_by_file = !layout.pipe && !layout.end;
  if (!only_first_end) file.sha256 = table_.source().sha256();
  return file;
}

}  // namespace pipefit
