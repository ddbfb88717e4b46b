#pragma once

#include <optional>

#include "lift/simulation.hpp"
#include "render/camera.hpp"
#include "scene/prop_mesh.hpp"

namespace pipefit {

/// Turns a lift's metres into space: the outside radius is 1, and lengths may be shortened.
glm::dvec3 lift_scale(const lift::Setup& setup, double shortening);

/// A lifted stalk, warped straight from the simulation's nodes, with its supports and neighbours.
class LiftMesh {
 public:
  explicit LiftMesh(Sharing& sharing);

  /// `simulation` must use the queue of `sharing`.
  void update(const lift::Simulation& simulation, const lift::Setup& setup, const lift::Statics& statics,
              const glm::dvec3& scale, float palette_mpa);
  /// The stalk, then its props if it has any, written finely enough for this tolerance. Needs an update()
  /// first.
  std::vector<const SharedMesh*> meshes(double tolerance);
  /// The support that a prop belongs to, if any.
  std::optional<std::size_t> support_of(std::size_t prop) const { return owners_[prop]; }
  /// Of the stalk as it lay, and of its neighbours.
  const std::vector<Bounds>& footprints() const { return footprints_; }

 private:
  std::vector<Prop> arrange_props(const lift::Simulation& simulation, const lift::Setup& setup,
                                  const lift::Statics& statics);

  Sharing& sharing_;
  cl::Kernel extrude_stalk_;
  cl::Buffer nodes_;
  cl::Buffer collars_;
  std::uint32_t count_ = 0;  ///< Of nodes.
  glm::dvec3 scale_{};
  float bore_ = 0;
  float palette_mpa_ = 1;
  bool is_stale_ = true;
  std::optional<SharedMesh> stalk_;
  PropMesh props_;
  std::vector<std::optional<std::size_t>> owners_;
  std::vector<Bounds> footprints_;
};

}  // namespace pipefit
