#include "lift/device_clearance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <glm/vec4.hpp>
#include <numeric>

#include "opencl/launch.hpp"

namespace pipefit::lift {
namespace {

/// The kernel's struct of this name.
struct Nearest {
  glm::vec4 here;
  glm::vec4 there;
  glm::vec4 lowest;
  cl_uint neighbour;
  std::array<cl_uint, 3> padding;
};

cl::Program program_for(opencl::Device& device, std::size_t group) {
  return device.program({"lift_node.cl", "lift_clearance.cl"}, fmt::format("-DGROUP={}", group));
}

}  // namespace

DeviceClearance::DeviceClearance(opencl::Device& device, cl::CommandQueue queue, Surroundings surroundings,
                                 std::size_t nodes)
    : queue_(std::move(queue)),
      surroundings_(std::move(surroundings)),
      count_(nodes),
      group_(device.fitting_group(64, [&](std::size_t group) { return program_for(device, group); })),
      groups_(opencl::divide_up(nodes - 1, group_)),
      order_(surroundings_.stalks.size()),
      kernel_(program_for(device, group_), "lift_clearance"),
      results_(opencl::make_buffer<Nearest>(device, groups_)) {
  assert(nodes >= 2);
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {},
                           [&](std::size_t i) { return std::abs(surroundings_.stalks[i].from.z); });
  std::vector<glm::vec4> ends;
  for (const std::size_t i : order_) {
    ends.emplace_back(surroundings_.stalks[i].from, 0);
    ends.emplace_back(surroundings_.stalks[i].to, 0);
  }
  stalks_ = opencl::upload(device, queue_, ends);
}

Clearance DeviceClearance::find(const cl::Buffer& nodes) {
  opencl::launch(queue_, kernel_, groups_ * group_, group_, nodes, static_cast<cl_uint>(count_), stalks_,
                 static_cast<cl_uint>(order_.size()), results_);
  const auto results = opencl::read<Nearest>(queue_, results_, groups_);
  const glm::vec4 lowest =
      std::ranges::min(results, {}, [](const Nearest& group) { return group.lowest.y; }).lowest;
  Clearance clearance{.ground = ground_gap(surroundings_, glm::dvec3(lowest), lowest.w)};
  if (order_.empty()) return clearance;
  const Nearest nearest = std::ranges::min(results, {}, [](const Nearest& group) { return group.there.w; });
  clearance.stalks = {nearest.there.w - 2 * surroundings_.radius_m, nearest.here.w, glm::dvec3(nearest.here),
                      glm::dvec3(nearest.there)};
  clearance.neighbour = order_[nearest.neighbour];
  return clearance;
}

}  // namespace pipefit::lift
