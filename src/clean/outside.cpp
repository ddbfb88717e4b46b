#include "clean/outside.hpp"

#include <cmath>
#include <numbers>

#include "clean/circle_fit.hpp"
#include "clean/spikes.hpp"
#include "clean/trace_rules.hpp"
#include "core/errors.hpp"
#include "text/phrases.hpp"

namespace pipefit {

Trace outside_trace(const Scan& scan, Point centre, double bore_radius, bool removes_spikes) {
  // A gauge of walls may read at far fewer places than the scanner does, so empty cells are no dropouts.
  Scan own{.form = Scan::Form::polar};
  for (std::size_t k = 0; k < scan.outside.size(); ++k) {
    const double angle =
        scan.form == Scan::Form::polar ? scan.angles[k]
        : scan.form == Scan::Form::even
            ? 360.0 * static_cast<double>(k) / static_cast<double>(scan.outside.size())
            : std::atan2(scan.points[k].y - centre.y, scan.points[k].x - centre.x) * 180 / std::numbers::pi;
    if (std::isnan(angle) || std::isnan(scan.outside[k]) || scan.outside[k] == 0) continue;
    if (scan.outside[k] < 0) throw InputError("it is not above the bore");
    own.angles.push_back(static_cast<float>(angle));
    own.radii.push_back(scan.outside[k]);
  }
  if (own.radii.empty()) throw InputError("it is missing");
  Trace trace = accepted_trace(own, false);
  trace.repairs.clear();
  if (const std::size_t lacking = scan.outside.size() - own.radii.size();
      lacking > 0 && lacking < own.radii.size())
    trace.repairs.push_back("bridged " + counted(lacking, "dropout"));
  if (const std::size_t spikes = removes_spikes ? remove_spikes(trace.samples).size() : 0; spikes > 0)
    trace.repairs.push_back("removed " + counted(spikes, "spike"));
  if (scan.form == Scan::Form::cartesian || (centre.x == 0 && centre.y == 0)) return trace;
  // A wall is a thickness at a place on the bore, and a radius is measured from the scanner.
  for (Sample& sample : trace.samples)
    sample = scan.outside_is_wall
                 ? Sample{seen_from(centre, {sample.angle, bore_radius}).angle, sample.radius}
                 : seen_from(centre, sample);
  sort_by_angle(trace.samples);
  trace.evenly_spaced = false;
  return trace;
}

}  // namespace pipefit
