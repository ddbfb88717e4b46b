#pragma once

#include <array>
#include <string_view>

#include "core/lot.hpp"

namespace pipefit {

/// docs/scans.md describes each model. Their figures are assumptions, not measurements.
enum class Model { ellipse, random, seamless, welded };

inline constexpr std::array<std::string_view, 4> model_names{"ellipse", "random", "seamless", "welded"};

struct LotRecipe {
  Model model = Model::seamless;
  std::uint32_t pipes = 400;
  std::uint32_t points = 200;
  std::uint64_t seed = 1;
  bool has_outside = false;
};

/// The same recipe always gives the same lot. Throws InputError past a limit.
Lot generate_lot(const LotRecipe& recipe);

double nominal_wall_mm(Model model);

std::string_view name_of(Model model);
/// Throws InputError, listing the models.
Model parse_model(std::string_view name);

/// Whether these evenly spaced radii are an end of the model `ellipse`, which is far smaller than any line
/// pipe.
bool is_generated_ellipse(Profile radii);

}  // namespace pipefit
