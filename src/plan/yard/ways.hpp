#pragma once

// Under a seam sector a weld's mark decides where every later seam lies. The beam does not choose marks. It
// keeps the run of rolls that its choices so far allow, and chooses only a run of marks that cost about the
// same.

#include <array>

#include "plan/yard/pricing.hpp"

namespace pipefit::planning {

struct Way {
  Step first = 0;  ///< Of a run of marks, as Problem::by_mark() counts them.
  Step count = 0;
  float cost = 0;
};

/// The ways to weld a pair, the cheapest first. Without a sector there is one, whose marks mean nothing.
struct Ways {
  std::array<Way, 6> all;
  std::uint8_t count = 0;

  std::span<const Way> span() const { return std::span(all).first(count); }
};

/// No way to weld a pair that has this hi-lo at its best mark costs less. It takes no measuring.
float least_cost(const Problem& problem, const Pricing& pricing, float hilo, float limit);

Ways ways_to_weld(const Problem& problem, const Pricing& pricing, Gauge& gauge, Node fixed, Node loose,
                  float hilo, float limit);

/// Calls `visit` with the runs of the `allowed` rolls that a way leads to from some others. There are two at
/// most.
template <typename Visit>
void visit_rolls(StepRun from, Way way, StepRun allowed, std::uint32_t points, const Visit& visit) {
  const std::uint32_t count = from.count + way.count - 1;
  if (count >= points) return visit(allowed);
  std::uint32_t start = from.first + way.first + points - allowed.first;
  while (start >= points) start -= points;
  if (start + count > points) visit(StepRun{allowed.first, std::min(start + count - points, allowed.count)});
  if (start < allowed.count)
    visit(StepRun{(allowed.first + start) % points, std::min(count, allowed.count - start)});
}

}  // namespace pipefit::planning
