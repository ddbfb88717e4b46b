#include "scene/picker.hpp"

#include <algorithm>

namespace pipefit {

Targets Targets::all_of(const SharedMesh& mesh, std::uint32_t first) {
  Targets targets{&mesh};
  for (std::uint32_t tube = 0; tube < mesh.tubes; ++tube) targets.tubes.emplace_back(tube, first + tube);
  return targets;
}

Picker::Picker(Sharing& sharing)
    : sharing_(sharing),
      kernel_(scene_program(sharing.device), "pick"),
      count_(opencl::make_buffer<cl_uint>(sharing.device, 1)) {}

std::optional<Hit> Picker::cast(const Ray& ray, const std::vector<Targets>& targets) {
  std::size_t strips = 0;
  for (const auto& [mesh, tubes] : targets) strips += tubes.size() * mesh->shape.rings;
  if (strips == 0) return std::nullopt;
  if (strips > room_) {
    tubes_ = opencl::make_buffer<glm::uvec2>(sharing_.device, strips);
    hits_ = opencl::make_buffer<Hit>(sharing_.device, strips);
    room_ = strips;
  }
  opencl::write<cl_uint>(sharing_.queue, count_, std::array{0U});
  for (const auto& [mesh, tubes] : targets) {
    opencl::write<glm::uvec2>(sharing_.queue, tubes_, tubes);
    launch_with(sharing_, {mesh->vertices.memory()}, kernel_, tubes.size() * mesh->shape.rings,
                mesh->vertices.memory(), mesh->shape.rings, mesh->shape.segments, tubes_,
                static_cast<cl_uint>(tubes.size()), to_cl(ray.origin), to_cl(ray.direction), count_, hits_);
  }
  const auto hits =
      opencl::read<Hit>(sharing_.queue, hits_, opencl::read<cl_uint>(sharing_.queue, count_, 1).front());
  if (hits.empty()) return std::nullopt;
  return *std::min_element(hits.begin(), hits.end());
}

}  // namespace pipefit
