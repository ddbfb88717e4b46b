#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>

namespace pipefit {

/// Red in the low byte, as OpenGL, OpenCL and ImGui all take it.
using Rgba = std::uint32_t;

constexpr Rgba rgb(std::uint32_t hex, std::uint32_t alpha = 255) {
  return alpha << 24 | (hex & 0xFF) << 16 | (hex & 0xFF00) | hex >> 16;
}

namespace colours {
inline constexpr Rgba steel = rgb(0x747C88);
inline constexpr Rgba timber = rgb(0x94754F);
inline constexpr Rgba fixed_end = rgb(0x7CC8FF);
inline constexpr Rgba loose_end = rgb(0xE9A8F5);
inline constexpr Rgba cut_metal = rgb(0xA878FF);  ///< As kernels/string_mesh.cl has it.
}  // namespace colours

/// Interpolated in Oklab, and readable with any common colour blindness.
struct Palette {
  std::array<Rgba, 256> entries;

  /// `share` runs from 0 to 1 and is clamped.
  Rgba at(float share) const;
};

/// A weld's local hi-lo, from 0 to `weld_palette_span` times the limit: blues that pass, and then reds.
const Palette& weld_palette();
inline constexpr float weld_palette_span = 1.6F;
/// The same blues in its first half, and reds that darken, so that the few pairs that pass shine.
const Palette& matrix_palette();
/// The place in that palette, as kernels/heatmap.cl has it. The limit is at its middle.
float matrix_share(float hilo_mm, glm::vec2 range_mm, float limit_mm);
const Palette& stress_palette();

}  // namespace pipefit
