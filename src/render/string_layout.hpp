#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/string.hpp"
#include "render/folding.hpp"

namespace pipefit {

/// True scale would show nothing: a pipe is 12 m by 0.3 m, with 0.3 mm of mismatch.
struct Scale {
  double radius_mm = 1;  ///< The bore radius that is one unit of space.
  double exaggeration = 1;
  double shortening = 1;
  double wall_mm = 0;  ///< The lot's usual one; 0 without an outside.
  /// About its thinnest. That is drawn true, and what a wall has beyond it is exaggerated.
  double thin_wall_mm = 0;

  /// Factors that make this lot's steps plain to see and its pipes about five diameters long.
  static Scale suited_to(const Lot& lot);
  /// The drawn radius of a bore, in a weld whose mean bore is `centre_mm`, as kernels/string_mesh.cl has it.
  double drawn(double radius, double centre_mm) const;
  /// That of the outside, at one sample.
  double drawn_outside(const Lot& lot, End end, std::uint32_t sample, double centre_mm) const;
  /// That of a pipe's body.
  double drawn_wall() const;
  double drawn_length(const Lot& lot, Pipe pipe) const {
    constexpr double stub_m = 3;  // An end item has no length of its own.
    return 1000 * (lot.is_item(pipe) ? stub_m : lot.lengths_m[pipe]) / radius_mm / shortening;
  }

  bool operator==(const Scale&) const = default;
};

inline constexpr double unmeasured_wall = 0.15;  ///< Only for the picture.
inline constexpr double least_drawn_radius = 0.15;
inline constexpr double greatest_drawn_radius = 3;

/// A cut goes through the axis and a weld's worst point, which is rolled to this far behind the top.
inline constexpr double cut_lean_deg = 22;

struct PipePose {
  End front;  ///< The end at which the string goes on.
  glm::dvec3 start{};
  double length = 0;
  double roll_deg = 0;       ///< Of the datum line from straight up, counter-clockwise seen from in front.
  double seam_deg = 0;       ///< From the datum line, in the same sense.
  glm::dvec3 axis{1, 0, 0};  ///< A level unit vector, towards the front.

  glm::dvec3 finish() const { return start + length * axis; }
  glm::dvec3 middle() const { return start + length / 2 * axis; }
  /// The unit vector at this angle round the axis, as the roll counts it.
  glm::dvec3 radial(double angle_deg) const;
  double angle_of(const glm::dvec3& outward) const;
};

struct Arrangement {
  bool folded = false;
  std::optional<std::size_t> open_weld;  ///< Never split by a fold.
  double gap = 0;                        ///< How far that weld is pulled apart.
  std::optional<double> first_seam_deg;  ///< From the top. Without it, the first datum line is there.
  std::span<const Stalk> stalks;         ///< Folded, each lies by itself.
};

/// Where each pipe lies. Weld i joins pipes i and i + 1, so a ring shows its first pipe again at the end.
struct StringLayout {
  std::vector<PipePose> pipes;
  Folding folding;      ///< Of all the string. A straight one is one row.
  double tilt_deg = 0;  ///< The part of every roll that is only for the picture's sake.

  /// Whether a weld's two pipes lie in line.
  bool is_together(std::size_t weld) const { return pipes[weld].start.z == pipes[weld + 1].start.z; }
  /// The middle of the gap, on the axis.
  glm::dvec3 weld_centre(std::size_t weld) const;
  /// Rolls all the string by this much more.
  void tilt(double degrees);
};

/// The first `count` of the welds, where they will lie among the rest.
StringLayout lay_out(const Lot& lot, std::span<const Weld> welds, std::size_t count, const Scale& scale,
                     const Arrangement& arrangement);

}  // namespace pipefit
