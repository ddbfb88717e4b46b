#include "io/scan/preview.hpp"

#include <algorithm>

#include "clean/circle_fit.hpp"
#include "clean/trace_rules.hpp"
#include "io/scan/scan_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr std::size_t shown_columns = 40;
constexpr std::size_t shown_rows = 8;

void take_cells(ScanPreview& preview, Table& table) {
  const std::span columns(table.header().columns);
  if (columns.empty()) return;
  preview.sheet = table.sheet();
  for (const Column& column : columns.first(std::min(columns.size(), shown_columns)))
    preview.names.push_back(printable(column.name));
  for (const Glimpse::Line* line : table.first_rows(shown_rows)) {
    std::vector<std::string>& cells = preview.rows.emplace_back();
    while (cells.size() < preview.names.size())
      cells.push_back(printable(field(line->cells, cells.size()).substr(0, 40)));
  }
}

/// Those that the header makes plain, when the rest are not understood.
std::vector<ColumnUse> uses_so_far(const Header& header) {
  std::vector<ColumnUse> uses;
  for (const std::string_view use : scan_uses)
    if (const auto places = header.claimants(role_of_use(use)); places.size() == 1)
      uses.push_back({static_cast<std::uint32_t>(places[0] + 1), printable(header.columns[places[0]].name),
                      std::string(use)});
  return uses;
}

void take_first_end(ScanPreview& preview, FileScans file, const ScanOptions& options) {
  preview.uses = std::move(file.layout.columns);
  Survey remarks{.notes = std::move(file.notes)};
  note_clouds(file.clouds, options, remarks);
  preview.notes = std::move(remarks.notes);
  std::ranges::move(remarks.warnings, std::back_inserter(preview.notes));
  auto& [name, scan] = file.scans.front();
  preview.end = name.pipe + ' ' + End::of(0, name.side).letter();
  if (!scan.fault.empty()) throw InputError(scan.fault);
  if (options.is_clockwise(name.side)) scan.mirror();
  std::vector<Sample> samples = accepted_trace(scan, true).samples;
  const std::optional<Circle> circle = centre_on_circle(samples);
  if (!circle) throw InputError("the samples form no circle around the scanner: check the columns");
  preview.samples = std::move(samples);
  preview.diameter_mm = 2 * circle->radius;
}

}  // namespace

ScanPreview preview_file(const std::filesystem::path& file, const ScanOptions& options,
                         const std::stop_token& stop) {
  ScanPreview preview{file};
  std::optional<ScanFile> scans;
  try {
    scans.emplace(file, options);
    preview.sheets = scans->table().sheets();
    if (!scans->holds_scans(true)) scans->refuse_as_unknown();
    take_first_end(preview, scans->read(stop, true), options);
  } catch (const InputError& error) {
    preview.fault = error.what();
  }
  if (!scans) return preview;
  try {
    if (!preview.fault.empty()) preview.probable_columns = spelt(scans->probable_columns());
    take_cells(preview, scans->table());
    if (preview.uses.empty()) preview.uses = uses_so_far(scans->table().header());
  } catch (const InputError&) {
    preview.rows.clear();  // The fault above says why.
  }
  return preview;
}

}  // namespace pipefit
