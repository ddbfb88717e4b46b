#include "ui/kit/inks.hpp"

#include <gtest/gtest.h>

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

namespace pipefit::testing {
namespace {

glm::vec3 linear(Rgba colour) {
  return glm::convertSRGBToLinear(glm::vec3(glm::unpackUnorm4x8(colour)));
}

/// As WCAG 2 defines it.
float contrast(Rgba a, Rgba b) {
  const auto lightness = [](Rgba colour) {
    return glm::dot(linear(colour), {0.2126F, 0.7152F, 0.0722F}) + 0.05F;
  };
  return std::max(lightness(a) / lightness(b), lightness(b) / lightness(a));
}

TEST(Inks, AllTextIsReadOnEveryGround) {
  for (const theme::Inks& inks : {theme::dark, theme::light}) {
    for (const Rgba ground : {inks.panel, inks.well, inks.control, inks.hover, inks.popup})
      for (const Rgba ink : {inks.text, inks.strong, inks.dim, inks.pass, inks.fail, inks.limit,
                             inks.fixed_end, inks.loose_end, inks.cut_metal})
        EXPECT_GE(contrast(ink, ground), 4.5F) << std::hex << ink << " on " << ground;
    EXPECT_GE(contrast(rgb(0xFFFFFF), inks.accent), 4.5F);
  }
}

TEST(Inks, PassAndFailDifferWhenRedAndGreenAreOne) {
  const auto blueness = [](Rgba colour) {
    const glm::vec3 light = linear(colour);
    return light.b / (light.b + (light.r + light.g) / 2);
  };
  for (const theme::Inks& inks : {theme::dark, theme::light})
    for (const Rgba passing : {inks.pass, inks.bar}) EXPECT_GT(blueness(passing) - blueness(inks.fail), 0.4F);
}

}  // namespace
}  // namespace pipefit::testing
