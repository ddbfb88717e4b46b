#include "match/device_matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/errors.hpp"
#include "core/stopwatch.hpp"
#include "opencl/error.hpp"

namespace pipefit {
namespace {

using opencl::divide_up;

constexpr std::uint64_t most_pairs_in_band = 16 << 20;

cl::Buffer room_for_radii(std::size_t count, const opencl::Device& device) {
  const std::size_t bytes = count * sizeof(float);
  if (bytes > device.limits().allocation_bytes)
    throw opencl::Error(fmt::format("the profiles take {} MiB, and {} allows {} MiB in one buffer",
                                    bytes >> 20, device.name(), device.limits().allocation_bytes >> 20),
                        "use fewer --points, or --engine cpu");
  return opencl::make_buffer<float>(device, count);
}

std::vector<cl_uint> seams_of(const PairRule& rule, std::uint32_t ends) {
  std::vector<cl_uint> seams(rule.seam_gap > 0 ? ends : 0);
  for (End end; end.index < seams.size(); ++end.index) seams[end.index] = rule.seam_of(end);
  return seams;
}

cl::Program program_of(const KernelLayout& layout, opencl::Device& device, std::uint32_t points,
                       const PairRule& rule) {
  return device.program({"hilo.cl", "match_tile.cl", layout.file}, layout.build_options(points, rule));
}

/// Only a kernel that has been built tells how large a group it allows.
KernelLayout runnable_layout(MatrixKernel kernel, opencl::Device& device, std::uint32_t points,
                             const PairRule& rule) {
  for (std::size_t largest = SIZE_MAX;;) {
    KernelLayout layout = choose_layout(kernel, device, points, rule.miss_steps > 0, largest);
    largest = device.largest_group(cl::Kernel(program_of(layout, device, points, rule), "match"));
    if (layout.group <= std::max<std::size_t>(largest, 1)) return layout;
  }
}

}  // namespace

DeviceMatrix::DeviceMatrix(opencl::Device& device, cl::CommandQueue queue, MatrixKernel kernel,
                           const Shape& shape)
    : device_(device),
      queue_(std::move(queue)),
      shape_(shape),
      layout_(runnable_layout(kernel, device, shape.points, shape.rule)),
      program_(program_of(layout_, device, shape.points, shape.rule)),
      match_(program_, "match"),
      pace_(device, static_cast<double>(shape.points) * shape.points / layout_.passes,
            std::min(layout_.slice_ms, shape.longest_slice_ms)),
      radii_(room_for_radii(std::size_t{shape.most_ends} * shape.points, device)),
      spans_(shape.rule.miss_steps > 0
                 ? room_for_radii(std::size_t{2} * shape.most_ends * shape.points, device)
                 : radii_),
      seams_(opencl::make_buffer<cl_uint>(device, shape.most_ends)),
      prepared_(opencl::make_buffer<std::byte>(
          device, std::size_t{prepared_count(shape.most_ends)} * layout_.prepared_bytes)),
      band_(device, queue_, std::min(pair_count(shape.most_ends), most_pairs_in_band)) {
  if (layout_.prepared_per_end > 0) prepare_ = cl::Kernel(program_, "prepare");
  if (shape.rule.miss_steps > 0) spread_ = cl::Kernel(program_, "spread");
  // Some drivers finish building a kernel only when it first runs.
  launch_preparation(0, shape.rule);
  launch_tiles({0, 0, shape.most_ends}, shape.rule, 0, 0, 1).wait();
}

cl_uint DeviceMatrix::prepared_count(std::uint32_t ends) const {
  return static_cast<cl_uint>(opencl::round_up(ends, layout_.columns) * layout_.prepared_per_end);
}

std::vector<cl::Event> DeviceMatrix::launch_preparation(std::uint32_t ends, const PairRule& rule) {
  // PoCL builds a kernel anew for a much larger launch, so a warm-up is as large as any.
  const std::uint32_t launched = ends > 0 ? ends : shape_.most_ends;
  std::vector<cl::Event> events;
  if (spread_() != nullptr)
    events.push_back(opencl::launch_items(device_, queue_, spread_, std::size_t{launched} * shape_.points,
                                          radii_, ends * shape_.points, rule.miss_steps, spans_));
  if (prepare_() != nullptr)
    events.push_back(opencl::launch_items(device_, queue_, prepare_, prepared_count(launched), radii_, spans_,
                                          ends, prepared_count(ends), prepared_));
  return events;
}

cl::Event DeviceMatrix::launch_tiles(Rows rows, const PairRule& rule, cl_uint pass, std::size_t first_tile,
                                     std::size_t tiles) {
  return opencl::launch(queue_, match_, tiles * layout_.group, layout_.group, radii_, spans_, prepared_,
                        seams_, rule.seam_gap, rule.scan_error_mm, rows.ends, rows.first, rows.last,
                        static_cast<cl_uint>(first_tile), pass, band_.hilo(), band_.steps());
}

bool DeviceMatrix::compute(Rows rows, const MatchRequest& request, MatchResult& result) {
  band_.start(rows);
  const std::size_t across = divide_up(rows.ends, layout_.columns) - rows.first / layout_.columns;
  const std::size_t tiles = divide_up(rows.count(), layout_.rows) * across;
  const std::size_t busy = device_.handle().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  for (cl_uint pass = 0; pass < layout_.passes; ++pass) {
    const std::size_t slices = std::max<std::size_t>(rows.pairs() / pace_.pairs(), 1);
    const std::size_t tiles_in_slice = std::max(divide_up(tiles, slices), busy);
    for (std::size_t first = 0; first < tiles; first += tiles_in_slice) {
      throw_if_cancelled(request.stop);
      if (result.pairs > 0 && result.compute_ms > request.time_box_ms) return false;
      const Stopwatch watch;
      const std::size_t last = std::min(first + tiles_in_slice, tiles);
      const cl::Event event = launch_tiles(rows, request.rule, pass, first, last - first);
      event.wait();
      const double ms = opencl::elapsed_ms(event);
      const std::uint64_t before = rows.pairs() * first / tiles, done = rows.pairs() * last / tiles;
      pace_.record(static_cast<double>(done - before), ms);
      result.pairs = rows.first_pair() + (pass * rows.pairs() + done) / layout_.passes;
      result.kernel_ms += ms;
      result.compute_ms += watch.ms();
    }
  }
  return true;
}

MatchResult DeviceMatrix::match(std::uint32_t ends, const MatchRequest& request) {
  std::optional<DevicePartners> partners;
  if (request.partners) partners.emplace(device_, queue_, ends);
  std::optional<DeviceTotals> totals;
  if (request.totals) totals.emplace(device_, queue_);
  MatchResult result;
  const Stopwatch watch;
  opencl::write<cl_uint>(queue_, seams_, seams_of(request.rule, ends));
  for (const cl::Event& event : launch_preparation(ends, request.rule)) {
    event.wait();
    result.kernel_ms += opencl::elapsed_ms(event);
  }
  result.compute_ms = watch.ms();
  for (Rows rows; rows.last < ends - 1;) {
    rows = next_band(rows.last, ends, layout_.rows, std::min(pace_.pairs(), most_pairs_in_band));
    if (!compute(rows, request, result)) break;
    if (partners) partners->add(rows, band_.hilo());
    if (totals) totals->add(band_.hilo(), rows.pairs());
    if (request.sink) request.sink(band_);
  }
  if (partners) result.partners = partners->read();
  if (totals) result.totals = totals->read();
  return result;
}

}  // namespace pipefit
