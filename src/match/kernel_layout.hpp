#pragma once

#include <string>
#include <string_view>

#include "core/pair_rule.hpp"
#include "opencl/device.hpp"

namespace pipefit {

/// Each but the first is a file kernels/match_*.cl.
enum class MatrixKernel {
  tuned,  ///< Whichever of the pruned kernels suits the device and the point count.
  windows,
  blocks,
  vectors,
  classic,
  classic_float4,
};

/// How one matrix kernel is built and launched.
struct KernelLayout {
  std::string_view file;
  std::string defines;
  std::uint32_t group = 1;  ///< Work-items to a tile.
  std::uint32_t rows = 1;   ///< Of a tile.
  std::uint32_t columns = 1;
  /// Elements that the file's `prepare` kernel writes; 0 if it has none.
  std::uint32_t prepared_per_end = 0;
  std::uint32_t prepared_bytes = 0;  ///< Of each element.
  std::uint32_t passes = 1;          ///< Over each band.
  double slice_ms = 12;  ///< How long a launch should take: other work on the device waits for it.

  std::string build_options(std::uint32_t points, const PairRule& rule) const;
};

/// A kernel that cannot hold `points` within the device's limits gives way to the next in the list.
KernelLayout choose_layout(MatrixKernel kernel, const opencl::Device& device, std::uint32_t points,
                           bool missed = false, std::size_t largest_group = SIZE_MAX);

}  // namespace pipefit
