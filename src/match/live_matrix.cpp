#include "match/live_matrix.hpp"

#include "core/stopwatch.hpp"
#include "match/cpu_engine.hpp"
#include "match/reference_engine.hpp"
#include "opencl/error.hpp"

namespace pipefit {
namespace {

/// The window's own kernels wait for a slice, so it must be shorter than a frame.
constexpr double live_slice_ms = 12;

}  // namespace

LiveMatrix::LiveMatrix(opencl::Device& device, const std::shared_ptr<const Shapes>& shapes,
                       const PairRule& rule, unsigned threads, const std::stop_token& stop)
    : device_(device),
      lot_(shapes->lot),
      threads_(threads),
      queue_(device.make_queue()),
      reshaper_(device, queue_),
      histogram_(device, queue_),
      order_buffer_(opencl::make_buffer<End>(device, lot_->ends())),
      means_(opencl::make_buffer<float>(device, lot_->ends())) {
  Request request{{shapes, {0.5F, 0.25F}, 0.5F, -0.5F}, rule};
  request.order = std::make_shared<const std::vector<End>>(std::vector<End>{{3}, {0}, {2}, {1}});
  for (const LiveEngine engine : {LiveEngine::textbook, LiveEngine::gpu})
    for (const std::uint32_t miss_steps : {0, 1}) {
      request.engine = engine;
      request.rule.miss_steps = miss_steps;
      try_out(request, stop);
    }
}

void LiveMatrix::try_out(Request request, const std::stop_token& stop) {
  const auto ends = static_cast<std::uint32_t>(request.order->size());
  KeptMatrix matrix(device_, ends);
  const auto figures = [&] {
    match(request, matrix, stop);
    return opencl::read<float>(queue_, matrix.hilo(), pair_count(ends));
  };
  const std::vector<float> on_device = figures();
  request.engine = LiveEngine::cores;
  // A driver may round the reshaping otherwise, which matters to no weld.
  if (!std::ranges::equal(on_device, figures(), [](float a, float b) { return std::abs(a - b) < 1e-3F; }))
    throw opencl::Error("the OpenCL driver gave a wrong answer for a reshaped lot",
                        "do not trust it: try another --device");
}

DeviceMatrix& LiveMatrix::kernel_for(LiveEngine engine, const PairRule& rule) {
  if (std::exchange(engine_, engine) != engine) kernels_.clear();
  return kernels_
      .try_emplace(rule.miss_steps > 0, device_, queue_,
                   engine == LiveEngine::gpu ? MatrixKernel::tuned : MatrixKernel::classic_float4,
                   DeviceMatrix::Shape{lot_->points, lot_->ends(), rule, live_slice_ms})
      .first->second;
}

LiveLap LiveMatrix::match(const Request& request, KeptMatrix& matrix, const std::stop_token& stop,
                          const std::function<void(const LiveLap&)>& progress) {
  const std::vector<End>& order = *request.order;
  const auto ends = static_cast<std::uint32_t>(order.size());
  DeviceMatrix* kernel = uses_device(request.engine) ? &kernel_for(request.engine, request.rule) : nullptr;
  LiveLap lap{.has_miss = request.rule.miss_steps > 0};
  Stopwatch watch;
  MatchRequest matching{.rule = request.rule, .stop = stop};
  matching.rule.order = order.data();
  matching.sink = [&](FinishedBand& band) {
    matrix.add(band);
    lap.rows = {0, band.rows().last, ends};
    if (kernel == nullptr) lap.host_bytes += band.rows().pairs() * sizeof(float);
    if (!progress || lap.rows.last + 1 == ends) return;
    lap.ms += watch.ms();
    progress(lap);
    watch = {};
  };
  if (std::exchange(order_, request.order) != request.order) opencl::write<End>(queue_, order_buffer_, order);
  if (kernel != nullptr) {
    const std::uint64_t uploaded = reshaper_.uploaded_bytes();
    reshaper_.reshape(request.reshaping, order_buffer_, ends, DeviceReshaper::Places::one_after_another,
                      kernel->radii(), means_);
    lap.host_bytes = reshaper_.uploaded_bytes() - uploaded;
    kernel->match(ends, matching);
  } else if (const std::vector<float> radii = request.reshaping.radii_of(order);
             request.engine == LiveEngine::cores) {
    CpuEngine(threads_).match({lot_->points, radii}, matching);
  } else {
    ReferenceEngine().match({lot_->points, radii}, matching);
  }
  histogram_.add(matrix.hilo(), order_buffer_, lap.rows, request.scale);
  lap.histogram = histogram_.read();
  lap.ms += watch.ms();
  return lap;
}

}  // namespace pipefit
