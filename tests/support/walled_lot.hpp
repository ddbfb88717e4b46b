#pragma once

#include "core/generate.hpp"

namespace pipefit::testing {

/// A generated lot whose outside lies 20 mm from its bore everywhere.
inline Lot walled_lot(const LotRecipe& recipe) {
  Lot lot = generate_lot(recipe);
  for (const float radius : lot.radii) lot.outside.push_back(radius + 20);
  return lot;
}

}  // namespace pipefit::testing
