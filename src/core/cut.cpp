#include "core/cut.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace pipefit {

Directions directions_of(std::uint32_t points) {
  Directions all(points);
  for (std::uint32_t k = 0; k < points; ++k) {
    const double angle = 2 * std::numbers::pi * k / points;
    all[k] = {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
  }
  return all;
}

CutEnd::CutEnd(Profile bore, float radius_mm, const Directions& directions)
    : bore_(bore), radius_mm_(radius_mm), directions_(&directions) {
  // A bore that is centred on its least-squares circle has no first harmonic. Each round takes away that
  // which the cut has added, and leaves about a hundredth of it.
  for (int round = 0; round < 2 && radius_mm > 0 && !directions.empty(); ++round) {
    std::array<double, 2> sums{};
    for (std::uint32_t k = 0; k < bore.size(); ++k) {
      const double added = this->bore(k) - bore[k];
      sums = {sums[0] + added * directions[k][0], sums[1] + added * directions[k][1]};
    }
    for (const std::size_t axis : {0, 1})
      centre_.at(axis) += static_cast<float>(2 * sums.at(axis) / static_cast<double>(bore.size()));
  }
}

float CutEnd::from_new_centre(Profile radii, float least_mm, std::uint32_t sample) const {
  const float here = std::max(radii[sample], least_mm);
  if (centre_[0] == 0 && centre_[1] == 0) return here;
  const auto [cos, sin] = (*directions_)[sample];
  const float along = centre_[0] * cos + centre_[1] * sin, across = centre_[1] * cos - centre_[0] * sin;
  // The ray from the new centre meets the steel a little to one side of the old sample.
  const auto points = static_cast<std::int32_t>(radii.size());
  const float aside = across / here * static_cast<float>(points) / (2 * std::numbers::pi_v<float>);
  const std::int32_t whole = static_cast<std::int32_t>(aside) - (aside < 0 ? 1 : 0);
  std::int32_t first = static_cast<std::int32_t>(sample) + whole;
  if (first < 0 || first >= points) first = (first % points + points) % points;
  const float from = std::max(radii[first], least_mm);
  const float to = std::max(radii[first + 1 == points ? 0 : first + 1], least_mm);
  return from + ((to - from) * (aside - static_cast<float>(whole)) - along - across * across / (2 * here));
}

float CutEnd::greatest_shift_mm(Profile bore, const Directions& directions) {
  if (directions.empty()) return 0;
  std::vector<std::uint32_t> order(bore.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t k) { return bore[k]; });
  // As the cut deepens, the centre moves in a straight line until the tool reaches another sample.
  const auto points = static_cast<double>(bore.size());
  std::array<double, 2> heading{}, centre{};
  double furthest = 0, steepest = 0;
  for (std::size_t at = 0; at < order.size(); ++at) {
    const std::uint32_t k = order[at];
    for (const std::size_t axis : {0, 1}) {
      if (at > 0) centre.at(axis) += heading.at(axis) * (bore[k] - bore[order[at - 1]]);
      heading.at(axis) += 2 * directions[k].at(axis) / points;
    }
    furthest = std::max(furthest, std::hypot(centre[0], centre[1]));
    steepest = std::max<double>(steepest, std::abs(bore[k] - bore[(k + 1) % bore.size()]));
  }
  const double slope = steepest * points / (2 * std::numbers::pi * bore[order[0]]);
  return static_cast<float>(1.05 * furthest * (1 + slope) + 1e-3);
}

void cut_end(Lot& lot, End end, float radius_mm, bool centres) {
  const Directions directions = centres ? directions_of(lot.points) : Directions();
  const std::vector bore(lot.profile(end).begin(), lot.profile(end).end());
  const CutEnd cut(bore, radius_mm, directions);
  const std::size_t first = std::size_t{end.index} * lot.points;
  for (std::uint32_t k = 0; k < lot.points; ++k) lot.radii[first + k] = cut.bore(k);
  if (!lot.has_outside(end)) return;
  const std::vector outside(lot.outside_of(end).begin(), lot.outside_of(end).end());
  for (std::uint32_t k = 0; k < lot.points; ++k) lot.outside[first + k] = cut.outside(outside, k);
}

double metal_mm2(Profile bore, float radius_mm) {
  double sum = 0;
  for (const double radius : bore) sum += std::max(double{radius_mm} * radius_mm - radius * radius, 0.0);
  return std::numbers::pi * sum / static_cast<double>(bore.size());
}

CutFigures cut_figures(const Lot& lot, End end, float radius_mm) {
  const Profile bore = lot.profile(end), outside = lot.outside_of(end);
  double wall = INFINITY;
  for (std::size_t k = 0; k < bore.size(); ++k)
    wall = std::min(wall, double{outside[k]} - std::max(bore[k], radius_mm));
  const auto touched = std::ranges::count_if(bore, [&](float radius) { return radius < radius_mm; });
  return {std::round(2e3 * radius_mm) / 1e3, double{radius_mm} - std::ranges::min(bore),
          metal_mm2(bore, radius_mm), wall, static_cast<double>(touched) / lot.points};
}

}  // namespace pipefit
