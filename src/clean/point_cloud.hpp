#pragma once

// Points in 3-D into the section of a pipe's end.

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "clean/survey.hpp"

namespace pipefit {

struct Point3 {
  double x = 0;  ///< mm. A dropout has a NaN in it.
  double y = 0;
  double z = 0;
  float outside = NAN;  ///< As a Scan has it.
};

struct Section {
  enum class Shape { flat, ring, tube };  ///< A flat one has a constant z, and keeps its x and y.

  std::vector<Point> points;   ///< With the datum towards +x.
  std::vector<float> outside;  ///< One for each.
  Shape shape = Shape::flat;
  char seen_from = 'z';   ///< The coordinate axis nearest its own, on whose positive side the viewer stands.
  double tilt_deg = 0;    ///< Between those two.
  double scatter_mm = 0;  ///< Of a tube's points about the section: nine in ten lie within it.
};

/// Projects a ring onto its plane, or a tube along its axis. A tube's points at nearly one angle become their
/// mean; with `depth_mm`, only those within 5 mm of that depth below its face count. Throws InputError.
Section section_of(std::span<const Point3> cloud, std::optional<double> depth_mm);

/// Whether most of the points lie near one circle, and all round it.
bool forms_ring(std::span<const Point> points);

}  // namespace pipefit
