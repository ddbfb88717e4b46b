#pragma once

#include <vector>

#include "clean/trace.hpp"

namespace pipefit {

struct Spike {
  Sample sample;
  double height = 0;  ///< mm, outwards from the samples around it.
};

/// Takes the spikes out, by the rule in docs/scans.md, and touches no other sample.
/// Samples are sorted by angle, and there are at least three.
std::vector<Spike> remove_spikes(std::vector<Sample>& samples);

}  // namespace pipefit
