#pragma once

#include <optional>

#include "match/pruned_fit.hpp"

namespace pipefit {

/// Any pair of a lot, on demand. A run of calls with the same first end is faster.
class HostFits {
 public:
  HostFits(Profiles profiles, const PairRule& rule);

  // As those of PairSource.
  Fit fit(End a, End b);
  std::vector<float> fit_within(End end, std::span<const End> others, float limit);
  void curve(End a, End b, std::span<float> hilos);

 private:
  void load(End end);
  PrunedFit::Pair pair_with(End fixed);

  Profiles profiles_;
  std::vector<std::optional<Probes>> probes_;
  std::size_t probed_ = 0;
  PrunedFit fit_;
  MirroredEnd mirrored_;
  bool loaded_ = false;
};

}  // namespace pipefit
