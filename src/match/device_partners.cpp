#include "match/device_partners.hpp"

#include <fmt/format.h>

#include <bit>

#include "opencl/launch.hpp"

namespace pipefit {
namespace {

constexpr cl_ulong vacant = ~cl_ulong{0};

}  // namespace

DevicePartners::DevicePartners(opencl::Device& device, cl::CommandQueue queue, std::uint32_t ends)
    : device_(device),
      queue_(std::move(queue)),
      ends_(ends),
      gather_(device.program({"hilo.cl", "partners.cl"}, fmt::format("-DLENGTH={}", PartnerLists::length)),
              "gather_partners"),
      keys_(opencl::upload(device, queue_, std::vector(ends * PartnerLists::length, vacant))) {}

void DevicePartners::add(Rows rows, const cl::Buffer& band_hilo) {
  opencl::launch_items(device_, queue_, gather_, ends_ - rows.first, band_hilo, ends_, rows.first, rows.last,
                       keys_)
      .wait();
}

PartnerLists DevicePartners::read() const {
  const auto keys = opencl::read<cl_ulong>(queue_, keys_, ends_ * PartnerLists::length);
  PartnerLists lists(ends_);
  for (std::size_t at = 0; at < keys.size(); ++at) {
    if (keys[at] == vacant) continue;
    const auto hilo = std::bit_cast<float>(static_cast<std::uint32_t>(keys[at] >> 32));
    lists.offer({static_cast<std::uint32_t>(at % ends_)}, {hilo, {static_cast<std::uint32_t>(keys[at])}});
  }
  return lists;
}

}  // namespace pipefit
