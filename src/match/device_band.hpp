#pragma once

// A band on the device, and what is gathered from it there.

#include <fmt/format.h>

#include <bit>

#include "core/parallel.hpp"
#include "match/engine.hpp"
#include "opencl/launch.hpp"

namespace pipefit {

/// Room on the device for one band after another.
class DeviceBand final : public FinishedBand {
 public:
  DeviceBand(const opencl::Device& device, cl::CommandQueue queue, std::size_t most_pairs)
      : queue_(std::move(queue)),
        hilo_(opencl::make_buffer<float>(device, most_pairs)),
        steps_(opencl::make_buffer<Step>(device, most_pairs)) {}

  void start(Rows rows) { rows_ = rows; }
  const cl::Buffer& hilo() const { return hilo_; }
  const cl::Buffer& steps() const { return steps_; }

  Rows rows() const override { return rows_; }

  Band on_host() override {
    host_hilo_ = opencl::read<float>(queue_, hilo_, rows_.pairs());
    host_steps_ = opencl::read<Step>(queue_, steps_, rows_.pairs());
    return {rows_, host_hilo_, host_steps_};
  }

  std::vector<Fit> cells(std::uint32_t i, std::uint32_t j, std::uint32_t count) override {
    const std::size_t first = pair_index(i, j, rows_.ends) - rows_.first_pair();
    const auto hilo = opencl::read<float>(queue_, hilo_, count, first);
    const auto steps = opencl::read<Step>(queue_, steps_, count, first);
    std::vector<Fit> fits(count);
    for (std::size_t at = 0; at < count; ++at) fits[at] = {hilo[at], steps[at]};
    return fits;
  }

  void copy_into(const cl::CommandQueue& queue, const cl::Buffer& matrix) override {
    cl::Event copied;
    queue.enqueueCopyBuffer(hilo_, matrix, 0, rows_.first_pair() * sizeof(float),
                            rows_.pairs() * sizeof(float), nullptr, &copied);
    copied.wait();
  }

 private:
  cl::CommandQueue queue_;
  cl::Buffer hilo_;
  cl::Buffer steps_;
  Rows rows_;
  std::vector<float> host_hilo_;
  std::vector<Step> host_steps_;
};

/// Partner lists gathered on the device, so that no band has to be read back.
class DevicePartners {
 public:
  DevicePartners(opencl::Device& device, cl::CommandQueue queue, std::uint32_t ends)
      : device_(device),
        queue_(std::move(queue)),
        ends_(ends),
        shares_(device.is_gpu() ? 32 : 2),
        program_(device.program({"hilo.cl", "partners.cl"},
                                fmt::format("-DLENGTH={} -DSHARES={}", PartnerLists::length, shares_))),
        gather_columns_(program_, "gather_columns"),
        scan_rows_(program_, "scan_rows"),
        merge_shares_(program_, "merge_shares"),
        take_cut_offs_(program_, "take_cut_offs"),
        share_keys_(opencl::make_buffer<cl_ulong>(
            device, PartnerLists::length * shares_ * std::min(ends, rows_at_once))),
        keys_(opencl::upload(device, queue_, std::vector(ends * PartnerLists::length, vacant_key))) {}

  void add(Rows rows, const cl::Buffer& band_hilo) {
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

  /// For each end whose list is full, writes the gap at which a later pair cannot get into it.
  void write_cut_offs(const cl::Buffer& cut_offs, float scan_error_mm) {
    opencl::launch_items(device_, queue_, take_cut_offs_, ends_, ends_, keys_, scan_error_mm, cut_offs);
  }

  PartnerLists read() const {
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

 private:
  static constexpr cl_ulong vacant_key = ~cl_ulong{0};
  static constexpr std::uint32_t rows_at_once = 1024;

  const opencl::Device& device_;
  cl::CommandQueue queue_;
  std::uint32_t ends_;
  std::uint32_t shares_;  ///< Of a row.
  cl::Program program_;
  cl::Kernel gather_columns_, scan_rows_, merge_shares_, take_cut_offs_;
  cl::Buffer share_keys_;
  cl::Buffer keys_;
};

/// Totals taken on the device, so that no band has to be read back.
class DeviceTotals {
 public:
  DeviceTotals(opencl::Device& device, cl::CommandQueue queue)
      : device_(device),
        queue_(std::move(queue)),
        tallies_(device.is_gpu() ? 1 << 16 : 16),
        add_(device.program({"totals.cl"}, ""), "add_to_totals"),
        ranges_(opencl::upload(device, queue_, std::vector(tallies_, cl_float2{{INFINITY, 0}}))),
        sums_(opencl::upload(device, queue_, std::vector<cl_ulong4>(tallies_))) {}

  void add(const cl::Buffer& band_hilo, std::uint64_t count) {
    opencl::launch_items(device_, queue_, add_, tallies_, band_hilo, static_cast<cl_uint>(count), tallies_,
                         ranges_, sums_)
        .wait();
  }

  Totals read() const {
    const auto ranges = opencl::read<cl_float2>(queue_, ranges_, tallies_);
    const auto sums = opencl::read<cl_ulong4>(queue_, sums_, tallies_);
    Totals totals;
    for (std::size_t k = 0; k < tallies_; ++k)
      totals.add({ranges[k].s[0], ranges[k].s[1], sums[k].s[0], sums[k].s[1], sums[k].s[2]});
    return totals;
  }

 private:
  const opencl::Device& device_;
  cl::CommandQueue queue_;
  std::uint32_t tallies_;
  cl::Kernel add_;
  cl::Buffer ranges_;
  cl::Buffer sums_;
};

}  // namespace pipefit
