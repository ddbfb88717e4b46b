#include "match/histogram.hpp"

#include <fmt/format.h>

namespace pipefit {

DeviceHistogram::DeviceHistogram(opencl::Device& device, cl::CommandQueue queue)
    : queue_(std::move(queue)),
      kernel_(device.program({"hilo.cl", "histogram.cl"}, fmt::format("-DBINS={}", Histogram::bin_count)),
              "count_pairs"),
      group_(device.is_gpu() ? std::min<std::size_t>(device.largest_group(kernel_), 128) : 1),
      counts_(opencl::make_buffer<Histogram>(device, 1)) {}

void DeviceHistogram::add(const cl::Buffer& matrix, const cl::Buffer& order, Rows rows,
                          const Histogram::Scale& scale) {
  if (rows.first == 0) queue_.enqueueFillBuffer(counts_, cl_uint{0}, 0, sizeof(Histogram));
  opencl::launch(queue_, kernel_, rows.count() * group_, group_, matrix, order, rows.ends, rows.first,
                 scale.low_mm, scale.high_mm, scale.limit_mm, counts_);
}

}  // namespace pipefit
