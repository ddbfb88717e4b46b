#include "match/device_partners.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/parallel.hpp"
#include "opencl/launch.hpp"

namespace pipefit {
namespace {

constexpr cl_ulong vacant_key = ~cl_ulong{0};
constexpr std::uint32_t rows_at_once = 1024;

}  // namespace

DevicePartners::DevicePartners(opencl::Device& device, cl::CommandQueue queue, std::uint32_t ends)
    : device_(device),
      queue_(std::move(queue)),
      ends_(ends),
      shares_(device.is_gpu() ? 32 : 2),
      program_(device.program({"hilo.cl", "partners.cl"},
                              fmt::format("-DLENGTH={} -DSHARES={}", PartnerLists::length, shares_))),
      gather_columns_(program_, "gather_columns"),
      scan_rows_(program_, "scan_rows"),
      merge_shares_(program_, "merge_shares"),
      share_keys_(opencl::make_buffer<cl_ulong>(
          device, PartnerLists::length * shares_ * std::min(ends, rows_at_once))),
      keys_(opencl::upload(device, queue_, std::vector(ends * PartnerLists::length, vacant_key))) {}

void DevicePartners::add(Rows rows, const cl::Buffer& band_hilo) {
  opencl::launch_items(device_, queue_, gather_columns_, ends_ - rows.first, band_hilo, ends_, rows.first,
                       rows.last, keys_);
  for (std::uint32_t from = rows.first; from < rows.last; from += rows_at_once) {
    const std::uint32_t count = std::min(rows.last - from, rows_at_once);
    opencl::launch_items(device_, queue_, scan_rows_, std::size_t{count} * shares_, band_hilo, ends_,
                         rows.first, from, count, keys_, share_keys_);
    opencl::launch_items(device_, queue_, merge_shares_, count, ends_, from, count, share_keys_, keys_);
  }
  queue_.finish();
}

PartnerLists DevicePartners::read() const {
  const auto keys = opencl::read<cl_ulong>(queue_, keys_, ends_ * PartnerLists::length);
  PartnerLists lists(ends_);
  in_parallel_runs(ends_, 4096, [&](std::size_t first, std::size_t last) {
    for (End end{static_cast<std::uint32_t>(first)}; end.index < last; ++end.index)
      for (std::size_t at = end.index; at < keys.size() && keys[at] != vacant_key; at += ends_)
        lists.offer(end, {std::bit_cast<float>(static_cast<std::uint32_t>(keys[at] >> 32)),
                          {static_cast<std::uint32_t>(keys[at])}});
  });
  return lists;
}

}  // namespace pipefit
