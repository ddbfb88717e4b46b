#pragma once

// The points of a tube into the section at its face.

#include <cmath>
#include <optional>
#include <vector>

#include "clean/trace.hpp"

namespace pipefit {

/// About the tube's axis.
struct TubePoint : Sample {
  double depth = 0;  ///< mm below the face.
  float outside = NAN;
};

struct TubeSection {
  std::vector<Sample>
      samples;  ///< By rising angle. One that the points bear out, and a spike is like, stands twice.
  std::vector<float> outside;  ///< One for each.
  double scatter_mm = 0;       ///< Of the points about it: nine in ten lie within that.
};

/// Of the radius. Points that scatter more are not of one wall.
inline constexpr double widest_scatter = 0.02;

/// Points this near the face are its own ring, or lie on it.
inline constexpr double lip_mm = 0.95;

/// Whether the points at the face form no curve, as those at the far end do: a root face runs outwards from
/// the bore.
bool has_root_face(const std::vector<TubePoint>& points);

/// The mean of the points within 5 mm of `depth_mm`. Without that, of the longest stretch behind the face
/// that is like the face: the whole tube, its first 10 mm or its first ring. A dented ring within
/// those 10 mm counts instead. `points` rise by angle. Throws
/// InputError.
TubeSection section_of_tube(std::vector<TubePoint> points, std::optional<double> depth_mm);

/// Whether two sections differ by more than their noise, and enough to matter.
bool differ(const TubeSection& a, const TubeSection& b);

}  // namespace pipefit
