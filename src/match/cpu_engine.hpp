#pragma once

#include "match/host_engine.hpp"

namespace pipefit {

/// PrunedFit on every core.
class CpuEngine final : public HostEngine {
 public:
  /// 0 threads means one for each core.
  explicit CpuEngine(unsigned threads = 0);

  std::string name() const override { return "cpu"; }
  std::string device_name() const override;

 private:
  Fitter prepare(Profiles profiles, const PairRule& rule) const override;
};

}  // namespace pipefit
