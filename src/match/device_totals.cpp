#include "match/device_totals.hpp"

#include "opencl/launch.hpp"

namespace pipefit {

DeviceTotals::DeviceTotals(opencl::Device& device, cl::CommandQueue queue)
    : device_(device),
      queue_(std::move(queue)),
      tallies_(device.is_gpu() ? 1 << 16 : 16),
      add_(device.program({"totals.cl"}, ""), "add_to_totals"),
      ranges_(opencl::upload(device, queue_, std::vector(tallies_, cl_float2{{INFINITY, 0}}))),
      sums_(opencl::upload(device, queue_, std::vector<cl_ulong4>(tallies_))) {}

void DeviceTotals::add(const cl::Buffer& band_hilo, std::uint64_t count) {
  opencl::launch_items(device_, queue_, add_, tallies_, band_hilo, static_cast<cl_uint>(count), tallies_,
                       ranges_, sums_)
      .wait();
}

Totals DeviceTotals::read() const {
  const auto ranges = opencl::read<cl_float2>(queue_, ranges_, tallies_);
  const auto sums = opencl::read<cl_ulong4>(queue_, sums_, tallies_);
  Totals totals;
  for (std::size_t k = 0; k < tallies_; ++k)
    totals.add({ranges[k].s[0], ranges[k].s[1], sums[k].s[0], sums[k].s[1], sums[k].s[2]});
  return totals;
}

}  // namespace pipefit
