#include "match/opencl_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/errors.hpp"
#include "core/stopwatch.hpp"
#include "match/device_band.hpp"
#include "opencl/device_list.hpp"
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

/// Sizes launches, in pairs, so that each takes about `slice_ms`.
class SlicePace {
 public:
  SlicePace(const opencl::Device& device, double gaps_per_pair, double slice_ms) : slice_ms_(slice_ms) {
    // Only a first guess. The compute units of an integrated GPU may be an eighth as wide.
    const double gaps_per_clock = !device.is_gpu() ? 6 : opencl::is_integrated(device.handle()) ? 4 : 32;
    const double unpruned_pairs_per_ms = gaps_per_clock * device.unit_clocks_per_ms() / gaps_per_pair;
    pairs_ = std::max(unpruned_pairs_per_ms * (device.is_gpu() ? 2 : 0.5), 1.0);
    // Pruning may stop working part-way through a lot; even then a launch must end soon enough to cancel.
    most_pairs_ = std::max(unpruned_pairs_per_ms * longest_ms, 1.0);
  }

  std::uint64_t pairs() const { return static_cast<std::uint64_t>(pairs_); }
  void record(double pairs, double ms) {
    // A launch cut short by the end of its band says little, unless it was slow all the same.
    if (pairs < pairs_ / 4 && ms < slice_ms_) return;
    const double pairs_per_ms = pairs / std::max(ms, 1e-3);
    // A launch that overran shows how slow the lot can be on this device, whatever was guessed.
    if (ms > longest_ms) most_pairs_ = std::clamp(pairs_per_ms * longest_ms, 1.0, most_pairs_);
    pairs_ = std::clamp(pairs_per_ms * slice_ms_, 1.0, std::min(most_pairs_, 16 * pairs_));
  }

 private:
  static constexpr double longest_ms = 150;

  double slice_ms_;
  double pairs_;
  double most_pairs_;
};

/// One call of match(): the buffers, and the figures so far.
class Run {
 public:
  Run(opencl::Device& device, MatrixKernel kernel, Profiles profiles, const MatchRequest& request)
      : device_(device),
        profiles_(profiles),
        request_(request),
        layout_(runnable_layout(kernel, device, profiles.points, request.rule)),
        program_(program_of(layout_, device, profiles.points, request.rule)),
        match_(program_, "match"),
        queue_(device.make_queue()),
        pace_(device, static_cast<double>(profiles.points) * profiles.points / layout_.passes,
              layout_.slice_ms),
        radii_(room_for_radii(profiles.radii.size(), device)),
        spans_(request.rule.miss_steps > 0 ? room_for_radii(2 * profiles.radii.size(), device) : radii_),
        seams_(opencl::upload(device, queue_, seams_of(request.rule, profiles.ends()))),
        prepared_count_(static_cast<cl_uint>(opencl::round_up(profiles.ends(), layout_.columns) *
                                             layout_.prepared_per_end)),
        prepared_(
            opencl::make_buffer<std::byte>(device, std::size_t{prepared_count_} * layout_.prepared_bytes)),
        band_(device, queue_, std::min(pair_count(profiles.ends()), most_pairs_in_band)) {
    if (layout_.prepared_per_end > 0) prepare_ = cl::Kernel(program_, "prepare");
    if (request.rule.miss_steps > 0) spread_ = cl::Kernel(program_, "spread");
  }

  MatchResult finish() {
    warm_up();
    std::optional<DevicePartners> partners;
    if (request_.partners) partners.emplace(device_, queue_, profiles_.ends());
    std::optional<DeviceTotals> totals;
    if (request_.totals) totals.emplace(device_, queue_);
    upload();
    for (Rows rows; rows.last < profiles_.ends() - 1;) {
      rows =
          next_band(rows.last, profiles_.ends(), layout_.rows, std::min(pace_.pairs(), most_pairs_in_band));
      if (!compute(rows)) break;
      if (partners) partners->add(rows, band_.hilo());
      if (totals) totals->add(band_.hilo(), rows.pairs());
      if (request_.sink) request_.sink(band_);
    }
    if (partners) result_.partners = partners->read();
    if (totals) result_.totals = totals->read();
    return std::move(result_);
  }

 private:
  cl::Event launch_prepare(cl_uint count) {
    return opencl::launch_items(device_, queue_, prepare_, prepared_count_, radii_, spans_, profiles_.ends(),
                                count, prepared_);
  }

  cl::Event launch_spread(std::size_t count) {
    return opencl::launch_items(device_, queue_, spread_, profiles_.radii.size(), radii_,
                                static_cast<cl_uint>(count), request_.rule.miss_steps, spans_);
  }

  /// Gives its time.
  double finish_launch(const cl::Event& event) {
    event.wait();
    const double ms = opencl::elapsed_ms(event);
    result_.kernel_ms += ms;
    return ms;
  }

  cl::Event launch_tiles(Rows rows, cl_uint pass, std::size_t first_tile, std::size_t tiles) {
    return opencl::launch(queue_, match_, tiles * layout_.group, layout_.group, radii_, spans_, prepared_,
                          seams_, request_.rule.seam_gap, request_.rule.scan_error_mm, rows.ends, rows.first,
                          rows.last, static_cast<cl_uint>(first_tile), pass, band_.hilo(), band_.steps());
  }

  /// Launches that do nothing: some drivers finish building a kernel only when it first runs.
  void warm_up() {
    if (spread_() != nullptr) launch_spread(0);
    if (prepare_() != nullptr) launch_prepare(0);
    launch_tiles({0, 0, profiles_.ends()}, 0, 0, 1).wait();
  }

  void upload() {
    const Stopwatch watch;
    opencl::write<float>(queue_, radii_, profiles_.radii);
    if (spread_() != nullptr) finish_launch(launch_spread(profiles_.radii.size()));
    if (prepare_() != nullptr) finish_launch(launch_prepare(prepared_count_));
    result_.compute_ms += watch.ms();
  }

  /// False if the time box ran out first.
  bool compute(Rows rows) {
    band_.start(rows);
    for (cl_uint pass = 0; pass < layout_.passes; ++pass)
      if (!make_pass(rows, pass)) return false;
    return true;
  }

  bool make_pass(Rows rows, cl_uint pass) {
    const std::size_t across = divide_up(rows.ends, layout_.columns) - rows.first / layout_.columns;
    const std::size_t tiles = divide_up(rows.count(), layout_.rows) * across;
    const std::size_t slices = std::max<std::size_t>(rows.pairs() / pace_.pairs(), 1);
    const std::size_t busy = device_.handle().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const std::size_t tiles_in_slice = std::max(divide_up(tiles, slices), busy);
    for (std::size_t first = 0; first < tiles; first += tiles_in_slice) {
      throw_if_cancelled(request_.stop);
      if (result_.pairs > 0 && result_.compute_ms > request_.time_box_ms) return false;
      const Stopwatch watch;
      const std::size_t last = std::min(first + tiles_in_slice, tiles);
      const double ms = finish_launch(launch_tiles(rows, pass, first, last - first));
      const std::uint64_t pairs = rows.pairs() * last / tiles - rows.pairs() * first / tiles;
      pace_.record(static_cast<double>(pairs), ms);
      pair_passes_ += pairs;
      result_.pairs = pair_passes_ / layout_.passes;
      result_.compute_ms += watch.ms();
    }
    return true;
  }

  opencl::Device& device_;
  Profiles profiles_;
  const MatchRequest& request_;
  KernelLayout layout_;
  cl::Program program_;
  cl::Kernel match_;
  cl::Kernel prepare_;
  cl::Kernel spread_;
  cl::CommandQueue queue_;
  SlicePace pace_;
  cl::Buffer radii_;
  cl::Buffer spans_;
  cl::Buffer seams_;
  cl_uint prepared_count_;
  cl::Buffer prepared_;
  DeviceBand band_;
  std::uint64_t pair_passes_ = 0;
  MatchResult result_;
};

}  // namespace

std::string OpenclEngine::name() const {
  if (kernel_ == MatrixKernel::classic) return "classic";
  return kernel_ == MatrixKernel::classic_float4 ? "classic-float4" : "opencl";
}

MatchResult OpenclEngine::match(Profiles profiles, const MatchRequest& request) {
  return Run(device_, kernel_, profiles, request).finish();
}

}  // namespace pipefit
