#pragma once

#include <optional>

#include "scene/shared_mesh.hpp"

namespace pipefit {

/// A closed cylinder. The twin of Rod in kernels/lift_mesh.cl.
struct Rod {
  glm::vec3 from{};
  glm::vec3 to{};
  float radius = 0;
  Rgba colour = 0;
  cl_uint node = CL_UINT_MAX;  ///< Of a lifted stalk, from which `from` is an offset.

  bool operator==(const Rod&) const = default;
};

/// What stands about the pipes: skids, slings, racks and other stalks.
class RodMesh {
 public:
  RodMesh(Sharing& sharing, std::uint32_t segments)
      : sharing_(sharing), segments_(segments), kernel_(scene_program(sharing.device), "extrude_rods") {}

  /// For rods that hang on no node, of which there is at least one. Says whether they changed.
  bool update(const std::vector<Rod>& rods) {
    if (rods == rods_) return false;
    update(rods, {}, {});
    return true;
  }
  void update(const std::vector<Rod>& rods, const cl::Buffer& nodes, const glm::dvec3& scale);
  /// Needs an update() first.
  const SharedMesh& mesh() const { return *mesh_; }

 private:
  Sharing& sharing_;
  std::uint32_t segments_;
  cl::Kernel kernel_;
  cl::Buffer buffer_;
  std::optional<SharedMesh> mesh_;
  std::vector<Rod> rods_;
};

}  // namespace pipefit
