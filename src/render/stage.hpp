#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "render/sight.hpp"
#include "render/tube_mesh.hpp"

namespace pipefit {

/// All that a picture depends on, besides the meshes.
struct Stage {
  Camera camera;
  glm::dvec3 anchor{};  ///< Vertices are relative to it.
  double ground_y = 0;
  Bounds bounds;  ///< Of all that casts a shadow.
  /// Rows of pipes that run along x. A plain picture has only their shadows.
  std::shared_ptr<const std::vector<Bounds>> footprints;
  const Palette* palette = &weld_palette();
  double wholeness = 0;  ///< How far near bands have the colour of their whole weld, as far ones do.
  double tilt_deg = 0;   ///< See StringLayout.
  std::optional<double> sector_deg;  ///< How far from the top a seam may lie.
  bool is_transparent = false;       ///< There is no sky and no ground, but for the shadows on it.
  std::uint64_t mesh_revision = 0;
  std::uint64_t place_revision = 0;  ///< Rises when something moves, but not when a pipe only rolls.

  bool operator==(const Stage&) const = default;
};

/// Gives the tubes for a pass. They last until it is asked again.
using Scenery = std::function<std::vector<Batch>(const Sight&)>;

}  // namespace pipefit
