#include "scene/prop_mesh.hpp"

#include <utility>

namespace pipefit {

bool PropMesh::set(std::vector<Prop> props) {
  if (props == props_) return false;
  set(std::move(props), {}, {});
  return true;
}

void PropMesh::set(std::vector<Prop> props, const cl::Buffer& nodes, const glm::dvec3& scale) {
  if (props.size() != props_.size()) buffer_ = opencl::make_buffer<Prop>(sharing_.device, props.size());
  props_ = std::move(props);
  nodes_ = nodes;
  scale_ = scale;
  roundest_ = widest_bow_ = 0;
  for (const Prop& prop : props_) {
    if (prop.half_width == 0) roundest_ = std::max<double>(roundest_, prop.radius);
    widest_bow_ = std::max<double>(widest_bow_, glm::length(prop.bow));
  }
  is_stale_ = true;
}

const SharedMesh* PropMesh::mesh(double tolerance) {
  if (props_.empty()) return nullptr;
  // Props are not culled, so the more there are, the plainer they must stay.
  const auto count = static_cast<cl_uint>(props_.size());
  const std::uint32_t finest = std::max(std::bit_floor(8192 / count), 16U);
  const std::uint32_t segments = std::min(segments_for(roundest_, tolerance), finest);
  const std::uint32_t spans = widest_bow_ == 0 ? 1 : std::min(segments_for(widest_bow_, tolerance) / 2, 16U);
  const TubeShape shape = TubeShape::of_runs(segments, {2, spans + 1, 2, 2});
  if (!mesh_ || mesh_->tubes != count || mesh_->shape != shape) {
    mesh_.emplace(sharing_, shape, count, count);
    is_stale_ = true;
  }
  if (!std::exchange(is_stale_, false)) return &*mesh_;
  opencl::write<Prop>(sharing_.queue, buffer_, props_);
  launch_with(sharing_, {mesh_->vertices.memory()}, kernel_, props_.size() * (segments + 1), buffer_,
              nodes_() != nullptr ? nodes_ : buffer_, count, segments, spans, to_cl(scale_),
              mesh_->vertices.memory());
  mesh_->publish({0, count});
  return &*mesh_;
}

}  // namespace pipefit
