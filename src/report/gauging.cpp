#include "report/gauging.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

/// The coarsest step of an ordinary gauge that all the readings lie on, to the hundredth that they may have
/// been rounded to; 0 if there is none.
float gauge_step_mm(std::span<const Comparison> readings) {
  constexpr float inch = 25.4F;
  for (const float step : {inch / 16, 1.0F, inch / 32, 0.5F, inch / 64, 0.25F, 0.1F})
    if (std::ranges::all_of(readings, [&](const Comparison& reading) {
          return std::abs(std::remainder(reading.measured_mm, step)) < (step > 0.3F ? 0.007F : 0.001F);
        }))
      return step;
  return 0;
}

}  // namespace

std::vector<Comparison> compare_readings(const Lot& lot, std::span<const WeldRow> welds) {
  std::vector<Comparison> all;
  for (const WeldRow& row : welds) {
    if (!row.mark) continue;
    const std::size_t first = all.size();
    const double landed = row.landed_deg().value_or(row.mark->mark_deg);
    const auto add = [&](std::optional<double> at_deg, float measured) {
      all.push_back({row.number - 1, at_deg, measured,
                     predicted_mm({lot.profile(row.fixed)}, {lot.profile(row.loose)}, landed, at_deg)});
    };
    std::optional<float> anywhere;
    for (const Reading* reading : row.readings) {
      if (reading->at_deg)
        add(reading->at_deg, reading->hilo_mm);
      else
        anywhere = std::max(anywhere.value_or(0), reading->hilo_mm);
    }
    if (anywhere) add(std::nullopt, *anywhere);
    const std::span own = std::span(all).subspan(first);
    for (const float step = gauge_step_mm(own); Comparison & reading : own) reading.step_mm = step;
  }
  // A few readings may lie on a coarser step by chance. Where one gauge took all, that says more.
  if (const float step = gauge_step_mm(all); step > 0)
    for (Comparison& reading : all) reading.step_mm = step;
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

}  // namespace pipefit
