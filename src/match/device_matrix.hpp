#pragma once

#include "match/device_band.hpp"
#include "match/kernel_layout.hpp"
#include "match/slice_pace.hpp"

namespace pipefit {

/// One matrix kernel, built and warmed up, with room for its profiles. It can match again and again, with no
/// build and no allocation. It launches in short slices, which keeps desktop watchdogs quiet and the viewer
/// fluid, and lets it be cancelled.
class DeviceMatrix {
 public:
  struct Shape {
    std::uint32_t points = 0;
    std::uint32_t most_ends = 0;
    PairRule rule;  ///< Later rules must have a miss and a gap between seams just if this has.
    double longest_slice_ms = INFINITY;
    bool cuts_off = false;  ///< As most of its requests will.
  };

  DeviceMatrix(opencl::Device& device, cl::CommandQueue queue, MatrixKernel kernel, const Shape& shape);

  /// To be filled through the same queue.
  const cl::Buffer& radii() const { return radii_; }
  /// Of the first so many profiles there.
  MatchResult match(std::uint32_t ends, const MatchRequest& request);

 private:
  /// Runs what the matrix kernel needs done first, and returns its time. With no ends it is only a warm-up.
  double prepare(std::uint32_t ends, const MatchRequest& request);
  /// Of the next band.
  std::uint64_t band_pairs(Rows done, const MatchRequest& request) const;
  cl::Event launch_tiles(Rows rows, const PairRule& rule, cl_uint pass, std::size_t first_tile,
                         std::size_t tiles);
  /// False if the time box ran out first.
  bool compute(Rows rows, const MatchRequest& request, MatchResult& result);

  opencl::Device& device_;
  cl::CommandQueue queue_;
  Shape shape_;
  KernelLayout layout_;
  cl::Program program_;
  cl::Kernel match_, prepare_, spread_;
  SlicePace pace_;
  cl::Buffer radii_, spans_, seams_, prepared_, cut_offs_, votes_;
  DeviceBand band_;
};

}  // namespace pipefit
