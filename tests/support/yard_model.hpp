#pragma once

// The yard's rules, checked on pipes that are swung and rolled in 3-D, with none of the planner's formulas.

#include <gtest/gtest.h>

#include <algorithm>

#include "report/report.hpp"
#include "support/assembly.hpp"

namespace pipefit::testing {

/// A pipe lies along z with its North end forward, at +z, and its datum line towards +x.
struct LaidPipe {
  Pipe pipe = 0;
  bool forward_is_north = false;
  glm::dmat4 pose{1};

  /// `datum_deg` is counter-clockwise from the top, +x, for someone who faces the string's free end.
  LaidPipe(End forward, double datum_deg)
      : pipe(forward.pipe()), forward_is_north(forward.side() == Side::north) {
    pose = glm::rotate(pose, glm::radians(datum_deg), {0, 0, 1});
    if (!forward_is_north) pose = glm::rotate(pose, glm::pi<double>(), {1, 0, 0});
  }

  double roll_of(double north_deg) const {
    const glm::dvec4 line =
        pose * glm::dvec4(std::cos(glm::radians(north_deg)), std::sin(glm::radians(north_deg)), 0, 0);
    return glm::degrees(std::atan2(line.y, line.x));
  }
  double seam_roll(const Lot& lot) const { return roll_of(lot.seams_deg.empty() ? 0 : lot.seams_deg[pipe]); }
};

inline double judged_in_3d(const Lot& lot, const PlanOptions& options, End fixed, End loose, double mark) {
  const auto miss = static_cast<int>(std::ceil(options.mark_error.value * lot.points / 360));
  float worst = 0;
  for (int by = -miss; by <= miss; ++by)
    worst = std::max(worst,
                     assembled_hilo(lot.profile(fixed), lot.profile(loose), mark + 360.0 * by / lot.points));
  return worst + options.scan_error_mm;
}

inline float limit_of(const PlanOptions& options, std::size_t number, double metres) {
  std::optional<float> least;
  for (const Zone& zone : options.zones)
    if (const double at = zone.in_metres ? metres : static_cast<double>(number);
        at >= zone.from && at <= zone.to)
      least = std::min(least.value_or(zone.limit_mm), zone.limit_mm);
  return least.value_or(options.limit_mm);
}

/// From 0, in a string with so many places.
inline std::size_t place_of(const Pin& pin, const PlanOptions& options, std::size_t places) {
  return pin.place == Pin::last ? places - (options.end_with ? 2 : 1)
                                : pin.place - (options.start_with ? 0 : 1);
}

inline double apart_deg(double a, double b) {
  return std::abs(std::remainder(a - b, 360));
}

/// Angles must be in degrees.
inline void expect_rules_kept(const Report& report) {
  const Lot& lot = report.lot();
  const PlanOptions& options = report.options();
  const String& string = report.string();
  constexpr double slack = 2e-3;
  std::vector<LaidPipe> laid{
      {string.welds[0].fixed, string.first_seam_deg - LaidPipe(string.welds[0].fixed, 0).seam_roll(lot)}};
  double metres = 0;
  for (std::size_t at = 0; at < string.welds.size(); ++at) {
    const Weld& weld = string.welds[at];
    const double mark = mark_deg(weld.step, lot.points);
    laid.emplace_back(weld.loose.other(), laid.back().roll_of(0) + mark);
    metres += lot.lengths_m[weld.fixed.pipe()];
    EXPECT_EQ(report.welds[at].mark->judged_mm, judged_in_3d(lot, options, weld.fixed, weld.loose, mark))
        << "weld " << at;
    const MadeWeld* made = report.project.ledger.made_on(weld.fixed);
    EXPECT_EQ(report.welds[at].limit_mm, made != nullptr ? made->limit_mm : limit_of(options, at + 1, metres))
        << "weld " << at;
    EXPECT_GE(apart_deg(laid[at].seam_roll(lot), laid[at + 1].seam_roll(lot)),
              options.seam_apart.value - slack);
    EXPECT_LT(apart_deg(string.seam_rolls_deg(lot)[at + 1], laid[at + 1].seam_roll(lot)), slack);
  }
  std::vector<Pipe> rack = lot.rack();
  std::erase_if(rack, [&](Pipe pipe) {
    return std::ranges::count(report.rejected, pipe) > 0 || report.is_built[pipe];
  });
  for (const LaidPipe& pipe : laid) {
    EXPECT_LE(std::abs(pipe.seam_roll(lot)), options.seam_within.value_or(Angle{180}).value + slack);
    if (report.is_built[pipe.pipe] || lot.is_item(pipe.pipe)) continue;
    EXPECT_LT(std::ranges::find(rack, pipe.pipe) - rack.begin(), options.reach.value_or(lot.pipes()));
    std::erase(rack, pipe.pipe);
  }
  const auto is_turned = [&](const LaidPipe& pipe) {
    return pipe.forward_is_north && !lot.is_item(pipe.pipe);
  };
  EXPECT_EQ(report.verdict.turns, std::ranges::count_if(laid, is_turned));
  EXPECT_LE(report.verdict.turns, options.most_turns().value_or(lot.pipes()));
  for (const Pin& pin : options.pins)
    EXPECT_EQ(lot.names[laid.at(place_of(pin, options, laid.size())).pipe], pin.pipe);
  for (const auto& [item, end] : {std::pair{options.start_with, string.welds.front().fixed},
                                  {options.end_with, string.welds.back().loose}})
    EXPECT_TRUE(item ? lot.names[end.pipe()] == item->name && end.side() == item->side
                     : !lot.is_item(end.pipe()));
  for (const Counterbore& cut : report.counterbores) {
    EXPECT_GE(cut.wall_left_mm, *options.min_wall_mm);
    EXPECT_TRUE(options.bore_sizes_mm.empty() ||
                std::ranges::count(options.bore_sizes_mm, cut.diameter_mm) == 1);
  }
  EXPECT_TRUE(report.breaches.empty());
}

}  // namespace pipefit::testing
