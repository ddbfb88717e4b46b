#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/string.hpp"
#include "render/camera.hpp"

namespace pipefit {

/// True scale would show nothing: a pipe is 12 m by 0.3 m, with 0.3 mm of mismatch.
struct Scale {
  double radius_mm = 1;  ///< The bore radius that is one unit of space.
  double exaggeration = 1;
  double shortening = 1;
  /// About the lot's thinnest wall, which is drawn true; what a wall has beyond it is exaggerated. 0 without
  /// an outside.
  double wall_mm = 0;

  /// Factors that make this lot's steps plain to see and its pipes about three diameters long.
  static Scale suited_to(const Lot& lot);
  /// The drawn radius of the bore, as kernels/string_mesh.cl has it.
  double drawn(double radius) const;
  /// That of the outside, at one sample.
  double drawn_outside(const Lot& lot, End end, std::uint32_t sample) const;
  double drawn_wall() const;

  bool operator==(const Scale&) const = default;
};

inline constexpr double unmeasured_wall = 0.15;  ///< Only for the picture.
inline constexpr double least_drawn_radius = 0.15;
inline constexpr double greatest_drawn_radius = 3;

struct PipePose {
  End front;  ///< The end towards +x, where the string goes on.
  glm::dvec3 start{};
  double length = 0;
  double roll_deg = 0;  ///< Of the datum line from straight up, counter-clockwise seen from +x.
  double seam_deg = 0;  ///< From the datum line, in the same sense.

  glm::dvec3 finish() const { return start + glm::dvec3(length, 0, 0); }
  glm::dvec3 middle() const { return start + glm::dvec3(length / 2, 0, 0); }
};

struct Arrangement {
  bool folded = false;
  std::optional<std::size_t> open_weld;  ///< Never split by a fold.
  double gap = 0;                        ///< How far that weld is pulled apart.
  std::optional<double> first_seam_deg;  ///< From the top. Without it, the first datum line is there.
  std::span<const Stalk> stalks;         ///< Folded, each starts a row, unless they are hundreds.
};

/// Where each pipe lies. Weld i joins pipes i and i + 1, so a ring shows its first pipe again at the end.
struct StringLayout {
  std::vector<PipePose> pipes;
  std::vector<Bounds> rows;
  std::vector<std::size_t> row_starts;  ///< The first pipe of each.

  Bounds bounds() const;
  /// The middle of the gap, on the axis.
  glm::dvec3 weld_centre(std::size_t weld) const;
};

/// The first `count` of the welds, where they will lie among the rest.
StringLayout lay_out(const Lot& lot, std::span<const Weld> welds, std::size_t count, const Scale& scale,
                     const Arrangement& arrangement);

/// The unit vector at this angle round the axis, as PipePose::roll_deg counts it.
glm::dvec3 radial(double angle_deg);

}  // namespace pipefit
