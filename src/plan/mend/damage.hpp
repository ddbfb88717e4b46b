#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/plan.hpp"

namespace pipefit {

/// Why a string is to be mended, beyond any pipes in it that its plan has set aside.
struct Damage {
  /// The crew took another pipe for a weld. The string stays as it is up to there.
  struct Swap {
    std::uint32_t weld = 0;
    End loose;
  };

  /// A weld that failed before is left alone, unless all are to be mended or it has one of these ends.
  bool every_failing_weld = false;
  std::vector<End> suspects;
  std::optional<Swap> swap;
  /// The last revision, if there is one. Changes are counted from it.
  const Issued* issued = nullptr;
};

}  // namespace pipefit
