#pragma once

#include <vector>

#include "job/job_state.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// The string that the 3-D view shows: the plan, a trial, or a plan that is partly assembled.
struct ShownString {
  std::vector<Weld> welds;  ///< Empty if there is nothing to show.
  std::size_t lead = 0;     ///< The weld in the weld panel.
  float limit_mm = 0;       ///< That weld's.
  StringLayout layout;

  const Weld& weld() const { return welds[lead]; }
  bool passes() const { return !weld().awaiting_scan && pipefit::passes(weld().judged_mm(), limit_mm); }
  /// The angle round the axis at which the lead weld is worst.
  double worst_deg(const Lot& lot) const;
  glm::dvec3 worst_point(const Lot& lot, const Scale& scale) const;
};

ShownString shown_string(const JobState& job, const View& view);

}  // namespace pipefit
