#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "clean/cloud_axis.hpp"
#include "clean/trace.hpp"
#include "core/limits.hpp"
#include "io/scan/scan_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Of the nominal radius.
constexpr double widest_deviation = 0.25;

/// Whole radii pass too, so that deliveries of both kinds can be read together. Says which these were.
bool add_nominal(Scan& scan, double nominal_radius) {
  std::vector<double> sizes;
  for (const float value : scan.radii)
    if (!std::isnan(value)) sizes.push_back(std::abs(value));
  const double usual = sizes.empty() ? 0 : quantile(sizes, 0.75);
  if (usual < widest_deviation * nominal_radius) {
    for (float& value : scan.radii) value = static_cast<float>(nominal_radius + value);
    return true;
  }
  if (std::abs(usual / nominal_radius - 1) > widest_deviation ||
      std::ranges::any_of(scan.radii, [](float value) { return value < 0; }))
    throw InputError(
        fmt::format("values of about {:.4g} mm are neither deviations nor radii for --nominal-diameter {:g}: "
                    "check it, and the unit",
                    usual, 2 * nominal_radius));
  return false;
}

/// A code for "no reading" lies far from the bore, and recurs exactly or is as large as its field allows.
void drop_codes(std::vector<float>& radii) {
  if (const auto [least, most] = std::ranges::minmax(radii); least > 0.8 * most) return;
  std::vector<double> sorted;
  std::ranges::copy_if(radii, std::back_inserter(sorted),
                       [](float radius) { return radius != 0 && !std::isnan(radius); });
  std::ranges::sort(sorted);
  const double usual = sorted.empty() ? 0 : sorted[sorted.size() / 2];
  // Deviations have no bore to lie far from.
  if (!(usual > 0) || sorted[sorted.size() / 4] < 0.7 * usual) return;
  for (float& radius : radii)
    if (std::abs(radius / usual - 1) > 0.3 &&
        (std::ranges::equal_range(sorted, radius).size() > 1 || radius == -1 || std::abs(radius) >= 999))
      radius = NAN;
}

}  // namespace

void drop_closing_radii(std::span<ScanRows::Entry> entries, const std::string& file,
                        std::vector<std::string>& notes) {
  const bool closes = std::ranges::all_of(entries, [](const ScanRows::Entry& entry) {
    const std::vector<float>& radii = entry.scan.radii;
    return entry.scan.form != Scan::Form::even || radii.empty() ||
           !(std::abs(radii.front() - radii.back()) > 0);
  });
  notes.push_back(fmt::format(closes ? fmt::runtime("dropped the column r360 of {}, which repeats r0")
                                     : fmt::runtime("r360 does not repeat r0 in {}, so its radii were taken "
                                                    "for 361 even steps; if r360 closes the turn, remove it"),
                              file));
  for (ScanRows::Entry& entry : entries)
    for (std::vector<float>* values : {&entry.scan.radii, &entry.scan.outside})
      if (closes && !values->empty() && entry.scan.form == Scan::Form::even) values->pop_back();
}

void count_samples(Scan& scan) {
  if (scan.angles.empty()) return;
  const auto [first, last] = std::ranges::minmax(scan.angles);
  if (last - first + 1 > 1.2F * static_cast<float>(scan.size()) ||
      std::ranges::any_of(scan.angles, [](float number) { return number != std::round(number); }))
    return spoil(
        scan,
        scan.source + ": its angles do not count the samples: name their unit, as in --columns angle=1:deg");
  for (float& angle : scan.angles) angle = (angle - first) * 360 / (last - first + 1);
}

double rough_bore_mm(const Scan& scan) {
  std::vector<double> radii;
  std::vector<Point> points;
  for (std::size_t k = 0; k < scan.size(); k += scan.size() / 64 + 1) {
    if (!scan.radii.empty() && !std::isnan(scan.radii[k])) radii.push_back(scan.radii[k]);
    if (!scan.points.empty() && !std::isnan(scan.points[k].x + scan.points[k].y))
      points.push_back(scan.points[k]);
  }
  return 2 * (!radii.empty()                        ? quantile(radii, 0.5)
              : points.size() >= limits::min_points ? rough_circle(points).radius
                                                    : NAN);
}

void refuse_arcs(const Table& table, const ScanLayout& layout, std::span<const ScanRows::Entry> entries) {
  const Column& last = table.header().columns[layout.values.back().column];
  if (layout.form != ScanLayout::Form::radii || !layout.angles.empty() || last.role != Role::other ||
      layout.values.size() >= 360 || last.number > layout.values.size())
    return;
  std::size_t open = 0;
  for (const ScanRows::Entry& entry : entries) {
    const std::vector<float>& radii = entry.scan.radii;
    float steepest = 0.05F;
    for (std::size_t k = 1; k < radii.size(); ++k)
      steepest = std::max(steepest, std::abs(radii[k] - radii[k - 1]));
    open += !radii.empty() && std::abs(radii.back() - radii.front()) > 2 * steepest ? 1 : 0;
  }
  if (2 * open >= entries.size())
    throw InputError(fmt::format(
        "{}: the ends do not close, so the columns up to {} are probably degrees, and leave a gap of {}°: "
        "scan the whole turn, or name them r0, r1, ... if they count its samples",
        table.name(), last.name, 361 - layout.values.size()));
}

void finish_radii(Scan& scan, const ScanOptions& options, FileScans& file) try {
  if (options.nominal_diameter_mm && !scan.radii.empty() &&
      add_nominal(scan, *options.nominal_diameter_mm / 2))
    ++file.deviating_ends;
  const auto is_like_the_first = [&](float radius) {
    return std::abs(radius - scan.radii.front()) < 0.1F * scan.radii.front();
  };
  if (std::ranges::all_of(scan.radii, is_like_the_first)) return;  // As nearly all are.
  drop_codes(scan.radii);
  for (float& radius : scan.radii) {
    if (radius < 0)
      throw InputError(fmt::format("the radius {:g} is negative: {}", radius,
                                   options.nominal_diameter_mm
                                       ? "check --nominal-diameter"
                                       : "for deviations from nominal give --nominal-diameter MM, and for x "
                                         "and y a header x_mm,y_mm"));
    if (radius == 0) radius = NAN;
  }
} catch (const InputError& error) {
  spoil(scan, fmt::format("{}: {}", scan.source, error.what()));
}

}  // namespace pipefit
