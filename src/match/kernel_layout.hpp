#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/pair_rule.hpp"
#include "opencl/device.hpp"

namespace pipefit {

/// Each is a file kernels/match_*.cl, unless it says otherwise.
enum class MatrixKernel {
  tuned,   ///< Whichever of the pruned kernels suits the device and the lot.
  levels,  ///< The windows kernel, searching in 16 bits first.
  windows,
  blocks,
  vectors,
  classic,
  classic_float4,
};

/// How one matrix kernel is built and launched.
struct KernelLayout {
  std::vector<std::string_view> files;  ///< The last has the kernel.
  std::string defines;
  std::uint32_t group = 1;  ///< Work-items to a tile.
  std::uint32_t rows = 1;   ///< Of a tile.
  std::uint32_t columns = 1;
  /// For each end: the work-items of the file's `prepare` kernel, or 0 if it has none, and the bytes that
  /// they write.
  std::uint32_t preparing_items = 0;
  std::uint32_t prepared_bytes = 0;
  std::uint32_t reads_to_prepare = 0;  ///< Of radii, by a work-item on average.
  std::uint32_t passes = 1;            ///< Over each band.
  double slice_ms = 12;  ///< How long a launch should take: other work on the device waits for it.

  std::string build_options(std::uint32_t points, const PairRule& rule) const;
};

/// The kernel that `tuned` stands for. It is worth building the longer one only for a large, whole matrix.
MatrixKernel tuned_kernel(const opencl::Device& device, bool is_large_and_whole);

/// A kernel that cannot hold `points` within the device's limits gives way to the next in the list.
KernelLayout choose_layout(MatrixKernel kernel, const opencl::Device& device, std::uint32_t points,
                           bool missed = false, std::size_t largest_group = SIZE_MAX);

}  // namespace pipefit
