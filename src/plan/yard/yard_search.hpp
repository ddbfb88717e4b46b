#pragma once

#include "plan/yard/course.hpp"

namespace pipefit::planning {

/// What no string of a course can beat.
struct Floors {
  double worst_share = 0;
  std::uint32_t failing = 0;
};

/// The best string found, or none if none keeps the seams in their sector. `starts` need not keep the rules.
/// Where every string can be tried, that raises the floors. A `vigour` of 1 is a full search.
std::optional<Laying> search_course(const Course& course, std::span<const Order> starts, Floors& floors,
                                    double vigour);

/// Each pipe is the one that may come next and fits best.
std::optional<Laying> lay_greedily(const Course& course);

}  // namespace pipefit::planning
