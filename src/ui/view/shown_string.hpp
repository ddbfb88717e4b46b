#pragma once

#include <algorithm>
#include <vector>

#include "job/job_state.hpp"
#include "render/palette.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// Pipes outside the string, stacked beside the yard with their ends to the front.
struct Rack {
  std::string title;  ///< Such as "12 on hold".
  Rgba colour = 0;    ///< Of its sign.
  Rgba steel = 0;
  std::vector<PipePose> pipes;
  std::vector<Bounds> stacks;  ///< Of the pipes' axes.
};

/// The string that the 3-D view shows: the plan, a trial, or a plan that is partly assembled.
struct ShownString {
  std::vector<Weld> welds;  ///< Empty if there is nothing to show.
  std::size_t lead = 0;     ///< The weld in the weld panel.
  WeldRow row;              ///< That weld, as it is shown.
  StringLayout layout;
  const Report* report = nullptr;  ///< The job's, or the order that is previewed; null for a trial.
  /// Each weld's share of its limit, on its way from the last order's. It is under 1 if the weld passes.
  std::vector<float> shares;
  std::vector<std::uint32_t> failing;  ///< The welds whose share is not under 1.
  std::vector<std::uint32_t> changed;  ///< Those of the rest that differ from what the crew holds.
  std::vector<Rack> racks;             ///< Only in the yard.
  /// Under seam_within, the least and the greatest roll of a seam beyond the lead weld.
  glm::dvec2 later_seams_deg{180, -180};
  double centre_mm = 0;  ///< The mean of the lead weld's two bores, about which it is drawn.
  bool is_yard = false;
  bool is_cut = false;
  bool can_turn = false;  ///< The lead weld.

  const WeldRow& row_at(std::size_t at) const { return at == lead ? row : report->welds[at]; }
  /// Such as "Weld 47A".
  std::string title(std::size_t at) const {
    return report != nullptr ? "Weld " + report->welds[at].tag.text() : "Trial";
  }

  const Weld& weld() const { return welds[lead]; }

  const PipePose& fixed_pipe() const { return layout.pipes[lead]; }

  /// Turns the lead weld, and rolls the pipes beyond it. That is much less work than showing the string anew.
  void turn(const Project& project, Step step);

  /// The angle round the axis at which the lead weld is worst.
  double worst_deg(const Lot& lot) const;
  glm::dvec3 worst_point(const Lot& lot, const Scale& scale) const;
};

/// A weld's share of its limit, which is under 1 only if it passes.
float share_of(const WeldRow& row);
/// The order that is previewed, or else the job's own with any turns on trial, which may be null.
const std::shared_ptr<const Report>& kept_report(const JobState& job, const View& view);
inline const Report* shown_report(const JobState& job, const View& view) {
  return kept_report(job, view).get();
}
/// A change that waits for an answer comes before the view's own.
Dialog shown_dialog(const JobState& job, const View& view);
ShownString shown_string(const JobState& job, const View& view);
/// As it would be with another report of the same lot.
ShownString shown_string(const JobState& job, const View& view, const Report* report);

}  // namespace pipefit
