#pragma once

#include <optional>
#include <vector>

#include "lift/device_clearance.hpp"
#include "lift/stepper.hpp"

namespace pipefit::lift {

/// A stalk that swings about its static shape, on the device. Supports that bear at rest hold throughout.
///
/// Any argument is safe: forces and amplitudes are capped, a vector that is not finite counts as none, and no
/// node strays from rest by more than the stalk's length. One thread at a time may use it.
class Simulation {
 public:
  /// Starts at rest and warped. `queue` is in order; commands that the caller adds to it see nodes() up to
  /// date. Throws MachineError if the modes do not fit on the device.
  Simulation(opencl::Device& device, const cl::CommandQueue& queue, const Analysis& analysis);

  /// Enqueues the step and does not wait. It is exact for any `dt_s`, up to 10 s.
  void step(double dt_s);
  /// Back to rest: lets go, and ends show_mode.
  void reset();

  /// A spring, which draws the point `at_m` along the pipe towards the y and z of `target` until the next
  /// drag or release. It is soft beside a span between skids and stiff beside a long overhang or a hanging
  /// stalk.
  void drag(double at_m, const glm::dvec3& target);
  void release();
  /// False gives plain linear modes, which stretch the pipe in large swings.
  void set_warped(bool warped);
  /// Swings one of the analysis's modes by itself, undamped, deaf to forces and slowed to 1 Hz at most.
  /// With none, or one that does not exist, returns to rest.
  void show_mode(std::optional<std::size_t> mode);

  /// Takes a new static shape and keeps the old modes, to follow a hook while new ones are computed.
  /// Returns false and changes nothing if the nodes are elsewhere, because a support was added or moved.
  bool set_rest(const Statics& statics);

  /// Of the stalk as it is now. Waits for the queue.
  Clearance clearance() { return clearance_.find(nodes()); }

  /// One LiftNode of kernels/lift_node.cl for each of positions_m().
  const cl::Buffer& nodes() const { return stepper_.nodes(); }
  std::vector<Node> read_nodes() const { return stepper_.read_nodes(); }
  /// How far along the pipe each node is, ascending.
  const std::vector<double>& positions_m() const { return positions_m_; }

 private:
  Simulation(opencl::Device& device, const cl::CommandQueue& queue, const Analysis& analysis,
             const Basis& basis);

  void apply_conditions();

  std::vector<double> positions_m_;
  std::vector<Oscillator> oscillators_;
  float spring_n_m_;
  Stepper stepper_;
  DeviceClearance clearance_;
  bool warped_ = true;
  Hand hand_;
  std::optional<std::size_t> shown_mode_;
};

}  // namespace pipefit::lift
