#pragma once

#include "plan/yard/beam.hpp"

namespace pipefit::planning {

/// Sets the course of each pass of the beam, from how hard each end is to fit and from where earlier passes
/// met trouble.
class Pilot {
 public:
  Pilot(const Problem& problem, BeamCrew& crew);

  /// For a pass that keeps about `width` states on average.
  Course course(const Pricing& pricing, double width) const;

  /// Takes note of the welds of a pass's string that stand in the way.
  void learn(const Candidate& found, const Pricing& pricing);

 private:
  static constexpr std::uint32_t samples = 64;

  const Problem& problem_;
  std::vector<std::array<float, samples>>
      shares_;                     ///< Of their limits, that each node's welds with some others take.
  std::vector<float> surcharges_;  ///< By node.
  std::vector<float> trouble_;     ///< By place.
};

}  // namespace pipefit::planning
