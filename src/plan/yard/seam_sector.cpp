#include "plan/yard/seam_sector.hpp"

#include <cmath>

namespace pipefit::planning {

SectionRolls SeamSector::rolls(const Section& section) const {
  const std::uint32_t points = lot_->points, across = roll_across(section);
  const End first_end = section.welds.front().fixed;
  SectionRolls fitting, any;
  for (std::uint32_t first = 0; first < points; ++first) {
    std::uint32_t roll = first;
    const auto stays_inside = [&](const Weld& weld) {
      roll = (roll + facing_sample(0, weld.step, points)) % points;
      return rolls(weld.loose.other()).holds(roll, points);
    };
    const bool fits =
        rolls(first_end).holds(first, points) && std::ranges::all_of(section.welds, stays_inside);
    SectionRolls& found = fits ? fitting : any;
    found.allowed.push_back((first + across) % points);
    if (std::abs(signed_degrees(seam_deg(first_end, first) - section.seam_deg)) < 1e-6)
      found.present = found.allowed.back();
  }
  return fitting.allowed.empty() ? any : fitting;
}

std::uint32_t SeamSector::roll_across(const Section& section) const {
  std::uint32_t roll = 0;
  for (const Weld& weld : section.welds)
    roll = (roll + facing_sample(0, weld.step, lot_->points)) % lot_->points;
  return roll;
}

}  // namespace pipefit::planning
