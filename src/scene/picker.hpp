#pragma once

#include <optional>

#include "render/camera.hpp"
#include "scene/shared_mesh.hpp"

namespace pipefit {

/// The twin of Hit in kernels/pick.cl.
struct Hit {
  float distance = 0;
  std::uint32_t tube = 0;
  Surface surface{};

  auto operator<=>(const Hit&) const = default;
};

/// Tubes of one mesh that a ray may hit.
struct Targets {
  const SharedMesh* mesh = nullptr;
  std::vector<glm::uvec2>
      tubes;  ///< The place of each in the mesh, and the number that its hits are to have.

  /// All its tubes, numbered from `first`.
  static Targets all_of(const SharedMesh& mesh, std::uint32_t first);
};

/// Casts rays, on the device, through the triangles that are drawn.
class Picker {
 public:
  explicit Picker(Sharing& sharing);

  /// The ray is relative to the meshes' anchor.
  std::optional<Hit> cast(const Ray& ray, const std::vector<Targets>& targets);

 private:
  Sharing& sharing_;
  cl::Kernel kernel_;
  cl::Buffer count_;
  cl::Buffer tubes_;
  cl::Buffer hits_;
  std::size_t room_ = 0;
};

}  // namespace pipefit
