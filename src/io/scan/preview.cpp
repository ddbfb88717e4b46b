#include "io/scan/preview.hpp"

#include <algorithm>
#include <utility>

#include "clean/circle_fit.hpp"
#include "clean/trace_rules.hpp"
#include "io/scan/faces.hpp"
#include "io/scan/readings_file.hpp"
#include "io/scan/scan_file.hpp"
#include "io/scan/tally_file.hpp"
#include "io/scan/zone_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr std::size_t shown_rows = 8;

void take_cells(ScanPreview& preview, Table& table) {
  const std::span columns(table.header().columns);
  if (columns.empty()) return;
  preview.sheet = table.sheet();
  if (preview.uses.empty()) {
    preview.uses = uses_of(table.header());
    for (ColumnUse& column : preview.uses)
      if (columns[column.number - 1].number && columns[column.number - 1].role == Role::radius)
        column.use = "radii";
  }
  std::size_t count = ScanPreview::usual_columns;
  for (const Doubt& doubt : preview.doubts) count = std::max(count, doubt.place + 1);
  for (const Column& column : columns.first(std::min(columns.size(), count)))
    preview.names.push_back(printable(column.name));
  for (const Glimpse::Line* line : table.first_rows(shown_rows)) {
    std::vector<std::string>& cells = preview.rows.emplace_back();
    while (cells.size() < preview.names.size())
      cells.push_back(printable(field(line->cells, cells.size()).substr(0, 40)));
  }
}

void take_first_end(ScanPreview& preview, FileScans file, const ScanOptions& options) {
  preview.uses = std::move(file.layout.columns);
  auto& [name, scan, axial, section] = file.scans.front();
  preview.end = name.pipe + ' ' + End::of(0, name.side).letter();
  // The pipe's other end may yet show where the face is.
  if (section && std::exchange(section->face_matters, false) && !options.clockwise)
    preview.doubts = {face_doubt(std::ranges::find(preview.uses, "z", &ColumnUse::use)->number - 1)};
  Faces faces(options);
  faces.settle(scan, name, section ? &*section : nullptr, nullptr);
  Survey remarks{.notes = std::move(file.notes)};
  faces.note(remarks);
  preview.notes = std::move(remarks.notes);
  std::ranges::move(remarks.warnings, std::back_inserter(preview.notes));
  if (!scan.fault.empty()) throw InputError(scan.fault);
  std::vector<Sample> samples = accepted_trace(scan, true).samples;
  const std::optional<Circle> circle = centre_on_circle(samples);
  if (!circle) throw InputError("the samples form no circle around the scanner: check the columns");
  preview.samples = std::move(samples);
  preview.diameter_mm = 2 * circle->radius;
}

/// Runs `read`, and keeps what it refuses.
void attempt(ScanPreview& preview, const auto& read) try { read(); } catch (const InputError& error) {
  if (!preview.fault.empty()) return;
  preview.fault = error.what();
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) preview.doubts = refusal->doubts;
}

void look_at_scans(ScanPreview& preview, const ScanOptions& options, const std::stop_token& stop) {
  ScanFile scans(preview.file, options);
  preview.sheets = scans.table().sheets();
  attempt(preview, [&] {
    if (!scans.holds_scans(true)) scans.refuse_as_unknown();
    take_first_end(preview, scans.read(stop, true), options);
  });
  if (!preview.fault.empty() && preview.doubts.empty())
    preview.probable_columns = spelt(scans.probable_columns());
  take_cells(preview, scans.table());
}

void look_at_table(ScanPreview& preview, ScanOptions options, const Survey& survey) {
  const TableKind kind = preview.kind;
  options.tally = preview.file;
  options.sheet_is_shared = true;
  attempt(preview, [&] {
    if (kind == TableKind::tally) read_tally(options, survey);
    if (kind == TableKind::readings) read_readings(preview.file, options);
    if (kind == TableKind::zones) read_zones(preview.file, options);
  });
  Table table(preview.file, kind, table_options(options));
  preview.sheets = table.sheets();
  if ((kind == TableKind::tally      ? find_tally_header(table, options.columns, survey.layouts)
       : kind == TableKind::readings ? find_readings_header(table)
                                     : find_zones_header(table)) ||
      table.find_figures())
    take_cells(preview, table);
}

}  // namespace

ScanPreview preview_file(const std::filesystem::path& file, const ScanOptions& options,
                         const std::stop_token& stop, TableKind kind, const Survey& survey) {
  ScanPreview preview{file, kind};
  attempt(preview, [&] {
    kind == TableKind::scans ? look_at_scans(preview, options, stop)
                             : look_at_table(preview, options, survey);
  });
  return preview;
}

}  // namespace pipefit
