#include "match/device_matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <tuple>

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
  std::vector<std::string_view> files{"hilo.cl", "match_tile.cl"};
  files.insert(files.end(), layout.files.begin(), layout.files.end());
  return device.program(files, layout.build_options(points, rule));
}

/// Only a kernel that has been built tells how large a group it allows.
KernelLayout runnable_layout(MatrixKernel kernel, opencl::Device& device, const DeviceMatrix::Shape& shape) {
  constexpr std::uint32_t fewest_ends_for_levels = 512;
  if (kernel == MatrixKernel::tuned)
    kernel = tuned_kernel(device, shape.most_ends >= fewest_ends_for_levels && !shape.cuts_off);
  const auto& [points, rule] = std::tie(shape.points, shape.rule);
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
      layout_(runnable_layout(kernel, device, shape)),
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
          device, opencl::round_up(shape.most_ends, layout_.columns) * layout_.prepared_bytes)),
      cut_offs_(opencl::make_buffer<float>(device, shape.most_ends)),
      votes_(opencl::make_buffer<cl_int>(device, 1)),
      band_(device, queue_, std::min(pair_count(shape.most_ends), most_pairs_in_band)) {
  if (layout_.preparing_items > 0) prepare_ = cl::Kernel(program_, "prepare");
  if (shape.rule.miss_steps > 0) spread_ = cl::Kernel(program_, "spread");
  // Some drivers finish building a kernel only when it first runs.
  prepare(0, {.rule = shape.rule});
  launch_tiles({0, 0, shape.most_ends}, shape.rule, 0, 0, 1).wait();
}

double DeviceMatrix::prepare(std::uint32_t ends, const MatchRequest& request) {
  // An H100 and PoCL read at least so many radii in a clock of each unit.
  const double reads_in_slice =
      (device_.is_gpu() ? 2 : 0.1) * device_.unit_clocks_per_ms() * layout_.slice_ms;
  double ms = 0;
  const auto in_slices = [&](cl::Kernel& kernel, std::size_t items_of_an_end, std::size_t multiple,
                             std::uint32_t reads, const auto&... arguments) {
    const auto items_of = [&](std::uint32_t count) {
      return opencl::round_up(count, multiple) * items_of_an_end;
    };
    // PoCL builds a kernel anew for a much larger launch, so a warm-up is as large as any.
    const std::size_t slice = std::min(static_cast<std::size_t>(reads_in_slice / reads) + 1,
                                       items_of(ends > 0 ? ends : shape_.most_ends));
    for (std::size_t first = 0; first == 0 || first < items_of(ends); first += slice) {
      throw_if_cancelled(request.stop);
      const cl::Event event =
          opencl::launch_items(device_, queue_, kernel, slice, static_cast<cl_uint>(first),
                               static_cast<cl_uint>(std::min(first + slice, items_of(ends))), arguments...);
      event.wait();
      ms += opencl::elapsed_ms(event);
    }
  };
  const std::uint32_t miss = request.rule.miss_steps;
  if (spread_() != nullptr) in_slices(spread_, shape_.points, 1, 2 * miss + 1, radii_, miss, spans_);
  // The windows kernel loads whole tiles of columns.
  if (prepare_() != nullptr)
    in_slices(prepare_, layout_.preparing_items, layout_.columns, layout_.reads_to_prepare, radii_, spans_,
              ends, prepared_);
  return ms;
}

std::uint64_t DeviceMatrix::band_pairs(Rows done, const MatchRequest& request) const {
  if (!request.cuts_off) return std::min(pace_.pairs(), most_pairs_in_band);
  // Cut-offs tighten only between bands, and by as much as the rows that are done grow.
  const std::uint64_t rows = done.last == 0 ? PartnerLists::length + 8 : done.last / 3;
  return std::min({rows * done.ends, 8 * pace_.pairs(), most_pairs_in_band});
}

cl::Event DeviceMatrix::launch_tiles(Rows rows, const PairRule& rule, cl_uint pass, std::size_t first_tile,
                                     std::size_t tiles) {
  return opencl::launch(queue_, match_, tiles * layout_.group, layout_.group, radii_, spans_, prepared_,
                        seams_, rule.seam_gap, rule.scan_error_mm, rows.ends, rows.first, rows.last,
                        static_cast<cl_uint>(first_tile), pass, cut_offs_, votes_, band_.hilo(),
                        band_.steps());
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
  opencl::write<float>(queue_, cut_offs_, std::vector(ends, std::numeric_limits<float>::max()));
  opencl::write<cl_int>(queue_, votes_, std::array{0});
  result.kernel_ms = prepare(ends, request);
  result.compute_ms = watch.ms();
  for (Rows rows; rows.last < ends - 1;) {
    rows = next_band(rows.last, ends, layout_.rows, band_pairs(rows, request));
    if (!compute(rows, request, result)) break;
    if (partners) partners->add(rows, band_.hilo());
    if (partners && request.cuts_off) partners->write_cut_offs(cut_offs_, request.rule.scan_error_mm);
    if (totals) totals->add(band_.hilo(), rows.pairs());
    if (request.sink) request.sink(band_);
  }
  if (partners) result.partners = partners->read();
  if (totals) result.totals = totals->read();
  return result;
}

}  // namespace pipefit
