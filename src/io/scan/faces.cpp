#include "io/scan/faces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <utility>

#include "clean/trace.hpp"
#include "core/limits.hpp"
#include "io/scan/skim.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Beyond it another coordinate axis is nearly as near.
constexpr double doubtful_tilt_deg = 40;
constexpr double notable_scatter_mm = 0.15;

Point3 point_of(const Scan& scan, const ScanLayout& layout, std::size_t k) {
  const float outside = scan.outside.empty() ? NAN : scan.outside[k];
  if (scan.form == Scan::Form::cartesian) return {scan.points[k].x, scan.points[k].y, 0, outside};
  const std::size_t ring = layout.values.size() - (layout.may_close ? 1 : 0), step = k % layout.values.size();
  const double degrees =
      scan.form == Scan::Form::even ? even_angle(step, ring) : scan.angles[k % scan.angles.size()];
  const double radius = scan.radii[k], angle = degrees * std::numbers::pi / 180;
  // An outside that was measured from the scanner is kept as a wall.
  return {radius * std::cos(angle), radius * std::sin(angle), 0,
          scan.outside_is_wall ? outside : outside - scan.radii[k]};
}

}  // namespace

void take_section(ScanRows::Entry& entry, const ScanLayout& layout, const ScanOptions& options) try {
  Scan& scan = entry.scan;
  const std::vector<double> axial = std::exchange(entry.axial, {});
  if (axial.empty() || !scan.fault.empty()) return;
  const auto [least, most] = std::ranges::minmax(axial);
  if (layout.has_depths && most > least && most - least < 0.5 &&
      std::set(axial.begin(), axial.end()).size() * limits::min_points < axial.size() &&
      scan.form != Scan::Form::cartesian &&
      std::ranges::count(scan.angles, scan.angles.empty() ? 0 : scan.angles[0]) != 1)
    throw InputError(
        "its rings lie under 0.5 mm apart: if their depths are in metres, say so in the column's name, as in "
        "'Depth (m)'");
  std::vector<Point3> cloud(axial.size());
  for (std::size_t k = 0; k < cloud.size(); ++k) {
    cloud[k] = point_of(scan, layout, k);
    cloud[k].z = layout.has_depths ? -std::abs(axial[k]) : axial[k];
  }
  CloudSection section =
      section_of(cloud, options.depth_mm, layout.has_depths, scan.form != Scan::Form::cartesian);
  const bool is_one_ring = section.shape != CloudSection::Shape::tube &&
                           (layout.form != ScanLayout::Form::radii || scan.size() == layout.values.size());
  if (scan.form != Scan::Form::cartesian &&
      is_one_ring) {  // Its angles and radii stand as they were written.
    section = {.middle = section.middle};
  } else {
    if (scan.outside.empty()) section.front.outside.clear();
    if (scan.outside.empty() && section.back) section.back->outside.clear();
    scan = {.form = Scan::Form::cartesian,
            .points = std::move(section.front.points),
            .source = scan.source,
            .outside = std::move(section.front.outside),
            .outside_is_wall =
                scan.outside_is_wall || (scan.form != Scan::Form::cartesian && !scan.outside.empty())};
  }
  if (layout.has_depths) section.middle = {NAN, NAN, NAN};
  entry.section = std::move(section);
} catch (const InputError& error) {
  spoil(entry.scan, fmt::format("{}: {}", entry.scan.source, error.what()));
}

Doubt face_doubt(std::size_t place) {
  return {place,
          "has tubes whose two ends differ, and nothing says which is the face",
          {{"face the positive side", "clockwise", "none"},
           {"face the negative side", "clockwise", "both"},
           {"read it as the depth", "columns", fmt::format("depth={}", place + 1)}}};
}

Clockwise usual_direction(const ScanOptions& options) {
  return options.clockwise.value_or(options.default_clockwise.value_or(Clockwise::none));
}

bool Faces::settle(Scan& scan, const EndName& name, const CloudSection* section, const CloudSection* other) {
  const std::optional<bool> by_frame = section != nullptr && other != nullptr && !options_.clockwise
                                           ? faces_backwards(*section, *other)
                                           : std::nullopt;
  const bool is_mirrored = by_frame.value_or(is_clockwise(usual_direction(options_), name.side));
  if (section != nullptr && scan.fault.empty()) {
    ends_in_one_frame_ += by_frame ? 1 : 0;
    if (!by_frame && !options_.clockwise && !options_.default_clockwise)
      throw InputError(fmt::format("{}: the project's ends faced both ways, and nothing says which way this "
                                   "one does. Give its pipe's other end too, "
                                   "or --clockwise none if it looks towards +{}, and else --clockwise both",
                                   scan.source, section->seen_from),
                       "clockwise");
    if (section->face_matters && !by_frame && !options_.clockwise &&
        options_.default_clockwise == Clockwise::none)
      throw InputError(
          fmt::format(
              "{}: the two ends of this tube differ, and nothing says which is its face. Give --clockwise "
              "none if the "
              "faces look towards +{}, or name the ends that look the other way, as in --clockwise both. If "
              "z is the depth below the face, give --columns depth=z",
              scan.source, section->seen_from),
          "clockwise");
    const CloudFace& face = is_mirrored && section->back ? *section->back : section->front;
    if (&face != &section->front) std::tie(scan.points, scan.outside) = std::tie(face.points, face.outside);
    if (!face.fault.empty()) spoil(scan, fmt::format("{}: {}", scan.source, face.fault));
    if (section->shape != CloudSection::Shape::flat) {
      Kind& kind = kinds_[{section->shape, section->seen_from}];
      kind = {kind.ends + 1, std::max(kind.tilt_deg, section->tilt_deg),
              std::max(kind.scatter_mm, face.scatter_mm)};
    }
  }
  if (scan.size() > limits::max_samples_per_end)
    throw LimitError(fmt::format("{}: {}", scan.source, too_many_samples(name.pipe, name.side)));
  if (is_mirrored) scan.mirror();
  return is_mirrored;
}

void Faces::note(Survey& survey) const {
  bool has_tubes = false;
  for (const auto& [key, kind] : kinds_) {
    const auto [shape, axis] = key;
    const bool is_tube = shape == CloudSection::Shape::tube;
    has_tubes |= is_tube;
    survey.notes.push_back(
        fmt::format("took {} for {} along {}, tilted by up to {:.1f}°{}: each is seen from +{} with its "
                    "datum towards +{}, unless it is clockwise",
                    counted(kind.ends, "end"), is_tube ? "tubes" : "rings", axis, kind.tilt_deg,
                    !is_tube            ? ""
                    : options_.depth_mm ? fmt::format(" and cut {:g} mm below their face", *options_.depth_mm)
                                        : " and judged at their face",
                    axis, axis == 'x' ? 'y' : 'x'));
    if (kind.tilt_deg > doubtful_tilt_deg)
      survey.warnings.push_back(
          fmt::format("ends lie {:.0f}° from the {} axis, so the side that they are seen from and their "
                      "datum are in doubt: align them with an axis",
                      kind.tilt_deg, axis));
    if (is_tube && kind.scatter_mm > notable_scatter_mm && !options_.depth_mm)
      survey.warnings.push_back(fmt::format(
          "the tubes' points scatter by {:.2f} mm about their mean sections: --depth picks another section",
          kind.scatter_mm));
  }
  if (ends_in_one_frame_ > 0)
    survey.notes.push_back(
        fmt::format("{} lie metres from their pipes' other ends, and so face away from them",
                    counted(ends_in_one_frame_, "end")));
  if (options_.depth_mm && !has_tubes)
    survey.notes.emplace_back("--depth did nothing: no scan is a tube of points in 3-D");
}

}  // namespace pipefit
