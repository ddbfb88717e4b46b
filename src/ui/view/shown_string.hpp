#pragma once

#include <algorithm>
#include <vector>

#include "job/job_state.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// The string that the 3-D view shows: the plan, a trial, or a plan that is partly assembled.
struct ShownString {
  std::vector<Weld> welds;  ///< Empty if there is nothing to show.
  std::size_t lead = 0;     ///< The weld in the weld panel.
  WeldRow row;              ///< That weld, as it is shown.
  StringLayout layout;
  const Report* report = nullptr;  ///< The job's, or the order that is previewed; null for a trial.
  /// Each weld's share of its limit, on its way from the last order's. It is under 1 if the weld passes.
  std::vector<float> shares;
  std::vector<float> limits_mm;
  bool can_turn = false;  ///< The lead weld.

  const WeldRow& row_at(std::size_t at) const { return at == lead ? row : report->welds[at]; }
  /// Such as "Weld 47A".
  std::string title(std::size_t at) const {
    return report != nullptr ? "Weld " + report->welds[at].tag.text() : "Trial";
  }
  std::size_t failing() const {
    return static_cast<std::size_t>(std::ranges::count_if(shares, [](float share) { return share >= 1; }));
  }

  const Weld& weld() const { return welds[lead]; }

  /// The angle round the axis at which the lead weld is worst.
  double worst_deg(const Lot& lot) const;
  glm::dvec3 worst_point(const Lot& lot, const Scale& scale) const;
};

/// The order that is previewed, or else the job's own, which may be null.
const Report* shown_report(const JobState& job, const View& view);
ShownString shown_string(const JobState& job, const View& view);

}  // namespace pipefit
