#pragma once

#include "match/host_engine.hpp"

namespace pipefit {

/// The definition, as two scalar loops on one thread: the yardstick for both answers and speed.
class ReferenceEngine final : public HostEngine {
 public:
  ReferenceEngine() : HostEngine(1, 1) {}

  std::string name() const override { return "reference"; }
  std::string device_name() const override { return "1 thread, scalar"; }

 private:
  Fitter prepare(Profiles profiles, const PairRule& rule) const override;
};

/// One pair, as the engine fits it.
Fit reference_fit(Profiles profiles, const PairRule& rule, End a, End b);

}  // namespace pipefit
