#pragma once

#include <vector>

#include "clean/trace.hpp"

namespace pipefit {

struct Spike {
  Sample sample;
  double height = 0;  ///< mm, outwards from the samples around it.
};

/// The thresholds of the rule in docs/scans.md. The defaults are those for new scans.
struct SpikeRule {
  double least_mm = 0.5;
  double least_deviations = 8;  ///< Of the scan's noise.
  double widest_deg = 4;
};

/// Takes the spikes out, and touches no other sample.
/// Samples are sorted by angle, and there are at least three.
std::vector<Spike> remove_spikes(std::vector<Sample>& samples, const SpikeRule& rule = {});

/// The deviation of the readings, from the median second difference, which shape and spikes hardly move.
double noise_deviation(const Ring& ring);

std::string describe_spikes(const std::vector<Spike>& spikes, std::string_view noun = "spike");

/// Narrow bumps that are too wide to be spikes, such as a drop of water. They stay, for they may be steel.
/// The samples are as above, and centred.
std::vector<Spike> find_bumps(const std::vector<Sample>& samples);

}  // namespace pipefit
