#include "match/kernel_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

#include "opencl/device_list.hpp"
#include "opencl/launch.hpp"

namespace pipefit {
namespace {

using opencl::divide_up;

bool fits(const opencl::Limits& limits, std::uint32_t group, std::size_t local_words) {
  constexpr std::size_t kept_by_drivers = 128;
  return group <= limits.work_group && 4 * local_words + kept_by_drivers <= limits.local_bytes;
}

// The sizes below were the fastest of those tried on an H100.

bool has_paired_maxima(const opencl::Device& device) {
  return opencl::nvidia_generation(device.handle()) == 9;
}

std::optional<KernelLayout> windows_layout(const opencl::Limits& limits, std::uint32_t points,
                                           std::uint32_t span_words, bool in_levels, bool is_paired) {
  if (points > 384) return std::nullopt;  // Beyond this the blocks kernel is faster.
  const std::uint32_t window = std::max(divide_up(points, 25), 4U);
  const std::uint32_t extremes = points / 5;
  // The registers are few enough for four groups on a multiprocessor. Only the floats' wedges spill.
  constexpr std::string_view paired = "-DPAIRED_PTX -DLIMITS_REGISTERS -cl-nv-maxrregcount=64";
  constexpr std::uint32_t words_for_ties_and_counts = 72;
  for (const auto& [rows, columns] : {std::pair{8U, 32U}, {8U, 16U}, {2U, 32U}, {4U, 16U}, {8U, 8U}}) {
    const std::uint32_t group = rows * columns;
    const auto fits_with = [&](std::uint32_t queue) {
      return fits(limits, group,
                  (points + window) * columns + (divide_up(points, 4U) | 1U) * 4 * rows * span_words +
                      2 * queue + 2 * group + words_for_ties_and_counts);
    };
    const std::uint32_t queue = fits_with(4 * group) ? 4 * group : 3 * group;
    if (!fits_with(queue)) continue;
    const std::uint32_t span = points + window, windows = divide_up(points, window);
    // The kernel does not build if these are too few.
    const std::uint32_t words = span + 4 * windows + extremes + (in_levels ? span + 8 * windows + 2 : 0);
    return KernelLayout{.files = {"window_floats.cl", "window_levels.cl", "match_windows.cl"},
                        .defines = fmt::format(
                            "-DWINDOW={} -DQUEUE={} -DEXTREMES={} -DPREPARED_WORDS={} -DLEVELS={:d} {}",
                            window, queue, extremes, words, in_levels, in_levels && is_paired ? paired : ""),
                        .group = group,
                        .rows = rows,
                        .columns = columns,
                        .preparing_items = span,
                        .prepared_bytes = 4 * words,
                        .reads_to_prepare = 2 * points};
  }
  return std::nullopt;
}

std::optional<KernelLayout> blocks_layout(const opencl::Limits& limits, std::uint32_t points,
                                          std::uint32_t span_words) {
  struct Shape {
    std::uint32_t most_points, block, team, group;
  };
  constexpr std::array<Shape, 4> shapes{
      {{800, 7, 4, 32}, {1400, 9, 8, 32}, {2800, 13, 8, 64}, {4096, 15, 16, 128}}};
  const Shape shape = *std::ranges::lower_bound(shapes, points, {}, &Shape::most_points);
  const std::uint32_t blocks = divide_up(points, shape.block);
  const auto words_for = [&](std::uint32_t items) {
    return points + 2 * shape.block + 8 * blocks + 2 + shape.block * (items + 1);
  };
  std::uint32_t group = shape.group;
  while (group >= shape.team && !fits(limits, group, words_for(group))) group /= 2;
  const std::uint32_t words = words_for(group);
  if (group < shape.team || blocks < group / shape.team) return std::nullopt;
  return KernelLayout{
      .files = {"match_blocks.cl"},
      .defines = fmt::format("-DBLOCK={} -DTEAM={} -DFIXED_IS_LOCAL={:d}", shape.block, shape.team,
                             fits(limits, group, words + (points + shape.block) * span_words)),
      .group = group,
      .rows = 8,
      .preparing_items = 3 * blocks + 1,
      .prepared_bytes = 8 * (3 * blocks + 1),
      .reads_to_prepare = 2 * shape.block};
}

KernelLayout vectors_layout(std::uint32_t points) {
  return {.files = {"match_vectors.cl"},
          .columns = 64,
          .preparing_items = 16,
          .prepared_bytes = 4 * 16,
          .reads_to_prepare = points,
          .slice_ms = 25};
}

KernelLayout classic_layout(const opencl::Device& device, const opencl::Limits& limits, std::uint32_t points,
                            std::string_view function) {
  const std::uint32_t steps = divide_up(points, divide_up(points, std::max(65'536 / points, 1U)));
  const std::uint32_t passes = divide_up(points, steps);
  const auto group =
      static_cast<std::uint32_t>(std::min<std::size_t>(limits.work_group, device.is_gpu() ? 128 : 8));
  // One work-item takes milliseconds, so short launches would leave the device idle and flatter the rest.
  return {.files = {"match_classic.cl"},
          .defines = fmt::format("-DHILO={} -DPASS_STEPS={}", function, steps),
          .group = group,
          .columns = group,
          .passes = passes,
          .slice_ms = 120};
}

}  // namespace

std::string KernelLayout::build_options(std::uint32_t points, const PairRule& rule) const {
  return fmt::format("-DPOINTS={} -DGROUP={} -DROWS={} -DCOLUMNS={} -DMISSED={:d} -DSEAMS={:d} {}", points,
                     group, rows, columns, rule.miss_steps > 0, rule.seam_gap > 0, defines);
}

MatrixKernel tuned_kernel(const opencl::Device& device, bool is_large_and_whole) {
  if (!device.is_gpu()) return MatrixKernel::vectors;
  return is_large_and_whole && has_paired_maxima(device) ? MatrixKernel::levels : MatrixKernel::windows;
}

KernelLayout choose_layout(MatrixKernel kernel, const opencl::Device& device, std::uint32_t points,
                           bool missed, std::size_t largest_group) {
  opencl::Limits limits = device.limits();
  limits.work_group = std::min(limits.work_group, largest_group);
  if (kernel == MatrixKernel::classic) return classic_layout(device, limits, points, "hilo_plain");
  if (kernel == MatrixKernel::classic_float4) return classic_layout(device, limits, points, "hilo_float4");
  assert(kernel != MatrixKernel::tuned);
  std::optional<KernelLayout> layout;
  if (kernel == MatrixKernel::levels || kernel == MatrixKernel::windows)
    layout = windows_layout(limits, points, missed ? 2 : 1, kernel == MatrixKernel::levels,
                            has_paired_maxima(device));
  if (!layout && kernel != MatrixKernel::vectors) layout = blocks_layout(limits, points, missed ? 2 : 1);
  return layout.value_or(vectors_layout(points));
}

}  // namespace pipefit
