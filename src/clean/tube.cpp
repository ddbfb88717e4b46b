#include "clean/tube.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <tuple>

#include "clean/spikes.hpp"
#include "core/errors.hpp"
#include "core/limits.hpp"

namespace pipefit {
namespace {

using Tube = std::vector<TubePoint>;

/// Either side of a depth, with a little for the rounding of rings that lie just that far away.
constexpr double band_mm = 5.05;

constexpr double widest_gap_deg = 10;

Tube between(const Tube& points, double least, double most) {
  Tube kept;
  std::ranges::copy_if(points, std::back_inserter(kept),
                       [&](const TubePoint& point) { return point.depth >= least && point.depth < most; });
  return kept;
}

/// To as many as a comparison needs.
Tube thinned_out(Tube points) {
  const std::size_t stride = points.size() / 30'000 + 1;
  for (std::size_t k = 0; k * stride < points.size(); ++k) points[k] = points[k * stride];
  points.resize((points.size() + stride - 1) / stride);
  return points;
}

std::vector<Sample> samples_of(const Tube& points) {
  return {points.begin(), points.end()};
}

/// Each group of nearly one angle becomes the mean of its middle half, which a stray point does not move.
TubeSection mean_of(Tube points) {
  // The groups start in the widest gap, so that none is cut in two at the datum.
  const std::vector<Sample> angles = samples_of(points);
  const std::vector<double> steps = Ring{angles}.steps();
  const auto start = (std::ranges::max_element(steps) - steps.begin() + 1) % std::ssize(steps);
  for (Sample& sample : std::span(points).first(start)) sample.angle += 360;
  std::ranges::rotate(points, points.begin() + start);

  const double width_deg = std::clamp(4 * 360.0 / static_cast<double>(points.size()), 0.2, 0.45);
  std::vector<double> offsets;
  Tube means;
  std::vector<double> borne_out;
  for (auto first = points.begin(), last = first; first != points.end(); first = last) {
    last = std::find_if(first, points.end(),
                        [&](const TubePoint& point) { return point.angle >= first->angle + width_deg; });
    const std::span group(first, last);
    std::ranges::sort(group, {}, &Sample::radius);
    const std::size_t trimmed = (group.size() + 1) / 4;
    TubePoint& mean = means.emplace_back();
    const std::span middle = group.subspan(trimmed, group.size() - 2 * trimmed);
    for (const Sample& sample : middle) {
      mean.angle += sample.angle / static_cast<double>(middle.size());
      mean.radius += sample.radius / static_cast<double>(middle.size());
    }
    mean.angle = wrapped(mean.angle);
    if (group.size() > 1 && middle.back().radius - middle.front().radius < turn_tolerance_mm)
      borne_out.push_back(mean.angle);
    std::vector<double> outsides;
    for (const TubePoint& point : group) {
      if (!std::isnan(point.outside)) outsides.push_back(point.outside);
      offsets.push_back(std::abs(point.radius - mean.radius));
    }
    if (!outsides.empty()) mean.outside = static_cast<float>(quantile(outsides, 0.5));
  }
  std::ranges::sort(means, {}, &Sample::angle);
  TubeSection section{.scatter_mm = quantile(offsets, 0.9)};
  std::vector<Sample> smooth = samples_of(means);
  const std::vector<Spike> spikes = means.size() < 3 ? std::vector<Spike>() : remove_spikes(smooth);
  for (const TubePoint& mean : means) {
    const bool recurs =
        std::ranges::any_of(spikes, [&](const Spike& spike) { return spike.sample.angle == mean.angle; }) &&
        std::ranges::count(borne_out, mean.angle) > 0;
    section.samples.insert(section.samples.end(), recurs ? 2 : 1, mean);
    section.outside.insert(section.outside.end(), recurs ? 2 : 1, mean.outside);
  }
  return section;
}

/// How far the points lie from the curve where they lie farthest, beyond what their noise explains. A lone
/// point does not count.
double misfit_of(std::span<const Sample> points, const std::vector<Sample>& curve) {
  const Ring ring{curve};
  std::vector<double> offsets, steps;
  for (const Sample& point : points)
    if (const auto next = std::ranges::upper_bound(curve, point.angle, {}, &Sample::angle) - curve.begin();
        curve.size() > 1 &&
        ring.sweep(next - 1, next) <= std::max(widest_gap_deg, 720.0 / static_cast<double>(curve.size())))
      offsets.push_back(point.radius - radius_at(curve, point.angle));
  const std::size_t width = std::max<std::size_t>(3, offsets.size() / 180 | 1);
  if (offsets.size() < width) return 0;
  for (std::size_t k = 1; k < offsets.size(); ++k) steps.push_back(std::abs(offsets[k] - offsets[k - 1]));
  double farthest = 0;
  for (std::size_t first = 0; first + width <= offsets.size(); first += width / 2) {
    const std::span run = std::span(offsets).subspan(first, width);
    std::vector<double> window(run.begin(), run.end());
    farthest = std::max(farthest, std::abs(quantile(window, 0.5)));
  }
  // The median step is about the noise's deviation.
  return farthest - 6 * quantile(steps, 0.5) / std::sqrt(static_cast<double>(width));
}

/// Nine in ten of the points lie within this of the line between their neighbours.
double roughness_of(const Tube& points) {
  const std::vector<Sample> samples = samples_of(points);
  const Ring ring{samples};
  std::vector<double> bends;
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k) {
    const double share = ring.sweep(k - 1, k) / std::max(ring.sweep(k - 1, k + 1), 1e-9);
    bends.push_back(
        std::abs(ring.radius(k) - std::lerp(ring.radius(k - 1), ring.radius(k + 1), std::min(share, 1.0))));
  }
  return quantile(bends, 0.9);
}

bool goes_round(const Tube& points) {
  const std::vector<Sample> samples = samples_of(points);
  return points.size() >= limits::min_points &&
         std::ranges::max(Ring{samples}.steps()) <=
             std::max(widest_gap_deg, 720.0 / static_cast<double>(points.size()));
}

/// All the points, unless those near the face differ from the rest: then those within the first of the
/// `reaches` that goes round.
Tube like_the_face(Tube points, std::span<const double> reaches) {
  bool differs = false;
  for (const double reach : reaches) {
    Tube near = between(points, -lip_mm, reach);
    if (!differs) {
      const Tube rest = thinned_out(between(points, reach, INFINITY));
      differs =
          rest.size() >= limits::min_points && misfit_of(samples_of(near), mean_of(rest).samples) > 0.05;
    }
    if (goes_round(near)) return differs ? near : points;
  }
  if (!differs) return points;
  throw InputError(
      "the tube's face differs from the rest, and its first 10 mm have too few points to go round: scan it "
      "more densely");
}

/// How far the points' mean strays from the middle of what lies 15° either side, which lobes hardly do and a
/// dent does. Its noise is added or, if `sign` is -1, taken off.
double unevenness_of(const Tube& points, double sign) {
  std::vector<Sample> samples = mean_of(points).samples;
  if (samples.size() < limits::min_points) return 0;
  remove_spikes(samples);
  double most = 0;
  for (const auto& [angle, radius] : samples)
    most = std::max(most, std::abs(radius - std::midpoint(radius_at(samples, wrapped(angle - 15)),
                                                          radius_at(samples, wrapped(angle + 15)))));
  return most + sign * 4 * noise_deviation(Ring{samples});
}

/// The face's points, unless a ring just behind it has a dent that it lacks.
Tube most_dented(Tube face, const Tube& all) {
  double most = unevenness_of(thinned_out(face), 1) + 0.1;
  for (int depth = 1; depth < 2 * band_mm; ++depth)
    if (Tube ring = between(all, depth + lip_mm - 1, depth + lip_mm); goes_round(ring))
      if (const double own = unevenness_of(ring, -1); own > most)
        std::tie(most, face) = std::pair(own, std::move(ring));
  return face;
}

}  // namespace

bool has_root_face(const Tube& points) {
  const Tube lip = between(points, -lip_mm, lip_mm);
  if (lip.size() < limits::min_points || points.size() < lip.size() + limits::min_points) return false;
  std::vector<double> depths(points.size());
  std::ranges::transform(points, depths.begin(), &TubePoint::depth);
  const double share = 1 - static_cast<double>(lip.size()) / static_cast<double>(points.size());
  const Tube far = between(points, std::max(lip_mm, quantile(depths, share)), INFINITY);
  return far.size() >= 3 && roughness_of(lip) > 0.1 + 3 * roughness_of(far);
}

TubeSection section_of_tube(Tube points, std::optional<double> depth_mm) {
  const double length = std::ranges::max(points, {}, &TubePoint::depth).depth;
  if (has_root_face(points)) points = between(points, lip_mm, INFINITY);
  if (depth_mm) {
    points = between(points, *depth_mm - band_mm, *depth_mm + band_mm);
    if (points.size() < limits::min_points)
      throw InputError(
          fmt::format("only {} points lie within 5 mm of --depth {:g}, in a tube that is {:.4g} mm long",
                      points.size(), *depth_mm, length),
          "depth");
  } else {
    points = like_the_face(std::move(points), std::array{2 * band_mm});
    points = most_dented(like_the_face(points, std::array{lip_mm, 1.95, 2.95, band_mm, 2 * band_mm}), points);
  }
  TubeSection section = mean_of(std::move(points));
  if (const double bore = 2 * section.samples.front().radius; section.scatter_mm > widest_scatter * bore / 2)
    throw InputError(
        fmt::format(
            "the points scatter by {:.3g} mm about a bore of {:.4g} mm, so they are not of one wall: crop "
            "them to the bore, or give --depth",
            section.scatter_mm, bore),
        "depth");
  return section;
}

bool differ(const TubeSection& a, const TubeSection& b) {
  return misfit_of(a.samples, b.samples) > 0.1;
}

}  // namespace pipefit
