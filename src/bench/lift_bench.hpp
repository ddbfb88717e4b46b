#pragma once

#include <cstddef>

#include "lift/setup.hpp"
#include "opencl/device.hpp"

namespace pipefit::lift {

struct BenchSize {
  std::size_t pipes = 100;
  std::size_t nodes = 13'144;  ///< Of the synthetic basis.
  std::size_t modes = 700;
};

/// Medians of wall time. A device's times run from the first launch until the queue has finished.
struct BenchFigures {
  BenchSize size;

  // The stalk of bench_stalk.

  std::size_t stalk_modes = 0;
  double statics_ms = 0;
  double modes_ms = 0;

  // The synthetic basis, with a force on every node.
  double step_ms = 0;
  double host_step_ms = 0;    ///< On one core, in float.
  double step_bytes = 0;      ///< Of Φ and Ψ that a step reads.
  double greatest_error = 0;  ///< Against the reference in double, in values of order 1.
};

/// 12.2 m pipes on their default skids between two other stalks, with one end raised by a hook.
Setup bench_stalk(std::size_t pipes);

/// Verifies, then times. Throws MachineError if a result is wrong.
BenchFigures bench(opencl::Device& device, const BenchSize& size = {});

}  // namespace pipefit::lift
