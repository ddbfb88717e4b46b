#pragma once

#include <glm/vec2.hpp>

#include "ui/kit/inks.hpp"

namespace pipefit::theme {

/// Those in use. Only apply() and OverPicture change them.
inline Inks inks = dark;
inline const Rgba &panel = inks.panel, &well = inks.well, &control = inks.control, &hover = inks.hover,
                  &text = inks.text, &strong = inks.strong, &dim = inks.dim, &pass = inks.pass,
                  &fail = inks.fail, &limit = inks.limit, &fixed_end = inks.fixed_end,
                  &loose_end = inks.loose_end, &cut_metal = inks.cut_metal, &accent = inks.accent,
                  &rule = inks.rule, &bar = inks.bar, &made_bar = inks.made_bar;

inline constexpr Rgba glass = rgb(0x11141A, 215);  ///< Behind what floats over a picture.
inline constexpr Rgba white = rgb(0xFFFFFF);

constexpr Rgba faded(Rgba colour, std::uint32_t alpha) {
  return (colour & 0xFFFFFF) | alpha << 24;
}

/// Sets ImGui's style and fonts for this scale. Call it between frames.
/// Labels over the 3-D view grow with a window that is so many units high.
void apply(const Inks& chosen, float scale, float density, float height);

/// Pictures are dark in every theme. While it lives, what is drawn has the inks that show on them.
class OverPicture {
 public:
  OverPicture();
  OverPicture(const OverPicture&) = delete;
  OverPicture& operator=(const OverPicture&) = delete;
  ~OverPicture();

 private:
  Inks before_ = inks;
};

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
