#pragma once

#include <optional>
#include <vector>

#include "render/camera.hpp"

namespace pipefit {

/// Takes away the half of the pipes that lies towards `normal`, for `reach` along the axis each way.
struct Cutaway {
  glm::dvec3 centre{};
  glm::dvec3 normal{};
  double reach = 0;  ///< 0 for no cut.

  bool operator==(const Cutaway&) const = default;
};

/// A pipe's footprint on the ground, along x.
struct Shadow {
  double from_x = 0;
  double to_x = 0;
  double z = 0;

  bool operator==(const Shadow&) const = default;
};

/// All that a picture depends on, besides the meshes.
struct Stage {
  Camera camera;
  glm::dvec3 anchor{};  ///< Vertices are relative to it.
  double ground_y = 0;
  std::vector<Shadow> shadows;
  Cutaway cutaway;
  bool shows_seams = false;
  std::optional<double> sector_deg;  ///< How far from the top a seam may lie.
  std::uint64_t mesh_revision = 0;

  bool operator==(const Stage&) const = default;
};

}  // namespace pipefit
