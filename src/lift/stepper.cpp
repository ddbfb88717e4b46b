#include "lift/stepper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "core/errors.hpp"
#include "opencl/launch.hpp"

namespace pipefit::lift {

Stepper::Stepper(opencl::Device& device, cl::CommandQueue queue, const Basis& basis, Sums sums)
    : queue_(std::move(queue)),
      count_(static_cast<cl_uint>(basis.rest.size())),
      tiles_(static_cast<cl_uint>(basis.tiles())),
      modes_(static_cast<cl_uint>(basis.oscillators.size())),
      reach_m_(basis.reach_m) {
  assert(count_ >= 2 && modes_ >= 1);
  const opencl::Limits& limits = device.limits();
  const std::size_t bytes = std::span(basis.phi).size_bytes();
  if (bytes > limits.allocation_bytes || 2 * bytes > limits.global_bytes)
    throw MachineError(
        fmt::format("{} has no room for {} MB of modes: lift fewer pipes, or try another --device",
                    device.name(), 2 * bytes / 1'000'000));

  const auto build = [&](std::size_t group) {
    const std::size_t lanes = std::min(group, Basis::tile);
    slices_ = group / lanes;
    return device.program({"lift_node.cl", "lift_step.cl"},
                          fmt::format("-DTILE={} -DGROUP={} -DLANES={} -DSLICES={} -DRUN={}", Basis::tile,
                                      group, lanes, slices_, run_));
  };
  if (sums == Sums::shared) {
    run_ = 1;
    // An item of lift_warp keeps two float4 in local memory.
    group_ =
        device.fitting_group(std::min<std::size_t>(limits.local_bytes / (2 * sizeof(glm::vec4)), 256), build);
  }
  const cl::Program program = build(group_);
  project_ = {program, "lift_project"};
  advance_ = {program, "lift_advance"};
  warp_ = {program, "lift_warp"};

  phi_ = opencl::upload(device, queue_, basis.phi);
  psi_ = opencl::upload(device, queue_, basis.psi);
  oscillators_ = opencl::upload(device, queue_, basis.oscillators);
  rest_ = opencl::upload(device, queue_, basis.rest);
  states_ = opencl::upload(device, queue_, std::vector(modes_, ModeState(0)));
  forces_ = opencl::upload(device, queue_, std::vector(tiles_ * Basis::tile, glm::vec4(0)));
  modal_forces_ = opencl::upload(device, queue_, std::vector(modes_, 0.0F));
  nodes_ = opencl::make_buffer<Node>(device, count_);
  place();
}

void Stepper::step(float dt, const Hand& hand) {
  assert(hand.node + 1 < count_);
  const bool loaded = conditions_.line_load_n_m != glm::vec3(0);
  if (loaded)
    opencl::launch(queue_, project_, opencl::divide_up(modes_, run_) * group_, group_, phi_, forces_, tiles_,
                   modes_, modal_forces_);
  opencl::launch(queue_, advance_, group_, group_, phi_, psi_, rest_, oscillators_, modal_forces_, states_,
                 modes_, dt, conditions_.damped ? 1.0F : 0.0F, cl_int{conditions_.warped}, cl_int{loaded},
                 hand.node, hand.share, glm::vec4(hand.push_n, 0),
                 glm::vec4(hand.target, hand.stiffness_n_m));
  place();
}

void Stepper::set_states(std::span<const ModeState> states) {
  assert(states.size() == modes_);
  opencl::write(queue_, states_, states);
  place();
}

void Stepper::set_rest(std::span<const Node> rest) {
  assert(rest.size() == count_);
  opencl::write(queue_, rest_, rest);
  place();
}

void Stepper::set_conditions(const Conditions& conditions) {
  conditions_ = conditions;
  place();
}

std::vector<Node> Stepper::read_nodes() const {
  return opencl::read<Node>(queue_, nodes_, count_);
}

void Stepper::place() {
  opencl::launch(queue_, warp_, tiles_ * Basis::tile / run_ * slices_, group_, phi_, psi_, rest_, states_,
                 count_, modes_, cl_int{conditions_.warped}, reach_m_,
                 glm::vec4(conditions_.line_load_n_m, 0), nodes_, forces_);
}

}  // namespace pipefit::lift
