#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "clean/trace.hpp"
#include "core/limits.hpp"
#include "io/scan/scan_file.hpp"
#include "io/scan/skim.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Of the nominal radius.
constexpr double widest_deviation = 0.25;
/// Beyond it another coordinate axis is nearly as near.
constexpr double doubtful_tilt_deg = 40;
constexpr double notable_scatter_mm = 0.15;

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

}  // namespace

void drop_closing_radii(std::span<ScanRows::Entry> entries, const std::string& file,
                        std::vector<std::string>& notes) {
  const bool closes = std::ranges::all_of(entries, [](const ScanRows::Entry& entry) {
    const std::vector<float>& radii = entry.scan.radii;
    return radii.empty() || !(std::abs(radii.front() - radii.back()) > 0);
  });
  notes.push_back(fmt::format(closes ? fmt::runtime("dropped the column r360 of {}, which repeats r0")
                                     : fmt::runtime("r360 does not repeat r0 in {}, so its radii were taken "
                                                    "for 361 even steps; if r360 closes the turn, remove it"),
                              file));
  for (ScanRows::Entry& entry : entries)
    for (std::vector<float>* values : {&entry.scan.radii, &entry.scan.outside})
      if (closes && !values->empty()) values->pop_back();
}

void finish_points(ScanRows::Entry& entry, bool has_outside, const ScanOptions& options,
                   CloudSummary& summary) {
  if (entry.cloud.empty()) return;
  try {
    Section section = section_of(std::exchange(entry.cloud, {}), options.depth_mm);
    if (section.shape != Section::Shape::flat)
      summary.add(section.shape, section.seen_from, {1, section.tilt_deg, section.scatter_mm});
    entry.scan.points = std::move(section.points);
    if (has_outside) entry.scan.outside = std::move(section.outside);
  } catch (const InputError& error) {
    spoil(entry.scan, fmt::format("{}: {}", entry.scan.source, error.what()));
  }
  if (entry.scan.size() > limits::max_samples_per_end)
    throw LimitError(
        fmt::format("{}: {}", entry.scan.source, too_many_samples(entry.name.pipe, entry.name.side)));
}

void finish_radii(Scan& scan, const ScanOptions& options, FileScans& file) try {
  if (options.nominal_diameter_mm && !scan.radii.empty() &&
      add_nominal(scan, *options.nominal_diameter_mm / 2))
    ++file.deviating_ends;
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

void note_clouds(const CloudSummary& summary, const ScanOptions& options, Survey& survey) {
  bool has_tubes = false;
  for (const auto& [key, kind] : summary.kinds) {
    const auto [shape, axis] = key;
    const bool is_tube = shape == Section::Shape::tube;
    has_tubes |= is_tube;
    survey.notes.push_back(
        fmt::format("took {} for {} along {}, tilted by up to {:.1f}°{}: each is seen from +{} with its "
                    "datum towards +{}, so give "
                    "--clockwise for ends that face the other way",
                    counted(kind.ends, "end"), is_tube ? "tubes" : "rings", axis, kind.tilt_deg,
                    !is_tube           ? ""
                    : options.depth_mm ? fmt::format(" and cut {:g} mm below their face", *options.depth_mm)
                                       : " and projected whole",
                    axis, axis == 'x' ? 'y' : 'x'));
    if (kind.tilt_deg > doubtful_tilt_deg)
      survey.warnings.push_back(
          fmt::format("ends lie {:.0f}° from the {} axis, so the side that they are seen from and their "
                      "datum are in doubt: align them with an axis",
                      kind.tilt_deg, axis));
    if (is_tube && kind.scatter_mm > notable_scatter_mm && !options.depth_mm)
      survey.warnings.push_back(
          fmt::format("the tubes' points scatter by {:.2f} mm about their mean sections: --depth picks the "
                      "section at the weld",
                      kind.scatter_mm));
  }
  if (options.depth_mm && !has_tubes)
    survey.notes.emplace_back("--depth did nothing: no scan is a tube of points in 3-D");
}

}  // namespace pipefit
