#pragma once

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
    queue.enqueueCopyBuffer(hilo_, matrix, 0, rows_.first_pair() * sizeof(float),
                            rows_.pairs() * sizeof(float));
    queue.finish();
  }

 private:
  cl::CommandQueue queue_;
  cl::Buffer hilo_;
  cl::Buffer steps_;
  Rows rows_;
  std::vector<float> host_hilo_;
  std::vector<Step> host_steps_;
};

}  // namespace pipefit
