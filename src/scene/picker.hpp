#pragma once

#include <optional>

#include "render/stage.hpp"
#include "scene/shared_mesh.hpp"

namespace pipefit {

/// The twin of Hit in kernels/pick.cl.
struct Hit {
  float distance = 0;
  std::uint32_t mesh = 0;
  std::uint32_t tube = 0;
  std::uint32_t strip = 0;

  auto operator<=>(const Hit&) const = default;
};

/// Casts rays, on the device, through the triangles that are drawn.
class Picker {
 public:
  explicit Picker(Sharing& sharing);

  std::optional<Hit> cast(const Ray& ray, const MeshPair& meshes, const Stage& stage);

 private:
  Sharing& sharing_;
  cl::Kernel kernel_;
  cl::Buffer count_;
  cl::Buffer hits_;
  std::size_t room_ = 0;
};

}  // namespace pipefit
