#include "clean/trace_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "clean/cloud_axis.hpp"
#include "core/errors.hpp"
#include "core/limits.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr GapRule bridgeable{.degrees = 10, .steps = 2.5};

/// Some scanners write no row for a reading that they missed.
void report_absent_rows(Trace& trace) {
  if (trace.evenly_spaced || trace.unplaced > 0) return;
  const std::vector<Sample> readings = trace.readings();
  const Ring ring{readings};
  std::vector<double> steps = ring.steps();
  const double short_step = quantile(steps, 0.25), long_step = quantile(steps, 0.75);
  // Where the steps vary anyway, only a plain hole counts.
  const double widest = long_step < 1.3 * short_step ? 1.7 * long_step : std::max(5 * long_step, 3.0);
  std::vector<std::string> places;
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k)
    if (ring.sweep(k, k + 1) > widest)
      places.push_back(fmt::format("{:.1f}° to {:.1f}°", readings[ring.index(k)].angle,
                                   readings[ring.index(k + 1)].angle));
  if (!places.empty())
    trace.repairs.push_back(fmt::format("bridged {} where dropouts left no rows: {}",
                                        counted(places.size(), "gap"), listed(places, 12)));
}

/// The middle of an arc's points is not its centre, and makes the gap look wider than it is.
std::optional<std::string> gap_of_arc(Scan scan, const Trace& trace) {
  std::erase_if(scan.points, [](Point point) { return std::isnan(point.x + point.y); });
  if ((trace.pole.x == 0 && trace.pole.y == 0) || scan.points.size() < limits::min_points)
    return std::nullopt;
  const Point centre = rough_circle(scan.points).centre;
  for (Point& point : scan.points) point = {point.x - centre.x, point.y - centre.y};
  return find_sparseness(trace_of(scan, false, LaterTurns::merged_if_interleaved), limits::min_points,
                         bridgeable);
}

}  // namespace

Trace accepted_trace(const Scan& scan, bool movable_pole) {
  Trace trace = trace_of(scan, movable_pole, LaterTurns::merged_if_interleaved);
  if (const auto fault = find_sparseness(trace, limits::min_points, bridgeable))
    throw InputError(gap_of_arc(scan, trace).value_or(*fault));
  report_absent_rows(trace);
  return trace;
}

}  // namespace pipefit
