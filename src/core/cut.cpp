#include "core/cut.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pipefit {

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
