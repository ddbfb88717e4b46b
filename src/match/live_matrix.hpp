#pragma once

#include <map>

#include "match/device_matrix.hpp"
#include "match/histogram.hpp"
#include "match/kept_matrix.hpp"
#include "match/reshaping.hpp"

namespace pipefit {

/// pipefit's kernel and the classic float4 on the window's device, even if that is no GPU; the cpu engine;
/// and the reference.
enum class LiveEngine { gpu, textbook, cores, scalar };

inline constexpr std::array<std::string_view, 4> live_engine_names{"gpu", "textbook", "cores", "scalar"};

inline constexpr std::array all_live_engines{LiveEngine::gpu, LiveEngine::textbook, LiveEngine::cores,
                                             LiveEngine::scalar};

constexpr bool uses_device(LiveEngine engine) {
  return engine == LiveEngine::gpu || engine == LiveEngine::textbook;
}

/// How far one matrix has come.
struct LiveLap {
  Rows rows;                           ///< The finished ones.
  double ms = 0;                       ///< For reshaping, matching and counting.
  std::uint64_t host_bytes = 0;        ///< Of profiles and of the matrix, between the host and the device.
  std::optional<Histogram> histogram;  ///< Once it is whole.
  bool has_miss = false;               ///< A mark error is more work.

  double pairs_per_s() const { return 1000 * static_cast<double>(rows.pairs()) / ms; }
  /// An estimate, until it is whole.
  double whole_ms() const { return ms / rows.progress(); }
};

/// Reshapes a lot and matches every pair, again and again. One thread at a time may use it.
class LiveMatrix {
 public:
  struct Request {
    Reshaping reshaping;
    PairRule rule;
    LiveEngine engine = LiveEngine::gpu;
    /// The ends to match. The matrix has them in this order, so a heatmap in it fills from one corner.
    std::shared_ptr<const std::vector<End>> order;
    Histogram::Scale scale;

    bool operator==(const Request&) const = default;
  };

  /// Builds every kernel that a request with this rule for seams can need, and tries each on a few ends.
  /// Throws opencl::Error if the device's answers are not the host's.
  LiveMatrix(opencl::Device& device, const std::shared_ptr<const Shapes>& shapes, const PairRule& rule,
             unsigned threads, const std::stop_token& stop = {});

  /// `matrix` must have room for the ends. `progress` is called after each band but the last, and its time
  /// does not count. Throws Cancelled.
  LiveLap match(const Request& request, KeptMatrix& matrix, const std::stop_token& stop = {},
                const std::function<void(const LiveLap&)>& progress = {});

 private:
  DeviceMatrix& kernel_for(LiveEngine engine, const PairRule& rule);
  void try_out(Request request, const std::stop_token& stop);

  opencl::Device& device_;
  std::shared_ptr<const Lot> lot_;
  unsigned threads_;
  cl::CommandQueue queue_;
  DeviceReshaper reshaper_;
  DeviceHistogram histogram_;
  std::shared_ptr<const std::vector<End>> order_;
  cl::Buffer order_buffer_, means_;
  LiveEngine engine_ = LiveEngine::gpu;
  std::map<bool, DeviceMatrix> kernels_;  ///< That engine's, without a miss and with one.
};

}  // namespace pipefit
