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

/// A section, with the datum towards +x, as it looks from the positive side of its axis.
struct CloudFace {
  std::vector<Point> points;
  std::vector<float> outside;  ///< One for each.
  double scatter_mm = 0;       ///< Of a tube's points about it.
  std::string fault;           ///< Why there is none.
};

struct CloudSection {
  enum class Shape { flat, ring, tube };  ///< A flat one has a constant z, and keeps its x and y.

  CloudFace front;                ///< A tube's is at its end on the positive side.
  std::optional<CloudFace> back;  ///< A tube's other end, unless its points have depths.
  bool face_matters = false;      ///< The two differ, and the origin does not lie in the front.
  Shape shape = Shape::flat;
  char seen_from = 'z';  ///< The coordinate axis nearest its own.
  double tilt_deg = 0;   ///< Between those two.
  Point3 middle, axis{0, 0, 1};
};

/// Projects a ring onto its plane, and a tube as section_of_tube() does. If the points `have_depths`, their z
/// is 0 at the face and negative behind it. Rings of radii lie along z, whatever their centres do. Throws
/// InputError.
CloudSection section_of(std::span<const Point3> cloud, std::optional<double> depth_mm,
                        bool have_depths = false, bool is_along_z = false);

/// Whether two ends lie metres apart along one axis, as they do if both were scanned in one frame. If so,
/// whether `end` is the one on the negative side, which faces that way.
std::optional<bool> faces_backwards(const CloudSection& end, const CloudSection& other);

/// Whether most of the points lie near one circle, and along a third of it or more.
bool forms_ring(std::span<const Point> points);

}  // namespace pipefit
