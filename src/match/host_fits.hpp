#pragma once

#include <optional>

#include "match/pruned_fit.hpp"

namespace pipefit {

/// Any pair of a lot, on demand. A run of calls with the same `a` is faster.
class HostFits {
 public:
  HostFits(Profiles profiles, const PairRule& rule)
      : profiles_(profiles),
        probes_(profiles.ends()),
        fit_(profiles.points, rule),
        fixed_(profiles.points),
        mirrored_(profiles.points, rule.miss_steps) {}

  Fit fit(End a, End b) {
    load(a, b);
    std::optional<Probes>& probes = probes_[b.index];
    if (!probes) probes = choose_probes(profiles_.profile(b));
    return fit_(fixed_, *probes, mirrored_);
  }

  void curve(End a, End b, std::span<float> hilos) {
    load(a, b);
    fit_.curve(fixed_, mirrored_, hilos);
  }

 private:
  void load(End a, End b) {
    if (!loaded_ || mirrored_.end != a) mirrored_.assign(profiles_, a);
    loaded_ = true;
    fixed_.assign(profiles_, b);
  }

  Profiles profiles_;
  std::vector<std::optional<Probes>> probes_;
  PrunedFit fit_;
  FixedEnd fixed_;
  MirroredEnd mirrored_;
  bool loaded_ = false;
};

}  // namespace pipefit
