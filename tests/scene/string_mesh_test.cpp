// The string's vertices, as OpenGL holds them.

#include "scene/string_mesh.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "scene/drawn_tube.hpp"
#include "scene/random_string.hpp"
#include "scene/scene_test.hpp"
#include "support/reshaped_lot.hpp"

namespace pipefit {
namespace {

using testing::RandomString;

glm::dvec2 across(const Vertex& vertex) {
  return {vertex.position.y, vertex.position.z};
}

/// Measures a weld from the vertices alone, by pairing those that lie in the same direction.
void expect_true_step(const RandomString& string, std::size_t weld, const DrawnTube& fixed,
                      const DrawnTube& loose) {
  const Surface surface = fixed.is_hollow() ? Surface::bore : Surface::mill_scale;
  double widest_mm = 0;
  for (const Vertex& a : fixed.lip(1, surface)) {
    const auto alignment = [&](const Vertex& b) {
      return glm::dot(glm::normalize(across(a)), glm::normalize(across(b)));
    };
    const Vertex b = std::ranges::max(loose.lip(0, surface), {}, alignment);
    const double step_mm = std::abs(glm::length(across(a)) - glm::length(across(b))) *
                           string.scale.radius_mm / string.scale.exaggeration;
    ASSERT_NEAR(alignment(b), 1, 1e-6);
    ASSERT_NEAR(std::min<double>(step_mm, weld_palette_span * string.limit_mm),
                a.shares[0] / 65536.0 * weld_palette_span * string.limit_mm, 5e-4);
    ASSERT_NEAR(std::remainder(
                    360 * (a.around - b.around) - mark_deg(string.welds[weld].step, string.lot.points), 360),
                0, 2e-3)
        << "the loose datum lies at the mark";
    widest_mm = std::max(widest_mm, step_mm);
  }
  EXPECT_NEAR(widest_mm, string.hilo(weld), 2e-4)
      << "weld " << weld << ", " << fixed.shape.segments << " segments";
}

class StringScene : public testing::SceneTest {
 protected:
  /// The first two pipes, at each level of detail.
  std::vector<std::array<DrawnTube, 2>> at_every_level(RandomString& string) {
    StringMesh mesh(sharing, string.lot, string.scale);
    mesh.set(string.tubes(), string.scale);
    std::vector<std::array<DrawnTube, 2>> levels;
    for (int rung = 0; rung < 36; ++rung) {
      auto tubes = read_back(mesh, sight_within(1e-3 * std::pow(1.25, rung)));
      if (levels.empty() || levels.back()[0].shape != tubes[0].shape) levels.push_back({tubes[0], tubes[1]});
    }
    return levels;
  }

  /// Returns how many rays hit a bore.
  int expect_picks_to_agree(RandomString& string, std::uint32_t weld, int rays, double tolerance) {
    string.arrangement = {.open_weld = weld, .gap = 1};
    StringMesh mesh(sharing, string.lot, string.scale);
    mesh.set(string.tubes(), string.scale);
    const glm::dvec3 focus = string.layout.weld_centre(weld),
                     anchor = glm::round(focus / anchor_grid) * anchor_grid;
    mesh.face(anchor, {});
    const Sight sight = Sight::of_region(Bounds{focus, focus}.grown(glm::dvec3(3)),
                                         {.distance = 1, .orthographic = true}, 0.58 / tolerance);
    auto tubes = read_back(mesh, sight);
    Picker picker(sharing);
    Random random(weld);
    int in_bores = 0;
    for (int cast = 0; cast < rays; ++cast) {
      const glm::dvec3 eye =
          focus + glm::dvec3(random.uniform(-6, 6), 0, 0) + 5.0 * PipePose{}.radial(random.uniform(0, 360));
      const glm::dvec3 aim = focus + random.uniform(0, 1.6) * PipePose{}.radial(random.uniform(0, 360));
      const Ray ray{eye, glm::normalize(aim - eye)}, local{eye - anchor, ray.direction};
      const HostHit expected = cast_on_host(local, {&tubes.at(weld), &tubes.at(weld + 1)});
      const auto hit = picker.cast(local, mesh.targets(sight, ray));
      EXPECT_EQ(hit.has_value(), std::isfinite(expected.distance)) << "ray " << cast;
      if (!hit) continue;
      EXPECT_NEAR(hit->distance, expected.distance, 1e-3) << "ray " << cast;
      EXPECT_EQ(hit->tube, ray.at(hit->distance).x < focus.x ? weld : weld + 1);
      in_bores += hit->surface == Surface::bore ? 1 : 0;
    }
    return in_bores;
  }
};

TEST_F(StringScene, TheWorstStepHasItsTrueHeightAtEveryLevelAndNoneIsHigher) {
  for (const std::uint32_t points : {8U, 9U, 61U, 200U, 1021U}) {
    RandomString string(2, points);
    const auto levels = at_every_level(string);
    EXPECT_GE(levels.size(), 5);
    for (const auto& [fixed, loose] : levels) expect_true_step(string, 0, fixed, loose);
  }
}

TEST_F(StringScene, NoiseIsSmoothedFromTheRimButASpikeThatIsTheWorstStepStays) {
  RandomString string(2, 720);
  for (std::size_t at = 0; at < string.lot.radii.size(); ++at)
    string.lot.radii[at] = at % 2 == 0 ? 140.05F : 139.95F;
  string.lot.radii[string.welds[0].fixed.index * 720 + 100] = 140.6F;
  const auto [fixed, loose] = at_every_level(string).front();
  expect_true_step(string, 0, fixed, loose);
  for (const Vertex& vertex : fixed.lip(1, Surface::bore))
    EXPECT_TRUE(std::abs(360 * vertex.around - 50) < 8 ||
                std::abs(glm::length(across(vertex)) - 1) < 0.005 * 24 / 140);
}

TEST_F(StringScene, BodiesAreStraightTwoDiametersFromEachEnd) {
  RandomString string(2, 200);
  int straight = 0;
  const DrawnTube tube = at_every_level(string).front()[0];
  for (const Vertex& vertex : tube.vertices) {
    if (vertex.along < 4) continue;
    EXPECT_NEAR(glm::length(across(vertex)), vertex.surface() == Surface::bore ? 1 : 1 + unmeasured_wall,
                1e-6);
    ++straight;
  }
  EXPECT_GT(straight, 0);
}

TEST_F(StringScene, NoRayFindsACrackBetweenAnyTwoLevels) {
  for (const TubeEnd::State state : {TubeEnd::State::closed, TubeEnd::State::made}) {
    RandomString string(2, 200);
    string.state = state;
    ASSERT_GT(string.hilo(0) * string.scale.exaggeration / string.scale.radius_mm, unmeasured_wall)
        << "the step is to be higher than the wall";
    const auto levels = at_every_level(string);
    const glm::dvec3 weld = string.layout.weld_centre(0);
    Random random(1);
    for (const auto& fixed : levels)
      for (const auto& loose : levels)
        for (int cast = 0; cast < 40; ++cast) {
          const double angle = random.uniform(0, 360);
          const glm::dvec3 eye = weld + glm::dvec3(cast % 4 == 0 ? 0 : random.uniform(-6, 6), 0, 0) +
                                 3.0 * PipePose{}.radial(angle);
          const HostHit hit = cast_on_host(
              {eye, glm::normalize(weld + random.uniform(0.5, 1.3) * PipePose{}.radial(angle) - eye)},
              {fixed.data(), &loose[1]});
          ASSERT_TRUE(hit.is_front && hit.surface != Surface::bore)
              << fixed[0].shape.segments << " and " << loose[0].shape.segments << " segments, at " << angle;
        }
    EXPECT_EQ(std::ranges::count(levels[0][0].vertices, Surface::bead, &Vertex::surface) > 0,
              state == TubeEnd::State::made);
  }
}

TEST_F(StringScene, TheHalvesOfAPipeMeetOnOneRing) {
  RandomString string(3, 200);
  for (const auto& [first, tube] : at_every_level(string)) {
    const std::size_t row = tube.shape.segments + 1, middle = tube.shape.rings / 2 * row;
    for (std::size_t column = 0; column < row; ++column) {
      EXPECT_LT(glm::distance(tube.vertices[middle - row + column].position,
                              tube.vertices[middle + column].position),
                1e-6);
      EXPECT_TRUE(!tube.is_hollow() ||
                  glm::distance(tube.vertices[column].position,
                                tube.vertices[2 * middle - row + column].position) < 1e-6);
    }
  }
}

TEST_F(StringScene, AnEndRunsFromItsCutBoreToItsMeasuredOutside) {
  RandomString string(generate_lot({Model::seamless, 2, 48, 3, true}));
  string.scale = {140, 10, 7, 22, 21};
  const Weld& weld = string.welds[0];
  const auto cut = static_cast<float>(mean_radius(string.lot.profile(weld.fixed)));
  const double centre = (cut + mean_radius(string.lot.profile(weld.loose))) / 2;
  string.welds[0].cuts[0] = {cut};
  const DrawnTube tube = at_every_level(string).front()[0];
  int samples = 0;
  for (std::size_t column = 0; column < tube.shape.segments; ++column) {
    const Vertex &bore = tube.lip(1, Surface::bore)[column],
                 &outside = tube.lip(1, Surface::mill_scale)[column];
    const double place = 48.0 * bore.around;
    if (std::abs(place - std::round(place)) > 1e-3) continue;
    const auto sample = static_cast<std::uint32_t>(std::lround(place) % 48);
    const float scanned = string.lot.profile(weld.fixed)[sample];
    EXPECT_NEAR(glm::length(across(bore)), 1 + 10 * (std::max(scanned, cut) - centre) / 140, 1e-4);
    EXPECT_NEAR(glm::length(across(outside)),
                1 + (21 + 10 * (string.lot.outside_of(weld.fixed)[sample] - 21 - centre)) / 140, 1e-3);
    EXPECT_NEAR(glm::length(across(outside)),
                string.scale.drawn_outside(string.lot, weld.fixed, sample, centre), 1e-3);
    EXPECT_EQ((bore.colour & 0xFFFFFF) == (colours::cut_metal & 0xFFFFFF), scanned < cut);
    ++samples;
  }
  EXPECT_EQ(samples, 48);
}

TEST_F(StringScene, ATurnGivesTheBytesOfAFreshMeshAndASecondLookWritesNothing) {
  RandomString string(60, 200);
  StringMesh mesh(sharing, string.lot, string.scale);
  mesh.set(string.tubes(), string.scale);
  const Sight sight = Sight::of_camera({.target = string.layout.weld_centre(50), .yaw_deg = 80}, 300, 1);
  mesh.batches(sight);
  const std::uint64_t whole = std::exchange(sharing.host_bytes, 0);
  EXPECT_EQ(mesh.set(string.tubes(), string.scale), StringMesh::Change::none);
  EXPECT_GE(mesh.batches(sight).size(), 3);
  EXPECT_EQ(sharing.host_bytes, 0);

  StringMesh afresh(sharing, string.lot, string.scale);
  for (const bool in_place : {false, true}) {
    string.welds[50].step = in_place ? 7 : 90;
    afresh.set(string.tubes(), string.scale);
    if (in_place)
      mesh.turn(50, string.welds[50], string.look(50), string.layout.pipes);
    else
      EXPECT_EQ(mesh.set(string.tubes(), string.scale), StringMesh::Change::looks);
    sharing.host_bytes = 0;
    mesh.batches(sight);
    EXPECT_EQ(sharing.host_bytes == 0, sharing.shared);
    EXPECT_LE(sharing.host_bytes, whole * 3 / 4);
    EXPECT_TRUE(have_same_bytes(read_back(mesh, sight), read_back(afresh, sight)));
  }
}

TEST_F(StringScene, PagesThatWereGivenUpComeBackTheSame) {
  RandomString string(300, 24);
  StringMesh mesh(sharing, string.lot, string.scale);
  mesh.set(string.tubes(), string.scale);
  const auto from = [&](std::size_t weld) {
    return Sight::of_camera({.target = string.layout.weld_centre(weld), .yaw_deg = 80}, 300, 1);
  };
  const auto first = read_back(mesh, from(20));
  EXPECT_LT(first.size(), 70);
  for (std::size_t weld = 30; weld < 299; weld += 7) mesh.batches(from(weld));
  EXPECT_TRUE(have_same_bytes(read_back(mesh, from(20)), first));
  for (const std::size_t pipe : {0, 123, 299})
    EXPECT_EQ(mesh.nearest(string.layout.pipes[pipe].middle() + 5.0 * PipePose{}.radial(30), 300), pipe);
}

TEST_F(StringScene, ASightTooFineToHoldGetsLessDetailAndEveryPipe) {
  RandomString string(9000, 8);
  StringMesh mesh(sharing, string.lot, string.scale);
  mesh.set(string.tubes(), string.scale);
  std::size_t pipes = 0;
  for (const Batch& batch : mesh.batches(sight_within(1e-6)))
    for (const TubeRun run : batch.runs) pipes += run.count;
  EXPECT_EQ(pipes, 9000);
  EXPECT_LT(sharing.host_bytes, 300'000'000);
}

TEST_F(StringScene, TheSharedPathGivesTheCopyPathsBytes) {
  if (!sharing.shared) GTEST_SKIP() << "there is no shared path to compare: " << opened.reason;
  RandomString string(60, 200);
  StringMesh shared(sharing, string.lot, string.scale);
  StringMesh copied(copying, string.lot, string.scale);
  for (StringMesh* mesh : {&shared, &copied}) mesh->set(string.tubes(), string.scale);
  for (const double tolerance : {0.001, 0.05, 2.0})
    EXPECT_TRUE(have_same_bytes(read_back(shared, sight_within(tolerance)),
                                read_back(copied, sight_within(tolerance))));
  EXPECT_EQ(sharing.host_bytes, 0);
  EXPECT_GT(copying.host_bytes, 0);
}

TEST_F(StringScene, PickingAgreesWithTheHostAlongASixThousandPipeString) {
  RandomString string(6000, 48);
  for (const std::uint32_t weld : {3U, 5996U}) EXPECT_GT(expect_picks_to_agree(string, weld, 200, 0.03), 10);
}

TEST_F(StringScene, ACutIsCappedAndOpensTowardsTheEye) {
  RandomString string(2, 48);
  Tubes tubes = string.tubes();
  tubes.cut_open(0);
  StringMesh mesh(sharing, string.lot, string.scale);
  mesh.set(std::move(tubes), string.scale);
  const glm::dvec3 weld = string.layout.weld_centre(0), up = PipePose{}.radial(-cut_lean_deg);
  for (const double side : {90, -90}) {
    const glm::dvec3 towards = PipePose{}.radial(side - cut_lean_deg);
    mesh.face({}, weld + 9.0 * towards);
    auto drawn = read_back(mesh, sight_within(1));
    // From the axis up, the far bore gives way to the wall's section and then to nothing, and no back shows.
    for (const double along : {-5.0, -1.5, -0.3, 0.3, 1.5}) {
      std::vector<Surface> seen;
      for (int rung = 0; rung < 36; ++rung) {
        const double height = 0.003 + 0.05 * rung;
        const HostHit hit =
            cast_on_host({weld + glm::dvec3(along, 0, 0) + height * up + 9.0 * towards, -towards},
                         {&drawn[0], &drawn[1], &drawn[2], &drawn[3]});
        if (!std::isfinite(hit.distance)) continue;
        EXPECT_TRUE(hit.is_front);
        if (seen.empty() || seen.back() != hit.surface) seen.push_back(hit.surface);
      }
      // The far side of an end that is out of round may stand above its section.
      if (seen.size() == 3 && seen.back() == Surface::mill_scale) seen.pop_back();
      EXPECT_EQ(seen, (along < -4 ? std::vector{Surface::mill_scale}
                                  : std::vector{Surface::bore, Surface::section}))
          << along;
    }
  }
}

class KernelString : public StringScene {};

TEST_F(KernelString, ExtrudesAndPicks) {
  RandomString string(generate_lot({Model::seamless, 2, 9, 3, true}));
  StringMesh mesh(sharing, string.lot, string.scale);
  mesh.set(string.tubes(), string.scale);
  for (const double tolerance : {0.1, 2.0}) {
    auto tubes = read_back(mesh, sight_within(tolerance));
    expect_true_step(string, 0, tubes[0], tubes[1]);
  }
  expect_picks_to_agree(string, 0, 4, 0.1);
}

TEST_F(StringScene, ReshapedEndsHaveTheStepsOfTheReshapedLot) {
  RandomString string(4, 200);
  const auto scanned = std::make_shared<const Lot>(string.lot);
  StringMesh mesh(sharing, *scanned, string.scale);
  mesh.expect_reshaping(3);
  DeviceReshaper reshaper(sharing.device, sharing.queue);
  mesh.set(string.tubes(), string.scale);
  for (const float ovality : {0.0F, 1.5F}) {
    mesh.reshape(reshaper, {std::make_shared<const Shapes>(scanned), {}, ovality - 1, -0.5F});
    string.lot = testing::reshaped_lot(*scanned, {ovality, 0.5});
    const auto tubes = read_back(mesh, sight_within(0.01));
    for (std::uint32_t weld = 0; weld < 3; ++weld)
      expect_true_step(string, weld, tubes.at(weld), tubes.at(weld + 1));
  }
}

}  // namespace
}  // namespace pipefit
