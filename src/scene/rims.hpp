#pragma once

#include "core/lot.hpp"
#include "match/reshaping.hpp"
#include "scene/sharing.hpp"

namespace pipefit {

/// A lot's ends on the device: as they were scanned, and smoothed for drawing. See kernels/rims.cl.
struct Rims {
  /// Each bore is taken about its mean, and each outside about a circle that is `wall_mm` larger.
  Rims(Sharing& sharing, const Lot& lot, float wall_mm);

  /// Gives the `count` ends that are `listed` other bores, on the device alone.
  void reshape(Sharing& sharing, DeviceReshaper& reshaper, const Reshaping& reshaping,
               const cl::Buffer& listed, std::uint32_t count);
  /// How far any bore or outside strays from a polygon of so many sides, in mm. With 0, from its circle.
  std::vector<float> strays_mm(Sharing& sharing, const std::vector<std::uint32_t>& sides) const;

  std::uint32_t ends;
  std::uint32_t points;
  std::uint32_t rim_points;
  std::vector<float> means_mm;
  cl::Kernel smoother;
  cl::Buffer means;
  cl::Buffer profiles;
  cl::Buffer bores;
  cl::Buffer outsides;  ///< The same buffer if the lot has none.
};

}  // namespace pipefit
