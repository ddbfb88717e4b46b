#pragma once

#include <glm/vec2.hpp>

#include "render/palette.hpp"

namespace pipefit::theme {

inline constexpr Rgba panel = rgb(0x181C22);
inline constexpr Rgba well = rgb(0x11141A);  ///< Behind plots.
inline constexpr Rgba control = rgb(0x2A303A);
inline constexpr Rgba rule = rgb(0x353C48);
inline constexpr Rgba glass = rgb(0x11141A, 205);  ///< Behind what floats over the 3-D view.
inline constexpr Rgba text = rgb(0xE6EAF0);
inline constexpr Rgba dim = rgb(0x98A2B1);
inline constexpr Rgba accent = rgb(0x2F7BD0);
inline constexpr Rgba pass = rgb(0x74DCC0);
inline constexpr Rgba fail = rgb(0xFF8560);
inline constexpr Rgba limit = rgb(0xFFB454);
inline constexpr Rgba white = rgb(0xFFFFFF);

constexpr Rgba faded(Rgba colour, std::uint32_t alpha) {
  return (colour & 0xFFFFFF) | alpha << 24;
}

/// Sets ImGui's style and fonts for this scale. Call it between frames.
/// Labels over the 3-D view grow with a window that is so many units high.
void apply(float scale, float density, float height);

/// While it lives, lengths and the small and strong faces are those of labels over the 3-D view.
class Enlarged {
 public:
  Enlarged();
  Enlarged(const Enlarged&) = delete;
  Enlarged& operator=(const Enlarged&) = delete;
  ~Enlarged();
};

/// A length that was designed at a scale of 1.
float px(float length);
inline glm::vec2 px(float x, float y) {
  return {px(x), px(y)};
}

}  // namespace pipefit::theme
