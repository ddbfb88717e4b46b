#pragma once

// Shapes and text in the current ImGui window. Text is never taken for a format or an ID.

#include <imgui.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ui/kit/fonts.hpp"
#include "ui/kit/rect.hpp"
#include "ui/kit/theme.hpp"

namespace pipefit {

using fonts::Face;
using theme::px;

inline ImVec2 im(glm::vec2 point) {
  return {point.x, point.y};
}

inline glm::vec2 vec(ImVec2 point) {
  return {point.x, point.y};
}

/// Uses a face for as long as it lives.
class Font {
 public:
  explicit Font(Face face) { ImGui::PushFont(fonts::of(face)); }
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;
  ~Font() { ImGui::PopFont(); }
};

namespace draw {

void box(const Rect& rect, Rgba colour, float rounding = 0);
void outline(const Rect& rect, Rgba colour, float thickness = 1);
void line(glm::vec2 from, glm::vec2 to, Rgba colour, float thickness = 1);
void dashes(glm::vec2 from, glm::vec2 to, Rgba colour);
void curve(std::span<const glm::vec2> points, Rgba colour, float thickness, bool closed = false);
/// It must be convex, and run clockwise.
void polygon(std::span<const glm::vec2> corners, Rgba colour);
void hatch(const Rect& rect, Rgba colour);
void dot(glm::vec2 centre, float radius, Rgba colour);
void tick(glm::vec2 centre, Rgba colour);
void gradient(const Rect& rect, const Palette& palette, glm::vec2 shares = {0, 1});
/// A line with a head at `to`.
void arrow(glm::vec2 from, glm::vec2 to, Rgba colour);
void image(const Rect& rect, std::uintptr_t texture);

glm::vec2 measure(std::string_view text, Face face = Face::small);
/// Without its start if it is wider than `width`, since a name ends in its serial.
std::string fitted(std::string_view text, float width, Face face = Face::small);
/// `align` is the point of the text that goes at `at`: (0, 0) its top left, (1, 1) its bottom right.
void text(glm::vec2 at, glm::vec2 align, std::string_view text, Rgba colour, Face face = Face::small);
/// Text of any `height`, or less if it would be wider than `width`. It is aligned as text() is. Gives its
/// width.
float lettering(glm::vec2 at, glm::vec2 align, float width, float height, std::string_view text, Rgba colour);
/// The same, centred under `top`. Gives its bottom.
float headline(glm::vec2 top, float width, float height, std::string_view text, Rgba colour);
/// Where tag() would go.
Rect tag_rect(glm::vec2 at, glm::vec2 align, std::string_view text, Face face = Face::small);
/// Text on a dark plate.
void tag(glm::vec2 at, glm::vec2 align, std::string_view label, Rgba colour, Face face = Face::small);

/// A colour bar over `range` with its numbers beneath, and `limit` marked if it lies within. With
/// `limit_in_palette`, the palette is stretched to have that place of it at the limit.
void legend(const Rect& bar, const Palette& palette, glm::vec2 range, std::string_view unit, float limit,
            std::optional<float> limit_in_palette = {});

}  // namespace draw

/// Such as "1.4 ms", "2.1 s" or "3 min".
std::string duration_text(double ms);
/// The least of 1, 2 or 5 times a power of ten that is no less.
double round_up_tidily(double number);
/// Such as "2.4×" or "1,300×".
std::string times_text(double ratio);
/// Such as "1.2 billion", "24 million" or "31,000".
std::string amount_text(double number);
/// The pairs of ends that so many pipes have. A pipe's own two are none.
std::string pairs_text(std::uint32_t pipes);
/// With thousands parted by commas.
std::string grouped(double number);

}  // namespace pipefit
