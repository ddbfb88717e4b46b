// The string's pixels, as the renderer draws them.

#include <fmt/format.h>
#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <numbers>

#include "core/errors.hpp"
#include "render/renderer.hpp"
#include "scene/random_string.hpp"
#include "scene/scene_test.hpp"
#include "scene/string_mesh.hpp"

namespace pipefit {
namespace {

using testing::RandomString;

constexpr glm::ivec2 picture_size{480, 240};

/// An end whose shape is known at every angle, in mm, once it is smoothed by a Gaussian of so many degrees.
double wavy_mm(End end, double turns, double smoothing_deg) {
  const auto wave = [&](double lobes, double phase) {
    return std::cos(lobes * (2 * std::numbers::pi * turns + end.index) + phase) *
           std::exp(-std::pow(lobes * glm::radians(smoothing_deg), 2) / 2);
  };
  return 0.7 * wave(2, 0) + 0.25 * wave(3, 1) + 0.12 * wave(5, 0);
}

RandomString wavy_string(std::uint32_t pipes) {
  RandomString string(pipes, 192);
  for (End end; end.index < string.lot.ends(); ++end.index)
    for (std::uint32_t sample = 0; sample < 192; ++sample)
      string.lot.radii[end.index * 192 + sample] = static_cast<float>(140 + wavy_mm(end, sample / 192.0, 0));
  return string;
}

/// How high the outside of a wavy string reaches at `x`; nothing within `margin` of a weld, where it has a
/// bevel.
std::optional<double> true_top(const RandomString& string, double x, double margin) {
  for (const PipePose& pipe : string.layout.pipes) {
    const double along = pipe.length / 2 - std::abs(x - pipe.middle().x);
    if (along < margin) continue;
    const bool is_front = x > pipe.middle().x;
    const double share = 1 - glm::smoothstep(0.0, 3.6, along);
    double top = 0;
    for (int degrees = -60; degrees <= 60; ++degrees) {
      const double turns = (degrees - pipe.roll_deg) / 360;
      const double deviation =
          wavy_mm(is_front ? pipe.front : pipe.front.other(), is_front ? turns : -turns, 2) *
          string.scale.exaggeration / 140;
      top =
          std::max(top, (1 + unmeasured_wall + share * deviation) * std::cos(glm::radians<double>(degrees)));
    }
    return top;
  }
  return std::nullopt;
}

glm::ivec4 pixel_at(const Picture& picture, int x, int y) {
  const auto bytes = std::span(picture.rgba).subspan(std::size_t{4} * (y * picture.size.x + x), 4);
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

class Steel : public testing::SceneTest {
 protected:
  void show(RandomString& string) {
    mesh.emplace(sharing, string.lot, string.scale);
    mesh->set(string.tubes(), string.scale);
    ++revision;
  }

  /// Straight from the side, with so many pixels to a radius.
  static Camera side_view(const glm::dvec3& target, double radius_px) {
    Camera camera{.target = target, .distance = 1, .aspect = 2, .orthographic = true};
    camera.distance = 1 / radius_px / camera.pixel_size(picture_size.y).x;
    return camera;
  }

  Picture draw(const Camera& camera, bool is_transparent, bool hurried = false) {
    const Stage stage{.camera = camera,
                      .ground_y = -1.95,
                      .bounds = mesh->bounds(),
                      .is_transparent = is_transparent,
                      .place_revision = revision};
    const Scenery scenery = [&](const Sight& sight) {
      std::vector<Batch> batches = mesh->batches(sight);
      sharing.hand_back();
      levels = batches.size();
      return batches;
    };
    do renderer.draw(stage, scenery, picture_size, hurried);
    while (!hurried && renderer.is_rough());
    return renderer.picture().read(is_transparent);
  }

  /// The pixels of the middle row, near the middle, that have a colour.
  static int band_px(const Picture& picture, Rgba colour, int reach) {
    const glm::ivec3 wanted(glm::round(255.0F * glm::vec3(glm::unpackUnorm4x8(colour))));
    int count = 0;
    for (int x = picture_size.x / 2 - reach; x < picture_size.x / 2 + reach; ++x) {
      const glm::ivec3 apart = glm::abs(glm::ivec3(pixel_at(picture, x, picture_size.y / 2 - 1)) - wanted);
      count += std::max({apart.x, apart.y, apart.z}) <= 14 ? 1 : 0;
    }
    return count;
  }

  Renderer renderer;
  std::optional<StringMesh> mesh;
  std::uint64_t revision = 0;
  std::size_t levels = 0;  ///< In the last pass.
};

TEST_F(Steel, AnOutlineIsTrueToAPixelAtEveryDistance) {
  RandomString string = wavy_string(40);
  show(string);
  for (const double radius_px : {1.0, 1.7, 3.0, 5.0, 8.0, 13.0, 22.0, 36.0, 60.0, 150.0, 400.0}) {
    const glm::dvec3 weld = string.layout.weld_centre(19);
    const double height = radius_px > 80 ? *true_top(string, weld.x + 0.2, 0) : 0;
    const Picture picture = draw(side_view(weld + glm::dvec3(0, height, 0), radius_px), true);
    double worst_px = 0;
    int columns = 0;
    for (int x = 0; x < picture_size.x; ++x) {
      const auto top =
          true_top(string, weld.x + (x + 0.5 - picture_size.x / 2.0) / radius_px, 0.12 + 1.5 / radius_px);
      if (!top) continue;
      const int floor = height > 0 ? picture_size.y : picture_size.y / 2;
      double covered_px = 0;
      for (int y = 0; y < floor; ++y) covered_px += pixel_at(picture, x, y).a / 255.0;
      worst_px = std::max(
          worst_px, std::abs(covered_px - (floor - picture_size.y / 2.0) - (*top - height) * radius_px));
      ++columns;
    }
    EXPECT_GT(columns, 200);
    EXPECT_LT(worst_px, 1) << radius_px << " pixels to a radius";
  }
}

TEST_F(Steel, NothingShowsThroughAStringWhereItsDetailChanges) {
  RandomString string(60, 200);
  show(string);
  for (const double yaw_deg : {-82, -60, 70, 84}) {
    const Camera camera{string.layout.weld_centre(30), 16, yaw_deg, 0, 2};
    const Picture picture = draw(camera, true);
    EXPECT_GE(levels, 3);
    int pixels = 0;
    for (int hundredths = -6000; hundredths < 6000; ++hundredths)
      for (const double y : {-0.4, 0.0, 0.4}) {
        const double x = hundredths / 100.0;
        const auto place = camera.project(camera.target + glm::dvec3(x, y, 0));
        if (!place || std::abs(place->x) > 0.99) continue;
        const glm::ivec2 pixel((1.0 + *place * glm::dvec2(1, -1)) / 2.0 * glm::dvec2(picture_size));
        ASSERT_GE(pixel_at(picture, pixel.x, pixel.y).a, 240) << x << " from the weld, seen from " << yaw_deg;
        ++pixels;
      }
    EXPECT_GT(pixels, 10000);
  }
}

TEST_F(Steel, ABandIsNarrowButHasThreePixelsOfTheLegendsColour) {
  RandomString string(6, 72);
  // Round ends of two sizes, so that a weld has one step all round.
  for (End end; end.index < string.lot.ends(); ++end.index)
    std::ranges::fill(std::span(string.lot.radii).subspan(std::size_t{end.index} * 72, 72),
                      end == string.welds[2].fixed ? 140.25F : 140.0F);
  for (const float limit_mm : {0.6F, 0.28F, 0.2F}) {
    string.limit_mm = limit_mm;
    show(string);
    const Rgba colour = weld_palette().at(0.25F / limit_mm / weld_palette_span);
    for (const double radius_px : {1.2, 4.0, 9.0, 20.0, 27.0, 60.0})
      for (const bool hurried : {true, false}) {
        const Picture picture = draw(side_view(string.layout.weld_centre(2), radius_px), false, hurried);
        const int pixels = band_px(picture, colour, static_cast<int>(6 * radius_px));
        const std::string which =
            fmt::format("{} pixels to a radius, limit {}, hurried {}", radius_px, limit_mm, hurried);
        if (radius_px < 2 && limit_mm > 0.25F) {
          EXPECT_EQ(pixels, 0) << "a passing weld recedes: " << which;
          continue;
        }
        EXPECT_GE(pixels, 3) << which;
        EXPECT_LE(pixels, std::max(8.0, 0.6 * radius_px)) << which;
      }
  }
}

TEST_F(Steel, PipesCastShadowsAndDarkenTheGroundBesideThem) {
  RandomString string(2, 72);
  show(string);
  const Camera camera{string.layout.pipes[0].middle(), 30, 0, 90, 2, true};
  const Picture picture = draw(camera, false);
  const auto ground_at = [&](double z) {
    const double down = -camera.project(camera.target + glm::dvec3(0, 0, z))->y;
    return pixel_at(picture, picture_size.x / 2, static_cast<int>((1 + down) / 2 * picture_size.y)).g;
  };
  // The sun is on the side of +z.
  EXPECT_LT(ground_at(-1.35), 0.8 * ground_at(1.35));
  EXPECT_LT(ground_at(1.35), ground_at(3.5) - 2);
}

TEST_F(Steel, ASizeThatTheDriverCannotGiveIsRefusedAndHarmsNothing) {
  RandomString string(2, 72);
  show(string);
  try {
    renderer.draw({}, {}, {Canvas::longest_side() + 1, 16}, false);
    ADD_FAILURE() << "it was drawn";
  } catch (const MachineError& error) {
    EXPECT_NE(std::string(error.what()).find(fmt::format("over {} pixels", Canvas::longest_side())),
              std::string::npos);
  }
  EXPECT_EQ(pixel_at(draw(side_view(string.layout.weld_centre(0), 20), true), 100, picture_size.y / 2).a,
            255);
}

}  // namespace
}  // namespace pipefit
