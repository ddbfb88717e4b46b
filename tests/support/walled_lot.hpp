#pragma once

#include <cmath>
#include <numbers>

#include "core/generate.hpp"

namespace pipefit::testing {

/// A generated lot whose wall is 20 mm at its thinnest, and a tenth more on the other side.
inline Lot walled_lot(const LotRecipe& recipe) {
  Lot lot = generate_lot(recipe);
  for (std::size_t at = 0; at < lot.radii.size(); ++at) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(at % lot.points) / lot.points;
    lot.outside.push_back(lot.radii[at] + 20 + static_cast<float>(0.05 * (1 + std::cos(angle))));
  }
  return lot;
}

}  // namespace pipefit::testing
