#pragma once

#include <optional>

#include "lift/simulation.hpp"
#include "render/stage.hpp"
#include "scene/rod_mesh.hpp"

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
  /// The stalk, then the rods. Needs an update() first.
  MeshPair meshes() const { return {&*stalk_, &rods_.mesh()}; }
  /// The support that a rod belongs to, if any.
  std::optional<std::size_t> support_of(std::size_t rod) const { return owners_[rod]; }
  const std::vector<Shadow>& shadows() const { return shadows_; }

 private:
  std::vector<Rod> arrange_rods(const lift::Simulation& simulation, const lift::Setup& setup,
                                const lift::Statics& statics, const glm::dvec3& scale);

  Sharing& sharing_;
  cl::Kernel extrude_stalk_;
  cl::Buffer palette_;
  cl::Buffer weld_flags_;
  std::optional<SharedMesh> stalk_;
  RodMesh rods_;
  std::vector<std::optional<std::size_t>> owners_;
  std::vector<Shadow> shadows_;
};

}  // namespace pipefit
