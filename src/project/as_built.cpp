#include "project/as_built.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

std::vector<Gauged> gauged_welds(const Project& project) {
  const std::vector<Weld>& welds = project.plan->welds;
  std::vector<Gauged> all(welds.size());
  std::vector<Gauged*> by_end(project.lot().ends());
  for (std::size_t at = 0; at < welds.size(); ++at) by_end[welds[at].fixed.index] = &all[at];
  for (const Reading& reading : project.journal->readings) {
    Gauged* gauged = by_end[reading.fixed.index];
    if (reading.is_cut_out || gauged == nullptr) continue;
    if (!reading.welder.empty() &&
        std::ranges::count(gauged->readings, reading.welder, &Reading::welder) == 0)
      gauged->welders += (gauged->welders.empty() ? "" : ", ") + reading.welder;
    gauged->readings.push_back(&reading);
    gauged->greatest_mm = std::max(gauged->greatest_mm.value_or(0), reading.hilo_mm);
    if (reading.mark_deg) gauged->mark_deg = reading.mark_deg;
    if (!reading.date.empty()) gauged->date = reading.date;
  }
  return all;
}

std::vector<Comparison> compare_readings(const Project& project, std::span<const Gauged> gauged) {
  const Lot& lot = project.lot();
  std::vector<Comparison> all;
  for (std::uint32_t at = 0; at < gauged.size(); ++at) {
    const Weld& weld = project.plan->welds[at];
    const auto add = [&](std::optional<double> at_deg, float measured) {
      all.push_back(
          {at, at_deg, measured,
           predicted_mm({lot.profile(weld.fixed)}, {lot.profile(weld.loose)},
                        gauged[at].mark_deg.value_or(mark_deg(weld.fit.step, lot.points)), at_deg)});
    };
    std::optional<float> anywhere;
    for (const Reading* reading : gauged[at].readings) {
      if (reading->at_deg)
        add(reading->at_deg, reading->hilo_mm);
      else
        anywhere = std::max(anywhere.value_or(0), reading->hilo_mm);
    }
    if (anywhere) add(std::nullopt, *anywhere);
  }
  return all;
}

double TrueEnd::radius_at(double degrees) const {
  const double turns = (is_mirrored ? -degrees : degrees - offset_deg) / 360;
  const double place = (turns - std::floor(turns)) * static_cast<double>(scanned.size());
  const auto sample = static_cast<std::size_t>(place);
  return std::lerp(double{scanned[sample % scanned.size()]}, double{scanned[(sample + 1) % scanned.size()]},
                   place - std::floor(place));
}

float predicted_mm(const TrueEnd& fixed, const TrueEnd& loose, double mark_deg,
                   std::optional<double> at_deg) {
  const auto step_at = [&](double degrees) {
    return static_cast<float>(std::abs(fixed.radius_at(degrees) - loose.radius_at(mark_deg - degrees)));
  };
  if (at_deg) return step_at(*at_deg);
  const std::size_t places = std::min<std::size_t>(fixed.scanned.size(), 360);
  float greatest = 0;
  for (std::size_t at = 0; at < places; ++at)
    greatest = std::max(greatest, step_at(360.0 * static_cast<double>(at) / static_cast<double>(places)));
  return greatest;
}

const Revision* revision_of(const Project& project, const Weld& weld) {
  const std::vector<Revision>& revisions = project.journal->revisions;
  // A weld that was made ahead of its paper belongs to the first revision that has it.
  for (std::size_t at = std::max<std::size_t>(weld.made_under.value_or(revisions.size()), 1);
       at <= revisions.size(); ++at)
    if (at == revisions.size() ? !weld.changed
                               : std::ranges::any_of(revisions[at - 1].issued.marks,
                                                     [&](const Mark& mark) { return mark.is(weld); }))
      return &revisions[at - 1];
  return nullptr;
}

}  // namespace pipefit
