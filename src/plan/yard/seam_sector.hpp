#pragma once

#include "core/rules.hpp"

namespace pipefit::planning {

/// The rolls of a section's last pipe at which all its seams lie in the sector, or every roll if there is
/// none.
struct SectionRolls {
  std::vector<std::uint32_t> allowed;
  std::optional<std::uint32_t> present;  ///< The one that it has, if that is among them.
};

/// Where a pipe may lie for its seam to be within an angle of the top. A pipe's roll counts whole steps of
/// its datum from the sector's clockwise edge, so each weld adds its mark to the roll.
class SeamSector {
 public:
  SeamSector(const Lot& lot, double within_deg) : lot_(&lot), within_deg_(within_deg) {}

  /// The rolls of a pipe with this end towards the string's free end.
  StepRun rolls(End forward) const {
    const std::int64_t seam = in_parts(signed_degrees(lot_->seam_deg(forward)), lot_->points);
    return steps_between(-seam, in_parts(2 * within_deg_, lot_->points) - seam, lot_->points);
  }

  SectionRolls rolls(const Section& section) const;
  /// What its welds add to the roll.
  std::uint32_t roll_across(const Section& section) const;

  double seam_deg(End forward, std::uint32_t roll) const {
    return signed_degrees(360.0 * roll / lot_->points - within_deg_ + lot_->seam_deg(forward));
  }

  /// Whether no string is lost by counting rolls in whole steps from the edge.
  bool is_exact() const {
    return std::ranges::all_of(
        lot_->seams_deg, [&](double seam) { return in_parts(seam, lot_->points) % parts_of_step == 0; });
  }

 private:
  const Lot* lot_;
  double within_deg_;
};

}  // namespace pipefit::planning
