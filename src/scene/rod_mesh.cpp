#include "scene/rod_mesh.hpp"

namespace pipefit {

void RodMesh::update(const std::vector<Rod>& rods, const cl::Buffer& nodes, const glm::dvec3& scale) {
  const auto count = static_cast<cl_uint>(rods.size());
  if (!mesh_ || mesh_->shape.tubes != count) {
    buffer_ = opencl::make_buffer<Rod>(sharing_.device, count);
    mesh_.emplace(sharing_, TubeShape{count, 3, segments_});
  }
  opencl::write<Rod>(sharing_.queue, buffer_, rods);
  launch_with(sharing_, {mesh_->vertices.memory()}, kernel_, rods.size() * (segments_ + 1), buffer_,
              nodes() != nullptr ? nodes : buffer_, count, segments_, to_cl(scale), mesh_->vertices.memory(),
              mesh_->spheres);
  mesh_->publish(0, count);
  rods_ = rods;
}

}  // namespace pipefit
