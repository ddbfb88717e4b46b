#include "core/pair_rule.hpp"

#include <algorithm>

namespace pipefit {

StepRun steps_between(std::int64_t low, std::int64_t high, std::uint32_t points) {
  const std::int64_t lift = 2 * parts_of_step * points;
  const std::int64_t first = (low + lift + parts_of_step - 1) / parts_of_step;
  const std::int64_t count = (high + lift) / parts_of_step - first + 1;
  return {static_cast<std::uint32_t>(first % points),
          static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, points))};
}

PairRule PairRule::of(const Lot& lot, const PlanOptions& options) {
  const double miss =
      std::ceil(std::min(options.degrees(options.mark_error), 180.0) * lot.points / 360 - 1e-9);
  const auto parts = [&](double degrees) {
    return static_cast<std::uint32_t>(in_parts(std::min(degrees, 180.0), lot.points));
  };
  const std::uint32_t gap = parts(options.planned_gap_deg());
  return {std::min(static_cast<std::uint32_t>(std::max(miss, 0.0)), lot.points / 2), options.scan_error_mm,
          gap, gap > 0 ? &lot : nullptr, parts(options.degrees(options.seam_apart))};
}

std::uint32_t PairRule::seam_of(End end) const {
  const std::int64_t turn = parts_of_step * lot->points;
  const double degrees = lot->seam_deg(order != nullptr ? order[end.index] : end);
  return std::isnan(degrees)
             ? 0
             : static_cast<std::uint32_t>((in_parts(degrees, lot->points) % turn + turn) % turn);
}

StepRun PairRule::within(std::uint32_t gap, End a, End b) const {
  if (gap == 0) return {};
  // The seams meet when the mark is the sum of their angles, and the step falls as the mark rises.
  const std::int64_t meeting = (lot->points / 2 + lot->points) * parts_of_step - seam_of(a) - seam_of(b);
  return steps_between(meeting - gap + 1, meeting + gap - 1, lot->points);
}

}  // namespace pipefit
