#pragma once

// Engines against one another on one lot, for the window's race and for `pipefit bench`.

#include <memory>
#include <optional>
#include <vector>

#include "match/engine.hpp"
#include "match/matrix_check.hpp"
#include "opencl/device.hpp"

namespace pipefit {

enum class Check { none, equal, different };

/// One engine's run.
struct Lap {
  std::string engine;
  std::string device;
  double compute_ms = 0;  ///< For the whole matrix: an estimate if `share` is less than 1.
  double kernel_ms = 0;
  double share = 0;           ///< Of the pairs, computed within the time box.
  Check check = Check::none;  ///< None if it finished no band.
  std::uint32_t rows = 0;     ///< That it finished.
};

/// The scalar reference, cpu and, with a device, the two classic kernels and opencl.
std::vector<std::unique_ptr<Engine>> race_engines(opencl::Device* device, unsigned threads);

/// Runs `request`, passing every band through `check` if there is one.
Lap run_lap(Engine& engine, Profiles profiles, MatchRequest request, MatrixCheck* check);

/// The least time in which the device could measure every rotation of every pair, if its architecture is
/// known.
std::optional<double> brute_force_limit_ms(const opencl::Device& device, Profiles profiles);

}  // namespace pipefit
