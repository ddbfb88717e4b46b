#include "io/cleaning.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace pipefit {
namespace {

using std::numbers::pi;

constexpr double radian = 180 / pi;
constexpr double least_spike_mm = 0.5;
constexpr double least_spike_deviations = 8;
constexpr double widest_spike_deg = 4;

/// A trace's samples, indexed around the turn from up to a turn either side.
struct Ring {
  const std::vector<Sample>& samples;

  std::ptrdiff_t size() const { return std::ssize(samples); }
  std::size_t index(std::ptrdiff_t k) const {
    return static_cast<std::size_t>(k < 0 ? k + size() : k >= size() ? k - size() : k);
  }
  double radius(std::ptrdiff_t k) const { return samples[index(k)].radius; }
  double sweep(std::ptrdiff_t from, std::ptrdiff_t to) const {
    return sweep_between(samples[index(from)].angle, samples[index(to)].angle);
  }
};

/// From the median second difference, which shape and spikes hardly move.
double noise_deviation(const Ring& ring) {
  std::vector<double> bends(ring.samples.size());
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k)
    bends[ring.index(k)] = std::abs(ring.radius(k - 1) - 2 * ring.radius(k) + ring.radius(k + 1));
  return quantile(bends, 0.5) / (0.6745 * std::sqrt(6.0));
}

double median_around(const Ring& ring, std::ptrdiff_t k) {
  std::vector<double> radii;
  for (std::ptrdiff_t offset = -3; offset <= 3; ++offset) radii.push_back(ring.radius(k + offset));
  return quantile(radii, 0.5);
}

/// Whether the samples from `first` to `last` all stand out to one side by more than `threshold`.
bool is_spike(const Ring& ring, std::ptrdiff_t first, std::ptrdiff_t last, double threshold) {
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
  return width < widest_spike_deg - 1e-3 && jump > 2 * flank &&
         top - side * median_around(ring, first) > threshold;
}

/// Solves the 3 × 3 system whose rows end in their right-hand sides. It is positive definite, so it needs
/// no pivoting.
std::array<double, 3> solve(std::array<std::array<double, 4>, 3> rows) {
  for (std::size_t i = 0; i < 3; ++i)
    for (std::size_t j = 0; j < 3; ++j) {
      if (j == i) continue;
      const double factor = rows[j][i] / rows[i][i];
      for (std::size_t k = 0; k < 4; ++k) rows[j][k] -= factor * rows[i][k];
    }
  return {rows[0][3] / rows[0][0], rows[1][3] / rows[1][1], rows[2][3] / rows[2][2]};
}

Point direction_of(double degrees) {
  return {std::cos(degrees / radian), std::sin(degrees / radian)};
}

struct Ray {
  Point direction;  ///< Of length 1.
  double radius = 0;
  double share = 0;  ///< Of the turn, seen from the pole.
};

/// Each direction is the one before, turned by the step: an even scan then needs a single sine.
std::vector<Ray> rays_of(const Ring& ring) {
  std::vector<Ray> rays;
  rays.reserve(ring.samples.size());
  Point direction = direction_of(ring.samples[0].angle);
  Point turn{1, 0};
  double step = 0;
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k) {
    rays.push_back({direction, ring.radius(k), ring.sweep(k - 1, k + 1)});
    if (const double next = ring.sweep(k, k + 1); std::abs(next - step) > 1e-12)
      turn = direction_of(step = next);
    direction = {direction.x * turn.x - direction.y * turn.y, direction.x * turn.y + direction.y * turn.x};
  }
  return rays;
}

Sample seen_along(Point centre, Sample sample, Point direction) {
  const double along = sample.radius - centre.x * direction.x - centre.y * direction.y;
  const double across = centre.x * direction.y - centre.y * direction.x;
  const double slope = across / along;
  // The series is good to 1e-10 where it is used.
  const double turned = std::abs(across) < 0.05 * along
                            ? slope * (1 - slope * slope * (1.0 / 3 - slope * slope * 0.2))
                            : std::atan2(across, along);
  return {wrapped(sample.angle + turned * radian), std::sqrt(along * along + across * across)};
}

/// One Gauss-Newton step from `centre`: the distances are fitted by radius + dx·cos + dy·sin.
Circle improve(const std::vector<Ray>& rays, Point centre) {
  double cc = 0, cs = 0, ss = 0, c = 0, s = 0, total = 0, cd = 0, sd = 0, d = 0;
  for (const auto& [direction, radius, share] : rays) {
    const Point at{radius * direction.x, radius * direction.y};
    const Point from{at.x - centre.x, at.y - centre.y};
    const double distance = std::sqrt(from.x * from.x + from.y * from.y);
    const double inverse = 1 / distance;
    const double cos = from.x * inverse;
    const double sin = from.y * inverse;
    // The share as seen from the centre.
    const double weight = share * radius * radius * inverse / std::abs(at.x * cos + at.y * sin);
    cc += weight * cos * cos;
    cs += weight * cos * sin;
    ss += weight * sin * sin;
    c += weight * cos;
    s += weight * sin;
    total += weight;
    cd += weight * cos * distance;
    sd += weight * sin * distance;
    d += weight * distance;
  }
  const auto [dx, dy, radius] = solve({{{cc, cs, c, cd}, {cs, ss, s, sd}, {c, s, total, d}}});
  return {{centre.x + dx, centre.y + dy}, radius};
}

}  // namespace

std::vector<Spike> remove_spikes(std::vector<Sample>& samples) {
  const Ring ring{samples};
  std::vector<std::ptrdiff_t> jumps;
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k)
    if (std::abs(ring.radius(k) - ring.radius(k - 1)) > least_spike_mm) jumps.push_back(k);
  if (jumps.empty()) return {};

  const double threshold = std::max(least_spike_mm, least_spike_deviations * noise_deviation(ring));
  std::vector<bool> spiked(samples.size());
  for (const std::ptrdiff_t first : jumps)
    for (const std::ptrdiff_t last : {first, first + 1})
      if (is_spike(ring, first, last, threshold)) spiked[ring.index(first)] = spiked[ring.index(last)] = true;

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

std::optional<Circle> centre_on_circle(std::vector<Sample>& samples) {
  const std::vector<Ray> rays = rays_of({samples});
  Circle circle;
  for (int round = 0;; ++round) {
    const Point before = circle.centre;
    circle = improve(rays, before);
    if (round == 50 || !(std::hypot(circle.centre.x, circle.centre.y) < circle.radius)) return std::nullopt;
    // What is left after a step is a small part of that step.
    if (std::hypot(circle.centre.x - before.x, circle.centre.y - before.y) < 1e-5 * circle.radius) break;
  }
  for (std::size_t k = 0; k < samples.size(); ++k)
    samples[k] = seen_along(circle.centre, samples[k], rays[k].direction);
  sort_by_angle(samples);
  return circle;
}

Sample seen_from(Point centre, Sample sample) {
  return seen_along(centre, sample, direction_of(sample.angle));
}

void resample(const std::vector<Sample>& samples, std::span<float> profile) {
  Sample before{samples.back().angle - 360, samples.back().radius};
  const Sample closing{samples.front().angle + 360, samples.front().radius};
  std::size_t next = 0;
  for (std::size_t k = 0; k < profile.size(); ++k) {
    const double angle = 360.0 * static_cast<double>(k) / static_cast<double>(profile.size());
    while (next < samples.size() && samples[next].angle <= angle) before = samples[next++];
    const Sample& after = next < samples.size() ? samples[next] : closing;
    const double share = (angle - before.angle) / (after.angle - before.angle);
    profile[k] = static_cast<float>(before.radius + share * (after.radius - before.radius));
  }
}

RoundnessFilter::RoundnessFilter(double cut_off_upr, std::uint32_t points) : weights_(points / 2 + 1) {
  // The inverse Fourier transform of the transmission, so that the cut-off holds however coarse the profile.
  for (std::uint32_t lobes = 0; lobes <= points / 2; ++lobes) {
    const double passed = std::exp2(-std::pow(lobes / cut_off_upr, 2));
    if (passed < 1e-12) break;
    const double share = (lobes == 0 || 2 * lobes == points ? 1.0 : 2.0) * passed / points;
    for (std::uint32_t offset = 0; offset < weights_.size(); ++offset)
      weights_[offset] += share * std::cos(2 * pi * (lobes * offset % points) / points);
  }
  if (points % 2 == 0) weights_.back() /= 2;  // The offsets +p/2 and -p/2 are one sample.
  while (std::abs(weights_.back()) < 1e-7) weights_.pop_back();
}

void RoundnessFilter::apply(std::span<float> profile) const {
  const std::size_t points = profile.size();
  std::vector<double> turns(3 * points);
  for (std::size_t k = 0; k < turns.size(); ++k) turns[k] = profile[k % points];
  // Weighting differences from each sample keeps the mean radius, whatever was cut from the weights.
  std::vector<double> change(points);
  for (std::size_t offset = 1; offset < weights_.size(); ++offset) {
    const double weight = weights_[offset];
    for (std::size_t k = 0; k < points; ++k)
      change[k] += weight * (turns[points + k - offset] + turns[points + k + offset] - 2 * turns[points + k]);
  }
  for (std::size_t k = 0; k < points; ++k) profile[k] = static_cast<float>(turns[k] + change[k]);
}

}  // namespace pipefit
