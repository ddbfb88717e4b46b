#include <gtest/gtest.h>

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
    EXPECT_GT(layout.rows.size(), 4);
    EXPECT_NEAR(glm::distance(layout.pipes[open].finish(), layout.pipes[open + 1].start), 1, 0.1);
    for (std::size_t at = 1; at < layout.pipes.size(); ++at)
      EXPECT_TRUE(layout.pipes[at].start.z < layout.pipes[at - 1].start.z ||
                  layout.pipes[at].start.x > layout.pipes[at - 1].finish().x);
  }
}

TEST(Layout, EachStalkHasARowOfItsOwn) {
  const Lot lot = generate_lot({Model::seamless, 30, 8, 3});
  std::vector<Weld> welds;
  for (Pipe pipe = 1; pipe < lot.pipes(); ++pipe)
    welds.push_back({End::of(pipe - 1, Side::south), End::of(pipe, Side::north)});
  const std::vector<Stalk> stalks{{0, 12}, {12, 1}, {13, 17}};
  EXPECT_EQ(lay_out(lot, welds, welds.size(), {140, 30, 15}, {.folded = true, .stalks = stalks}).row_starts,
            (std::vector<std::size_t>{0, 12, 13}));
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
