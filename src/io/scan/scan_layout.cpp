#include "io/scan/scan_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/limits.hpp"
#include "io/table/cells.hpp"
#include "io/table/text_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// The columns r0, r1, ... in order. They may count from 1, or be named by their angles: r0, r10, ... r350.
std::vector<std::size_t> numbered_radii(const Header& header) {
  std::vector<std::pair<std::uint64_t, std::size_t>> numbered;
  for (std::size_t i = 0; i < header.columns.size(); ++i)
    if (const Column& column = header.columns[i]; column.role == Role::radius && column.number)
      numbered.emplace_back(*column.number, i);
  if (numbered.size() > limits::max_samples_per_end)
    throw LimitError(fmt::format("the header has {} radii, and the limit is {} samples an end",
                                 numbered.size(), limits::max_samples_per_end));
  std::ranges::sort(numbered);
  const bool by_angle =
      numbered.size() > 1 && numbered[0].first == 0 && numbered[1].first * numbered.size() == 360;
  std::uint64_t expected = !numbered.empty() && numbered[0].first == 1 ? 1 : 0;
  std::vector<std::size_t> columns;
  for (const auto& [number, column] : numbered) {
    if (number != expected)
      throw InputError(fmt::format("the column r{} is {}: the radii must be numbered without a break",
                                   std::min(number, expected), number < expected ? "repeated" : "missing"));
    columns.push_back(column);
    expected += by_angle ? numbered[1].first : 1;
  }
  return columns;
}

std::pair<Scan::Form, std::vector<std::size_t>> sample_columns(const Header& header) {
  const auto angle = header.find(Role::angle);
  if (const auto radius = header.find(Role::radius); angle && radius)
    return {Scan::Form::polar, {*angle, *radius}};
  if (auto radii = numbered_radii(header); radii.size() > 1) return {Scan::Form::even, std::move(radii)};
  const auto x = header.find(Role::x);
  if (const auto y = header.find(Role::y); x && y) return {Scan::Form::cartesian, {*x, *y}};
  if (header.has(Role::diameter) && !header.has(Role::radius))
    throw InputError(
        "the file gives diameters, which hide odd lobes and so cannot give hi-lo: export radii, or "
        "x and y");
  std::vector<std::string> names;
  names.reserve(header.columns.size());
  for (const Column& column : header.columns) names.push_back(quote(column.name));
  throw InputError(
      fmt::format("the columns {} hold no samples: they need r0,r1,... or angle_deg,radius_mm or "
                  "x_mm,y_mm",
                  listed(names, 6)));
}

double mm_in(Unit unit) {
  return *unit_scale(name_of(unit), Role::radius);
}

}  // namespace

std::optional<EndName> end_named_by(const std::filesystem::path& path) {
  const std::string stem = printable(path.stem().string());
  const std::size_t cut = stem.find_last_of("_-. ");
  if (cut == std::string::npos) return std::nullopt;
  const auto side = parse_side(stem.substr(cut + 1));
  const std::size_t last = stem.find_last_not_of("_-. ", cut);
  if (!side || last == std::string::npos) return std::nullopt;
  return EndName{parse_pipe_name(stem.substr(0, last + 1)), *side};
}

bool describes_scans(const Header& header) {
  return (header.has(Role::pipe) && header.has(Role::end)) || (header.has(Role::x) && header.has(Role::y)) ||
         (header.has(Role::angle) && (header.has(Role::radius) || header.has(Role::diameter))) ||
         std::ranges::count_if(header.columns, [](const Column& column) {
           return column.number.has_value();
         }) >= limits::min_points;
}

ScanLayout layout_of(const Header& header, const ScanOptions& options) {
  const auto [form, columns] = sample_columns(header);
  ScanLayout layout{form, header.find(Role::pipe), header.find(Role::end)};
  // A unit on one length column, as in "x (in),y", holds for those without.
  std::optional<double> named;
  for (const std::size_t i : columns)
    if (!named && header.columns[i].role != Role::angle) named = header.columns[i].scale;
  for (const std::size_t i : columns) {
    const Column& column = header.columns[i];
    const bool length = column.role != Role::angle;
    const double own = column.scale.value_or(length ? named.value_or(mm_in(options.default_unit)) : 1);
    const double scale = length && options.units ? mm_in(*options.units) : own;
    layout.overruled_units |= named && own != scale;
    layout.values.push_back({i, scale});
  }
  return layout;
}

}  // namespace pipefit
