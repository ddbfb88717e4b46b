#include "ui/kit/draw.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

namespace pipefit {
namespace draw {
namespace {

ImDrawList& list() {
  return *ImGui::GetWindowDrawList();
}

}  // namespace

void box(const Rect& rect, Rgba colour, float rounding) {
  list().AddRectFilled(im(rect.low), im(rect.high), colour, px(rounding));
}

void outline(const Rect& rect, Rgba colour, float thickness) {
  list().AddRect(im(rect.low), im(rect.high), colour, 0, ImDrawFlags{}, px(thickness));
}

void line(glm::vec2 from, glm::vec2 to, Rgba colour, float thickness) {
  list().AddLine(im(from), im(to), colour, px(thickness));
}

void dashes(glm::vec2 from, glm::vec2 to, Rgba colour) {
  const int count = std::clamp(static_cast<int>(glm::distance(from, to) / px(8)), 1, 400);
  const glm::vec2 stride = (to - from) / static_cast<float>(count);
  for (int dash = 0; dash < count; ++dash, from += stride)
    line(glm::floor(from), glm::floor(from + 0.6F * stride), colour);
}

void curve(std::span<const glm::vec2> points, Rgba colour, float thickness, bool closed) {
  for (const glm::vec2 point : points) list().PathLineTo(im(point));
  list().PathStroke(colour, closed ? ImDrawFlags_Closed : ImDrawFlags_None, px(thickness));
}

void polygon(std::span<const glm::vec2> corners, Rgba colour) {
  for (const glm::vec2 corner : corners) list().PathLineTo(im(corner));
  list().PathFillConvex(colour);
}

void hatch(const Rect& rect, Rgba colour) {
  ImGui::PushClipRect(im(rect.low), im(rect.high), true);
  for (int at = 0; px(5) * static_cast<float>(at) < rect.width() + rect.height(); ++at) {
    const glm::vec2 top = rect.low + px(5 * static_cast<float>(at), 0);
    line(top, top + glm::vec2(-1, 1) * rect.height(), colour);
  }
  ImGui::PopClipRect();
}

void dot(glm::vec2 centre, float radius, Rgba colour) {
  list().AddCircleFilled(im(centre), px(radius), colour);
}

void tick(glm::vec2 centre, Rgba colour) {
  curve(std::array{centre + px(-5, 0), centre + px(-1.5F, 3.5F), centre + px(5, -4)}, colour, 2);
}

void gradient(const Rect& rect, const Palette& palette, glm::vec2 shares) {
  const auto colour = [&](float along) { return palette.at(glm::mix(shares.x, shares.y, along)); };
  constexpr int parts = 32;
  for (int part = 0; part < parts; ++part) {
    const float from = static_cast<float>(part) / parts;
    const float to = static_cast<float>(part + 1) / parts;
    list().AddRectFilledMultiColor(im(rect.at(from, 0)), im(rect.at(to, 1)), colour(from), colour(to),
                                   colour(to), colour(from));
  }
}

void arrow(glm::vec2 from, glm::vec2 to, Rgba colour) {
  const glm::vec2 back = px(9) * (from - to) / std::max(glm::distance(from, to), 1.0F),
                  side(-0.4F * back.y, 0.4F * back.x);
  line(from, to + back, colour, 1.5F);
  list().AddTriangleFilled(im(to), im(to + back + side), im(to + back - side), colour);
}

void image(const Rect& rect, std::uintptr_t texture) {
  // The ID is a pointer in some versions of ImGui, and a number in others.
  if (texture != 0) list().AddImage(ImTextureID(texture), im(rect.low), im(rect.high));
}

float lettering(glm::vec2 at, glm::vec2 align, float width, float height, std::string_view text,
                Rgba colour) {
  if (text.empty() || height < 1) return 0;
  const auto width_at = [&](float size) {
    return fonts::at_least(size, text)->CalcTextSizeA(size, FLT_MAX, 0, text.begin(), text.end()).x;
  };
  const float size =
      std::max(std::floor(height * std::min(width / std::max(width_at(height), 1.0F), 1.0F)), 1.0F);
  const glm::vec2 extent(width_at(size), height);
  list().AddText(fonts::at_least(size, text), size,
                 im(glm::round(at - align * extent + glm::vec2(0, (height - size) / 2))), colour,
                 text.begin(), text.end());
  return extent.x;
}

float headline(glm::vec2 top, float width, float height, std::string_view text, Rgba colour) {
  return lettering(top, {0.5F, 0}, width, height, text, colour) > 0 ? top.y + height : top.y;
}

glm::vec2 measure(std::string_view text, Face face) {
  const Font font(face);
  return text.empty() ? glm::vec2(0) : vec(ImGui::CalcTextSize(text.begin(), text.end()));
}

std::string fitted(std::string_view text, float width, Face face) {
  if (measure(text, face).x <= width) return std::string(text);
  const float room = width - measure("…", face).x;
  const auto starts_inside_a_character = [&] { return (text.front() & 0xC0) == 0x80; };
  while (!text.empty() && (starts_inside_a_character() || measure(text, face).x > room))
    text.remove_prefix(1);
  return fmt::format("…{}", text);
}

void text(glm::vec2 at, glm::vec2 align, std::string_view text, Rgba colour, Face face) {
  const Font font(face);
  if (!text.empty())
    list().AddText(im(glm::round(at - align * measure(text, face))), colour, text.begin(), text.end());
}

Rect tag_rect(glm::vec2 at, glm::vec2 align, std::string_view text, Face face) {
  const glm::vec2 size = measure(text, face) + px(12, 6);
  return Rect::sized(glm::round(at - align * size), size);
}

void tag(glm::vec2 at, glm::vec2 align, std::string_view label, Rgba colour, Face face) {
  const Rect plate = tag_rect(at, align, label, face);
  box(plate, theme::glass, 4);
  text(plate.centre(), {0.5F, 0.5F}, label, colour, face);
}

void legend(const Rect& bar, const Palette& palette, glm::vec2 range, std::string_view unit, float limit,
            std::optional<float> limit_in_palette) {
  const float share = (limit - range.x) / (range.y - range.x);
  const float edge = limit_in_palette ? std::clamp(share, 0.0F, 1.0F) : 1;
  gradient({bar.low, bar.at(edge, 1)}, palette, {0, limit_in_palette.value_or(1) - 0.002F});
  gradient({bar.at(edge, 0), bar.high}, palette, {limit_in_palette.value_or(1), 1});
  const glm::vec2 below = px(0, 3);
  const std::string low = fmt::format("{:.3g}", range.x);
  const std::string high = fmt::format("{:.3g} {}", range.y, unit);
  text(bar.at(0, 1) + below, {0, 0}, low, theme::dim);
  text(bar.at(1, 1) + below, {1, 0}, high, theme::dim);
  if (share < 0 || share > 1) return;
  line(bar.at(share, 0) - below, bar.at(share, 1) + below, theme::well, 4);
  line(bar.at(share, 0) - below, bar.at(share, 1) + below, theme::limit, 2);
  const std::string label = fmt::format("limit {:.3g}", limit);
  const float margin = measure(label).x / 2 + px(6);
  const float x = std::max(std::min(bar.at(share, 0).x, bar.high.x - measure(high).x - margin),
                           bar.low.x + measure(low).x + margin);
  text(glm::vec2(x, bar.high.y) + below, {0.5F, 0}, label, theme::limit);
}

}  // namespace draw

std::string duration_text(double ms) {
  if (ms < 1) return fmt::format("{:.2f} ms", ms);
  if (ms < 1000) return fmt::format("{:.{}f} ms", ms, ms < 10 ? 1 : 0);
  if (ms < 120'000) return fmt::format("{:.1f} s", ms / 1000);
  return ms < 7'200'000 ? fmt::format("{:.0f} min", ms / 60'000) : fmt::format("{:.1f} h", ms / 3'600'000);
}

double round_up_tidily(double number) {
  const double unit = std::pow(10, std::floor(std::log10(number)));
  return unit * (number <= unit ? 1 : number <= 2 * unit ? 2 : number <= 5 * unit ? 5 : 10);
}

std::string times_text(double ratio) {
  return (ratio < 10 ? fmt::format("{:.1f}", ratio) : grouped(ratio)) + "×";
}

std::string amount_text(double number) {
  const auto short_form = [](double few) { return few < 99.5 ? fmt::format("{:.2g}", few) : grouped(few); };
  if (number >= 0.9995e9) return short_form(number / 1e9) + " billion";
  if (number >= 1e6) return short_form(number / 1e6) + " million";
  return number >= 10 ? grouped(number) : fmt::format("{:.2g}", number);
}

std::string pairs_text(std::uint32_t pipes) {
  return grouped(2.0 * pipes * (pipes - 1.0));
}

std::string grouped(double number) {
  return fmt::format("{}", fmt::group_digits(std::llround(number)));
}

}  // namespace pipefit
