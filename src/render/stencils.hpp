#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace pipefit {

/// What is stencilled on each pipe of a lot, as shaders/steel.frag reads it. Both tables are pictures, with
/// 32 entries side by side.
struct Stencils {
  static constexpr int across = 32;
  static constexpr glm::ivec2 cell{32, 56};
  static constexpr int lines = 2;
  static constexpr int most_letters = 23;

  /// Cells of signed distances: 128 on a letter's edge, and 16 more for each texel inside it.
  std::vector<std::uint8_t> glyphs;
  /// For each line of each pipe, the count of its letters and then their cells.
  std::vector<std::uint16_t> texts;
};

}  // namespace pipefit
