#include <gtest/gtest.h>

#include <algorithm>

#include "core/generate.hpp"
#include "render/camera.hpp"
#include "render/string_layout.hpp"

namespace pipefit {
namespace {

TEST(Layout, AFoldedStringKeepsTheOpenWeldTogetherAndOverlapsNowhere) {
  const Lot lot = generate_lot({Model::seamless, 50, 8, 3});
  std::vector<Weld> welds;
  for (Pipe pipe = 1; pipe < lot.pipes(); ++pipe)
    welds.push_back({End::of(pipe - 1, Side::south), End::of(pipe, Side::north)});
  for (std::size_t open = 0; open < welds.size(); ++open) {
    const StringLayout layout = lay_out(lot, welds, welds.size(), {140, 30, 15}, {true, open, 1});
    EXPECT_GT(layout.folding.rows.size(), 4);
    EXPECT_NEAR(glm::distance(layout.pipes[open].finish(), layout.pipes[open + 1].start), 1, 1e-9);
    for (const PipePose& pipe : layout.pipes)
      for (const PipePose* other = layout.pipes.data(); other != &pipe; ++other)
        EXPECT_TRUE(std::abs(pipe.start.z - other->start.z) > 3 ||
                    std::abs(pipe.middle().x - other->middle().x) > pipe.length - 1e-9);
  }
}

TEST(Folding, AStalkSnakesAndLiesNearerToItselfThanToAnyOther) {
  const std::vector<double> lengths(100, 12);
  const std::vector<Stalk> stalks{{0, 12}, {12, 1}, {13, 60}, {73, 27}};
  const Folding folding = fold_in_rows(lengths, stalks);
  ASSERT_EQ(folding.stalks.size(), stalks.size());
  ASSERT_GT(folding.rows.size(), 6);
  double widest_within = 0, narrowest_between = 1e9;
  for (std::size_t at = 1; at < folding.rows.size(); ++at) {
    const YardRow &before = folding.rows[at - 1], &row = folding.rows[at];
    EXPECT_EQ(row.first, before.first + before.count);
    EXPECT_EQ(row.stalk != before.stalk, row.first == stalks[row.stalk].first);
    if (row.stalk != before.stalk) {
      narrowest_between = std::min(narrowest_between, before.start.z - row.start.z);
      continue;
    }
    EXPECT_EQ(row.axis(), -before.axis());
    widest_within = std::max(widest_within, glm::distance(row.start, before.finish));
  }
  EXPECT_GT(narrowest_between, 2 * widest_within);
}

TEST(Folding, ManyShortStalksMakeAYardAndNotALane) {
  const std::vector<double> lengths(3000, 12);
  std::vector<Stalk> stalks;
  for (std::uint32_t first = 0; first < lengths.size(); first += 4) stalks.push_back({first, 4});
  const glm::dvec3 size = fold_in_rows(lengths, stalks).bounds.size();
  EXPECT_NEAR(size.x / size.z, 1.7, 0.6);
}

TEST(Camera, FramingFillsThePictureWithAllOfABox) {
  const Bounds box{{0, -1, -90}, {160, 1, 0}};
  for (const bool orthographic : {false, true})
    for (const double pitch_deg : {5, 40, 90}) {
      Camera camera{.yaw_deg = 14, .pitch_deg = pitch_deg, .aspect = 1.6, .orthographic = orthographic};
      camera.frame(box);
      glm::dvec2 low(1), high(-1);
      for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec2 place = *camera.project(
            glm::mix(box.low, box.high, glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2)));
        low = glm::min(low, place);
        high = glm::max(high, place);
      }
      EXPECT_NEAR(std::max(high.x, high.y), 0.93, 0.02);
      EXPECT_LT(glm::length(low + high), 0.03);
      EXPECT_TRUE(pitch_deg < 20 || std::abs(camera.target.y) < 1e-9) << "zooming leads to the box";
    }
}

TEST(Camera, ZoomKeepsThePointUnderTheCursor) {
  for (const bool orthographic : {false, true}) {
    Camera camera{{7e5, 1, -3}, 12, 40, 25, 1.6, orthographic};
    const glm::dvec3 point = camera.ray({0.6, -0.3}).meet(camera.target, camera.backward());
    camera.zoom(3, point);
    const glm::dvec4 clip = camera.view_projection(camera.target) * glm::dvec4(point - camera.target, 1);
    EXPECT_NEAR(glm::distance(glm::dvec2(clip) / clip.w, glm::dvec2(0.6, -0.3)), 0, 1e-6);
    EXPECT_NEAR(glm::distance(camera.project(point).value(), glm::dvec2(0.6, -0.3)), 0, 1e-6);
  }
}

}  // namespace
}  // namespace pipefit
