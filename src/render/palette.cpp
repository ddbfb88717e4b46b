#include "render/palette.hpp"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>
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

Palette through(const std::vector<glm::vec3>& stops) {
  Palette palette{};
  for (std::size_t i = 0; i < palette.entries.size(); ++i) {
    const float place = static_cast<float>(i * (stops.size() - 1)) / 255;
    const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    palette.entries.at(i) =
        to_rgba(glm::mix(stops[before], stops[before + 1], place - static_cast<float>(before)));
  }
  return palette;
}

}  // namespace

Rgba Palette::at(float share) const {
  return entries.at(static_cast<std::size_t>(std::clamp(share * 256, 0.0F, 255.0F)));
}

const Palette& weld_palette() {
  static const Palette palette =
      through({oklch(0.50F, 0.16F, 258), oklch(0.62F, 0.15F, 245), oklch(0.75F, 0.12F, 220),
               oklch(0.87F, 0.08F, 190), oklch(0.91F, 0.14F, 98), oklch(0.77F, 0.17F, 65),
               oklch(0.66F, 0.20F, 38), oklch(0.58F, 0.21F, 24), oklch(0.50F, 0.19F, 12)});
  return palette;
}

const Palette& matrix_palette() {
  static const Palette palette =
      through({oklch(0.97F, 0.11F, 115), oklch(0.825F, 0.14F, 165), oklch(0.68F, 0.115F, 210),
               oklch(0.535F, 0.125F, 250), oklch(0.39F, 0.125F, 282), oklch(0.245F, 0.075F, 305)});
  return palette;
}

const Palette& stress_palette() {
  static const Palette palette =
      through({oklch(0.52F, 0.06F, 255), oklch(0.61F, 0.16F, 310), oklch(0.71F, 0.18F, 10),
               oklch(0.83F, 0.15F, 68), oklch(0.96F, 0.14F, 105)});
  return palette;
}

}  // namespace pipefit
