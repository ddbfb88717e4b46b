#pragma once

// A lot as it would be with other ovality, scatter or filtering. The host and a device give the same bits.

#include <array>
#include <memory>

#include "core/lot.hpp"
#include "opencl/launch.hpp"

namespace pipefit {

/// A lot, with the parts of each end that can be made larger or smaller.
struct Shapes {
  /// In mm.
  struct Parts {
    float cosine, sine;  ///< Of two lobes.
    float offset;        ///< The mean radius less the lot's.
    float mean;
  };

  explicit Shapes(std::shared_ptr<const Lot> its_lot);

  std::shared_ptr<const Lot> lot;
  std::vector<Parts> parts;                ///< By end.
  std::vector<std::array<float, 2>> wave;  ///< The two-lobe cosine and sine, by sample.
};

/// A filter, and then so many times an end's parts added to it. With neither, every bit stays.
struct Reshaping {
  /// The profiles of these ends, one after another.
  std::vector<float> radii_of(std::span<const End> ends) const;

  std::shared_ptr<const Shapes> shapes;
  std::vector<float> weights;  ///< Of the filter, for the offsets 0, ±1, ±2 and so on.
  float ovality_gain = 0;
  float scatter_gain = 0;

  bool operator==(const Reshaping&) const = default;
};

/// The same on a device, which keeps the shapes from one call to the next. See kernels/reshape.cl.
class DeviceReshaper {
 public:
  /// Where each end's profile and mean radius go.
  enum class Places : cl_uint { as_in_the_lot, one_after_another };

  DeviceReshaper(opencl::Device& device, cl::CommandQueue queue);

  /// `ends` lists `count` of them. It does not wait for the kernel.
  void reshape(const Reshaping& reshaping, const cl::Buffer& ends, std::uint32_t count, Places places,
               const cl::Buffer& radii, const cl::Buffer& means);
  /// The bytes of profiles that have come from the host.
  std::uint64_t uploaded_bytes() const { return uploaded_bytes_; }

 private:
  opencl::Device& device_;
  cl::CommandQueue queue_;
  cl::Kernel kernel_;
  Reshaping last_;
  cl::Buffer radii_, parts_, wave_, weights_;
  std::uint64_t uploaded_bytes_ = 0;
};

}  // namespace pipefit
