#include "clean/spikes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

double median_around(const Ring& ring, std::ptrdiff_t k) {
  std::vector<double> radii;
  for (std::ptrdiff_t offset = -3; offset <= 3; ++offset) radii.push_back(ring.radius(k + offset));
  return quantile(radii, 0.5);
}

/// Whether the samples from `first` to `last` all stand out to one side by more than `threshold`.
bool is_spike(const Ring& ring, std::ptrdiff_t first, std::ptrdiff_t last, double threshold,
              double widest_deg) {
  const double side = std::copysign(1.0, ring.radius(first) - ring.radius(first - 1));
  const auto out = [&](std::ptrdiff_t k) { return side * ring.radius(k); };
  const double top = std::min(out(first), out(last));
  const double jump = top - std::max(out(first - 1), out(last + 1));
  if (jump <= threshold) return false;
  const double width =
      ring.sweep(first, last) + std::min(ring.sweep(first - 1, first), ring.sweep(last, last + 1));
  // Steel leads up to a dent or a seam from both sides; a reflection comes from nowhere.
  const double flank = std::min(out(first - 1) - out(first - 2), out(last + 1) - out(last + 2));
  // A good sample between two spikes stands out from its neighbours, but not from the median.
  return width < widest_deg - 1e-3 && jump > 2 * flank && top - side * median_around(ring, first) > threshold;
}

}  // namespace

double noise_deviation(const Ring& ring) {
  std::vector<double> bends(ring.samples.size());
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k)
    bends[ring.index(k)] = std::abs(ring.radius(k - 1) - 2 * ring.radius(k) + ring.radius(k + 1));
  return quantile(bends, 0.5) / (0.6745 * std::sqrt(6.0));
}

std::vector<Spike> remove_spikes(std::vector<Sample>& samples, const SpikeRule& rule) {
  const Ring ring{samples};
  std::vector<std::ptrdiff_t> jumps;
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k)
    if (std::abs(ring.radius(k) - ring.radius(k - 1)) > rule.least_mm) jumps.push_back(k);
  if (jumps.empty()) return {};

  const double threshold = std::max(rule.least_mm, rule.least_deviations * noise_deviation(ring));
  std::vector<bool> spiked(samples.size());
  for (const std::ptrdiff_t first : jumps)
    for (const std::ptrdiff_t last : {first, first + 1})
      if (is_spike(ring, first, last, threshold, rule.widest_deg))
        spiked[ring.index(first)] = spiked[ring.index(last)] = true;

  std::vector<Sample> kept;
  std::vector<Spike> spikes;
  for (std::size_t k = 0; k < samples.size(); ++k) {
    if (spiked[k])
      spikes.push_back({samples[k]});
    else
      kept.push_back(samples[k]);
  }
  if (kept.size() < 3) return {};
  for (Spike& spike : spikes) spike.height = spike.sample.radius - radius_at(kept, spike.sample.angle);
  samples = std::move(kept);
  return spikes;
}

std::string describe_spikes(const std::vector<Spike>& spikes, std::string_view noun) {
  std::vector<std::string> places;
  places.reserve(spikes.size());
  for (const Spike& spike : spikes)
    places.push_back(fmt::format("{:+.2f} mm at {:.1f}°", spike.height, spike.sample.angle));
  return fmt::format("{}: {}", counted(spikes.size(), noun), listed(places, 24));
}

std::vector<Spike> find_bumps(const std::vector<Sample>& samples) {
  constexpr SpikeRule rule;
  const Ring ring{samples};
  std::optional<double> noise;
  // A seam of 2 mm that is 6° wide falls by 0.15 mm within 1°, and by 0.8 mm within 2.5°.
  for (const auto& [reach_deg, least_mm] : {std::pair{2.5, 1.3}, {1.0, rule.least_mm}}) {
    const std::ptrdiff_t reach = std::lround(reach_deg * static_cast<double>(ring.size()) / 360);
    std::vector<Spike> bumps;
    for (std::ptrdiff_t k = 0; k < ring.size() && reach >= 2; ++k) {
      const double left = ring.radius(k) - ring.radius(k - reach),
                   right = ring.radius(k) - ring.radius(k + reach);
      const double height = std::abs(left) < std::abs(right) ? left : right;
      if (left * right <= 0 || std::abs(height) <= least_mm) continue;
      if (!noise) noise = noise_deviation(ring);
      if (std::abs(height) <= rule.least_deviations * *noise) continue;
      const Spike bump{samples[ring.index(k)], height};
      if (bumps.empty() || bump.sample.angle - bumps.back().sample.angle > 2 * reach_deg)
        bumps.push_back(bump);
      else if (std::abs(height) > std::abs(bumps.back().height))
        bumps.back() = bump;
    }
    if (!bumps.empty()) return bumps;
  }
  return {};
}

}  // namespace pipefit
