#include "render/palette.hpp"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>
#include <span>
#include <vector>

namespace pipefit {
namespace {

/// A point of Oklab (Björn Ottosson, 2020) by lightness, chroma and hue.
glm::vec3 oklch(float lightness, float chroma, float hue_deg) {
  return {lightness, chroma * std::cos(glm::radians(hue_deg)), chroma * std::sin(glm::radians(hue_deg))};
}

Rgba to_rgba(const glm::vec3& oklab) {
  constexpr glm::mat3 to_cones(1, 1, 1, 0.3963378F, -0.1055613F, -0.0894842F, 0.2158038F, -0.0638542F,
                               -1.2914855F);
  constexpr glm::mat3 to_linear(4.0767417F, -1.2684380F, -0.0041961F, -3.3077116F, 2.6097574F, -0.7034186F,
                                0.2309699F, -0.3413194F, 1.7076147F);
  const glm::vec3 cones = to_cones * oklab;
  return glm::packUnorm4x8({glm::convertLinearToSRGB(to_linear * (cones * cones * cones)), 1});
}

void fill(std::span<Rgba> entries, const std::vector<glm::vec3>& stops) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const float place = static_cast<float>(i * (stops.size() - 1)) / static_cast<float>(entries.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    entries[i] = to_rgba(glm::mix(stops[before], stops[before + 1], place - static_cast<float>(before)));
  }
}

/// Blues up to the share `edge`, and then these.
Palette pass_and_fail(float edge, const std::vector<glm::vec3>& failing) {
  Palette palette{};
  const auto passing = static_cast<std::size_t>(std::lround(edge * 256));
  fill(std::span(palette.entries).first(passing), {oklch(0.46F, 0.17F, 262), oklch(0.56F, 0.17F, 254),
                                                   oklch(0.68F, 0.15F, 242), oklch(0.88F, 0.09F, 205)});
  fill(std::span(palette.entries).subspan(passing), failing);
  return palette;
}

}  // namespace

Rgba Palette::at(float share) const {
  return entries.at(static_cast<std::size_t>(std::clamp(share * 256, 0.0F, 255.0F)));
}

const Palette& weld_palette() {
  static const Palette palette = pass_and_fail(
      1 / weld_palette_span, {oklch(0.76F, 0.17F, 58), oklch(0.66F, 0.22F, 34), oklch(0.60F, 0.24F, 24)});
  return palette;
}

const Palette& matrix_palette() {
  static const Palette palette = pass_and_fail(0.5F, {oklch(0.56F, 0.15F, 42), oklch(0.43F, 0.14F, 28),
                                                      oklch(0.31F, 0.10F, 20), oklch(0.21F, 0.05F, 10)});
  return palette;
}

float matrix_share(float hilo_mm, glm::vec2 range_mm, float limit_mm) {
  return hilo_mm <= limit_mm
             ? std::min(0.5F * (hilo_mm - range_mm.x) / std::max(limit_mm - range_mm.x, 1e-6F), 0.498F)
             : 0.5F + 0.5F * (hilo_mm - limit_mm) / std::max(range_mm.y - limit_mm, 1e-6F);
}

const Palette& stress_palette() {
  static const Palette palette = [] {
    Palette filled{};
    fill(filled.entries, {oklch(0.56F, 0.02F, 260), oklch(0.61F, 0.16F, 310), oklch(0.71F, 0.18F, 10),
                          oklch(0.83F, 0.15F, 68), oklch(0.96F, 0.14F, 105)});
    return filled;
  }();
  return palette;
}

}  // namespace pipefit
