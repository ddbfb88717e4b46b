#pragma once

#include <span>
#include <vector>

#include "lift/basis.hpp"
#include "opencl/device.hpp"

namespace pipefit::lift {

/// Whether the items of a work-group share each long sum, as a GPU needs, or one item runs through it.
enum class Sums { serial, shared };

inline Sums sums_for(const opencl::Device& device) {
  return device.is_gpu() ? Sums::shared : Sums::serial;
}

/// Runs kernels/lift_step.cl. Every call leaves nodes() up to date for later commands of the queue.
class Stepper {
 public:
  /// Starts at rest. Throws MachineError if the device has no room for the basis.
  Stepper(opencl::Device& device, cl::CommandQueue queue, const Basis& basis, Sums sums);

  /// Enqueues two kernels, or three under a line load, and transfers nothing.
  void step(float dt, const Hand& hand);
  void set_states(std::span<const ModeState> states);
  void set_rest(std::span<const Node> rest);
  void set_conditions(const Conditions& conditions);

  const cl::Buffer& nodes() const { return nodes_; }
  std::vector<Node> read_nodes() const;

 private:
  void place();

  cl::CommandQueue queue_;
  cl_uint count_;
  cl_uint tiles_;
  cl_uint modes_;
  float reach_m_;
  Conditions conditions_;
  std::size_t group_ = 1;
  std::size_t run_ = Basis::tile;
  std::size_t slices_ = 1;
  cl::Kernel project_, advance_, warp_;
  cl::Buffer phi_, psi_, oscillators_, rest_, states_, forces_, modal_forces_, nodes_;
};

}  // namespace pipefit::lift
