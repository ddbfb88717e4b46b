#include "scene/string_mesh.hpp"

#include <algorithm>
#include <utility>

#include "scene/picker.hpp"
#include "scene/scene_test.hpp"

namespace pipefit {
namespace {

using testing::vertices_of;

/// A string with pipes flipped at random, and welds at random rotations.
struct RandomString {
  RandomString(std::uint32_t pipes, std::uint32_t points)
      : lot(generate_lot({Model::seamless, pipes, points, 3})), steel(pipes, rgb(0xAAAAAA)) {
    Random random(pipes);
    End fixed{random.below(2)};
    for (Pipe pipe = 1; pipe < pipes; ++pipe) {
      const End loose{2 * pipe + random.below(2)};
      welds.push_back({fixed, loose});
      turn(pipe - 1, static_cast<Step>(random.below(points)));
      fixed = loose.other();
    }
  }

  void turn(std::size_t weld, Step step) { welds[weld].step = step; }
  float hilo(std::size_t weld) const {
    return hilo_at(lot.profile(welds[weld].fixed), lot.profile(welds[weld].loose), welds[weld].step);
  }

  StringPicture picture(std::size_t open_weld) {
    layout = lay_out(lot, welds, welds.size(), scale, {.open_weld = open_weld, .gap = 1});
    const glm::dvec3 focus = layout.weld_centre(open_weld);
    return {welds, &layout, scale, 0.5F, steel, focus, glm::round(focus)};
  }

  Lot lot;
  Scale scale{140, 30, 15};
  std::vector<Rgba> steel;
  std::vector<Weld> welds;
  StringLayout layout;
};

std::span<const Vertex> ring(const std::vector<Vertex>& vertices, const TubeShape& shape, std::size_t tube,
                             Strip strip, std::size_t which) {
  return std::span(vertices).subspan(
      ((tube * shape.strips + static_cast<std::size_t>(strip)) * 2 + which) * (shape.segments + 1),
      shape.segments);
}

glm::dvec2 across(const Vertex& vertex) {
  return {vertex.position.y, vertex.position.z};
}

/// Measures each weld from the vertices alone, by pairing those that lie in the same direction.
void expect_faces_to_meet_as_planned(const RandomString& string, const SharedMesh& mesh) {
  const auto vertices = vertices_of(mesh);
  for (std::size_t weld = 0; weld < string.welds.size(); ++weld) {
    const auto fixed = ring(vertices, mesh.shape, weld, Strip::front_face, 1);
    const auto loose = ring(vertices, mesh.shape, weld + 1, Strip::back_face, 0);
    double widest_mm = 0;
    for (const Vertex& a : fixed) {
      const auto alignment = [&](const Vertex& b) {
        return glm::dot(glm::normalize(across(a)), glm::normalize(across(b)));
      };
      const Vertex b = std::ranges::max(loose, {}, alignment);
      const double gap_mm = std::abs(glm::length(across(a)) - glm::length(across(b))) *
                            string.scale.radius_mm / string.scale.exaggeration;
      ASSERT_NEAR(alignment(b), 1, 1e-6);
      ASSERT_NEAR(gap_mm, a.value, 1e-4) << "weld " << weld;
      ASSERT_EQ(a.value, b.value);
      widest_mm = std::max(widest_mm, gap_mm);
    }
    EXPECT_NEAR(widest_mm, string.hilo(weld), 1e-4);
    const Vertex worst =
        std::ranges::max(ring(vertices, mesh.shape, weld, Strip::front_band, 0), {}, &Vertex::value);
    EXPECT_EQ(worst.value, string.hilo(weld));
    EXPECT_EQ(worst.colour & 0xFFFFFF, weld_palette().at(worst.value / 0.5F / weld_palette_span) & 0xFFFFFF);
    // The loose datum lies at the mark: counter-clockwise from the fixed datum, seen from in front of it.
    const auto angle = [](const Vertex& vertex) {
      return glm::degrees(std::atan2(vertex.position.z, vertex.position.y));
    };
    EXPECT_NEAR(
        std::remainder(
            angle(loose[0]) - angle(fixed[0]) - mark_deg(string.welds[weld].step, string.lot.points), 360),
        0, 1e-3);
  }
}

/// In double, against the planes of the triangles that OpenGL holds. Infinity for a miss.
double cast_on_host(const Ray& ray, const std::vector<Vertex>& vertices, const TubeShape& shape,
                    double reach) {
  double nearest = std::numeric_limits<double>::infinity();
  const std::size_t row = shape.segments + 1;
  for (std::size_t start = 0; start < vertices.size(); start += 2 * row) {
    if (std::abs(vertices[start].position.x) > reach) continue;
    for (std::size_t at = start; at < start + shape.segments; ++at)
      for (const std::size_t corner : {at, at + row + 1}) {
        const glm::dvec3 a = vertices[corner].position, b = vertices[at + 1].position,
                         c = vertices[at + row].position;
        const glm::dvec3 normal = glm::cross(b - a, c - a);
        const double distance = glm::dot(a - ray.origin, normal) / glm::dot(ray.direction, normal);
        const auto inside = [&](const glm::dvec3& from, const glm::dvec3& to) {
          return glm::dot(glm::cross(to - from, ray.at(distance) - from), normal) >= 0;
        };
        if (distance > 0 && inside(a, b) && inside(b, c) && inside(c, a))
          nearest = std::min(nearest, distance);
      }
  }
  return nearest;
}

class StringScene : public testing::SceneTest {
 protected:
  /// Returns how many rays hit a bore, and how many the plain mesh.
  std::pair<int, int> expect_picks_to_agree(RandomString& string, std::size_t weld, int rays) {
    StringMesh mesh(sharing, string.lot, 2);
    const StringPicture picture = string.picture(weld);
    mesh.update(picture);
    const std::array vertices{vertices_of(*mesh.meshes()[0]), vertices_of(*mesh.meshes()[1])};
    Picker picker(sharing);
    Random random(weld);
    std::pair counts(0, 0);
    for (int cast = 0; cast < rays; ++cast) {
      const glm::dvec3 eye =
          picture.focus + glm::dvec3(random.uniform(-6, 6), 0, 0) + 5.0 * radial(random.uniform(0, 360));
      const glm::dvec3 aim = picture.focus + glm::dvec3(cast % 2 == 0 ? 0 : random.uniform(-14, 14), 0, 0) +
                             random.uniform(0, 1.6) * radial(random.uniform(0, 360));
      const Ray ray{eye, glm::normalize(aim - eye)};
      const Ray local{eye - picture.anchor, ray.direction};
      const double near = cast_on_host(local, vertices[0], mesh.meshes()[0]->shape, 60);
      const double expected = std::min(near, cast_on_host(local, vertices[1], mesh.meshes()[1]->shape, 60));
      const auto hit = picker.cast(ray, mesh.meshes(), {.anchor = picture.anchor});
      EXPECT_EQ(hit.has_value(), std::isfinite(expected)) << "ray " << cast;
      if (!hit) continue;
      EXPECT_NEAR(hit->distance, expected, 1e-3) << "ray " << cast;
      const PipePose& pipe = string.layout.pipes[mesh.pipe_of(hit->mesh, hit->tube)];
      EXPECT_LE(std::abs(ray.at(hit->distance).x - pipe.middle().x), pipe.length / 2 + 1e-3);
      counts.first += Strip(hit->strip) >= Strip::bore && Strip(hit->strip) <= Strip::front_bore_band ? 1 : 0;
      counts.second += static_cast<int>(hit->mesh);
    }
    return counts;
  }
};

TEST_F(StringScene, VerticesPutThePlannedRadiiFaceToFace) {
  for (const std::uint32_t points : {8U, 9U, 61U, 200U}) {
    RandomString string(9, points);
    StringMesh mesh(sharing, string.lot, 9);
    mesh.update(string.picture(4));
    expect_faces_to_meet_as_planned(string, *mesh.meshes()[0]);
    string.turn(3, 5);
    mesh.update(string.picture(4));
    expect_faces_to_meet_as_planned(string, *mesh.meshes()[0]);
  }
}

TEST_F(StringScene, FacesRunFromTheCutBoreToTheMeasuredOutside) {
  RandomString string(4, 61);
  string.lot = generate_lot({Model::seamless, 4, 61, 3, true});
  string.scale = {140, 10, 15, 20};
  const End end = string.welds[1].fixed;
  const auto cut = static_cast<float>(mean_radius(string.lot.profile(end)));
  string.welds[1].cuts[0] = {cut};
  StringMesh mesh(sharing, string.lot, 4);
  mesh.update(string.picture(1));
  const auto vertices = vertices_of(*mesh.meshes()[0]);
  const auto ring_of = [&](Strip strip, std::size_t which) {
    return ring(vertices, mesh.meshes()[0]->shape, 1, strip, which);
  };
  for (std::uint32_t k = 0; k < 61; ++k) {
    const float bore = string.lot.profile(end)[k];
    EXPECT_NEAR(glm::length(across(ring_of(Strip::front_face, 1)[k])),
                1 + 10 * (std::max(bore, cut) - 140.0) / 140, 1e-5);
    const double outside = glm::length(across(ring_of(Strip::front_face, 0)[k]));
    EXPECT_NEAR(outside, (160 + 10 * (string.lot.outside_of(end)[k] - 160.0)) / 140, 1e-5);
    EXPECT_NEAR(outside, string.scale.drawn_outside(string.lot, end, k), 1e-5);
    EXPECT_EQ((ring_of(Strip::front_bore_band, 0)[k].colour & 0xFFFFFF) == (colours::cut_metal & 0xFFFFFF),
              bore < cut);
  }
}

TEST_F(StringScene, ACoarseRingStillShowsItsWeldsWorstSample) {
  RandomString string(12, 1021);
  StringMesh mesh(sharing, string.lot, 2);
  mesh.update(string.picture(0));
  for (std::size_t weld = 0; weld < string.welds.size(); ++weld) {
    const SharedMesh& level = *mesh.meshes()[weld < 2 ? 0 : 1];
    EXPECT_EQ(std::ranges::max(ring(vertices_of(level), level.shape, weld, Strip::front_band, 0), {},
                               &Vertex::value)
                  .value,
              string.hilo(weld));
  }
}

TEST_F(StringScene, AScrubGivesTheBytesOfAFreshMeshAndMovesOnlyWhatItMust) {
  RandomString string(60, 200);
  StringMesh mesh(sharing, string.lot, 4);
  mesh.update(string.picture(50));
  const std::uint64_t whole = std::exchange(sharing.host_bytes, 0);
  EXPECT_FALSE(mesh.update(string.picture(50)));
  for (Step step = 0; step < 5; ++step) {
    string.turn(50, step);
    EXPECT_TRUE(mesh.update(string.picture(50)));
  }
  EXPECT_EQ(sharing.host_bytes == 0, sharing.shared);
  EXPECT_LE(sharing.host_bytes, 5 * whole * 3 / 4);

  StringMesh afresh(sharing, string.lot, 4);
  afresh.update(string.picture(50));
  for (const std::size_t level : {0U, 1U})
    EXPECT_TRUE(mesh.meshes()[level]->vertices.read_back() == afresh.meshes()[level]->vertices.read_back());
}

TEST_F(StringScene, TheSharedPathGivesTheCopyPathsBytes) {
  if (!sharing.shared) GTEST_SKIP() << "there is no shared path to compare: " << opened.reason;
  RandomString string(60, 200);
  StringMesh shared(sharing, string.lot, 4);
  StringMesh copied(copying, string.lot, 4);
  for (StringMesh* mesh : {&shared, &copied}) mesh->update(string.picture(50));
  EXPECT_EQ(sharing.host_bytes, 0);
  EXPECT_GT(copying.host_bytes, 0);
  for (const std::size_t level : {0U, 1U})
    EXPECT_TRUE(shared.meshes()[level]->vertices.read_back() == copied.meshes()[level]->vertices.read_back());
}

TEST_F(StringScene, PickingAgreesWithTheHostAlongASixThousandPipeString) {
  RandomString string(6000, 48);
  for (const std::size_t weld : {3U, 5996U}) {
    const auto [in_bores, on_plain_mesh] = expect_picks_to_agree(string, weld, 300);
    EXPECT_GT(in_bores, 10);
    EXPECT_GT(on_plain_mesh, 10);
  }
}

TEST_F(StringScene, ARayPassesThroughTheCutAndHitsTheFarBore) {
  RandomString string(2, 48);
  StringMesh mesh(sharing, string.lot, 2);
  const StringPicture picture = string.picture(0);
  mesh.update(picture);
  const Ray ray{picture.focus + glm::dvec3(-1.5, 9, 0.01), {0, -1, 0}};
  Stage stage{.anchor = picture.anchor};
  EXPECT_EQ(Strip(Picker(sharing).cast(ray, mesh.meshes(), stage).value().strip), Strip::outside);
  stage.cutaway = {picture.focus, {0, 1, 0}, 2};
  EXPECT_EQ(Strip(Picker(sharing).cast(ray, mesh.meshes(), stage).value().strip), Strip::bore);
}

class KernelString : public StringScene {};

TEST_F(KernelString, ExtrudesAndPicks) {
  RandomString string(3, 9);
  StringMesh mesh(sharing, string.lot, 3);
  mesh.update(string.picture(0));
  expect_faces_to_meet_as_planned(string, *mesh.meshes()[0]);
  expect_picks_to_agree(string, 0, 4);
}

}  // namespace
}  // namespace pipefit
