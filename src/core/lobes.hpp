#pragma once

#include <complex>
#include <vector>

#include "core/lot.hpp"

namespace pipefit {

/// One term of the discrete Fourier transform, for profiles of one length.
class LobeWave {
 public:
  /// There must be more than two points to a lobe.
  LobeWave(std::uint32_t lobes, std::uint32_t points);

  /// The cosine and the sine of the wave at a sample.
  std::complex<double> at(std::uint32_t sample) const { return wave_[sample]; }
  /// How many mm of that cosine and that sine a profile holds. The magnitude is the lobes' amplitude.
  std::complex<double> part_of(Profile profile) const;

 private:
  std::vector<std::complex<double>> wave_;
};

/// The ends in an order in which neighbours are alike, however they are turned. They are halved again and
/// again, by whichever varies most among them: the mean radius, or the amplitude of two, three or four lobes.
std::vector<End> ends_by_shape(Profiles profiles);

}  // namespace pipefit
