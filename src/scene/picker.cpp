#include "scene/picker.hpp"

#include <algorithm>

namespace pipefit {
namespace {

cl_uint4 shape_of(const TubeShape& shape) {
  return {{shape.tubes, shape.strips, shape.segments, 0}};
}

}  // namespace

Picker::Picker(Sharing& sharing)
    : sharing_(sharing),
      kernel_(scene_program(sharing.device), "pick"),
      count_(opencl::make_buffer<cl_uint>(sharing.device, 1)) {}

std::optional<Hit> Picker::cast(const Ray& ray, const MeshPair& meshes, const Stage& stage) {
  const SharedMesh& a = *meshes[0];
  const SharedMesh& b = *meshes[1];
  const std::size_t strips =
      std::size_t{a.shape.tubes} * a.shape.strips + std::size_t{b.shape.tubes} * b.shape.strips;
  if (strips > room_) {
    hits_ = opencl::make_buffer<Hit>(sharing_.device, strips);
    room_ = strips;
  }
  opencl::write<cl_uint>(sharing_.queue, count_, std::array{0U});
  launch_with(sharing_, {a.vertices.memory(), b.vertices.memory()}, kernel_, strips, a.vertices.memory(),
              a.spheres, shape_of(a.shape), b.vertices.memory(), b.spheres, shape_of(b.shape),
              to_cl(ray.origin - stage.anchor), to_cl(ray.direction),
              to_cl(stage.cutaway.centre - stage.anchor, stage.cutaway.reach), to_cl(stage.cutaway.normal),
              count_, hits_);
  const auto hits =
      opencl::read<Hit>(sharing_.queue, hits_, opencl::read<cl_uint>(sharing_.queue, count_, 1).front());
  if (hits.empty()) return std::nullopt;
  return *std::min_element(hits.begin(), hits.end());
}

}  // namespace pipefit
