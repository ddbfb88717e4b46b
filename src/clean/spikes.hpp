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

/// Narrow bumps that are too wide to be spikes, such as a drop of water. They stay, for they may be steel.
/// The samples are as above, and centred.
std::vector<Spike> find_bumps(const std::vector<Sample>& samples);

}  // namespace pipefit
