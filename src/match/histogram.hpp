#pragma once

#include <array>

#include "core/band.hpp"
#include "opencl/launch.hpp"

namespace pipefit {

/// How the hi-lo of all pairs is spread. A pipe's own two ends are no pair. See kernels/histogram.cl.
struct Histogram {
  static constexpr std::size_t bin_count = 80;

  struct Scale {
    float low_mm = 0, high_mm = 1, limit_mm = 0.5F;

    bool operator==(const Scale&) const = default;
  };

  std::array<std::uint32_t, bin_count> bins{};  ///< Of equal width, over the scale.
  std::uint32_t above = 0;
  std::uint32_t passing = 0;
};

/// Counts a matrix where it lies, on the device.
class DeviceHistogram {
 public:
  DeviceHistogram(opencl::Device& device, cl::CommandQueue queue);

  /// `order` holds the end in each of the matrix's rows. The first row starts the count again.
  void add(const cl::Buffer& matrix, const cl::Buffer& order, Rows rows, const Histogram::Scale& scale);
  Histogram read() const { return opencl::read<Histogram>(queue_, counts_, 1).front(); }

 private:
  cl::CommandQueue queue_;
  cl::Kernel kernel_;
  std::size_t group_;
  cl::Buffer counts_;
};

}  // namespace pipefit
