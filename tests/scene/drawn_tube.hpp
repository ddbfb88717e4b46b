#pragma once

// Tubes read back from OpenGL, and rays cast at them on the host.

#include <algorithm>
#include <map>
#include <utility>

#include "scene/scene_test.hpp"
#include "scene/string_mesh.hpp"

namespace pipefit {

/// One tube, read back.
struct DrawnTube {
  TubeShape shape;
  std::vector<Vertex> vertices;

  /// The ring of the bore at the back end's face, or at the front's; on a solid tube, that of the outside.
  std::span<const Vertex> lip(std::size_t side, Surface surface) const {
    std::size_t best = 0;
    float least = 1e9;
    for (std::size_t ring = side * shape.rings / 2; ring < (side + 1) * shape.rings / 2; ++ring)
      if (const Vertex& vertex = vertices[ring * (shape.segments + 1)];
          vertex.surface() == surface && vertex.along < least)
        std::tie(best, least) = std::pair(ring, vertex.along);
    return std::span(vertices).subspan(best * (shape.segments + 1), shape.segments);
  }
  bool is_hollow() const { return std::ranges::count(vertices, Surface::bore, &Vertex::surface) > 0; }
};

/// It sees everything, and lets outlines be out by about this much.
inline Sight sight_within(double tolerance) {
  return Sight::of_region(Bounds{}.grown(glm::dvec3(1e7)), {.distance = 1, .orthographic = true},
                          0.58 / tolerance);
}

/// Those tubes of a straight string that a sight sees, by their numbers.
inline std::map<std::uint32_t, DrawnTube> read_back(StringMesh& mesh, const Sight& sight) {
  std::map<std::uint32_t, DrawnTube> tubes;
  for (const auto& [level, places] : mesh.targets(sight, {{-1, 0, 0}, {1, 0, 0}})) {
    const std::vector<Vertex> vertices = testing::vertices_of(*level);
    for (const glm::uvec2 place : places) {
      const auto own =
          std::span(vertices).subspan(place.x * level->shape.vertices(), level->shape.vertices());
      tubes[place.y] = {level->shape, {own.begin(), own.end()}};
    }
  }
  return tubes;
}

inline bool have_same_bytes(const std::map<std::uint32_t, DrawnTube>& a,
                            const std::map<std::uint32_t, DrawnTube>& b) {
  return !a.empty() && std::ranges::equal(a, b, [](const auto& one, const auto& other) {
    return std::ranges::equal(std::as_bytes(std::span(one.second.vertices)),
                              std::as_bytes(std::span(other.second.vertices)));
  });
}

struct HostHit {
  double distance = std::numeric_limits<double>::infinity();
  Surface surface{};
  bool is_front = false;
};

/// In double, against the triangles that are drawn.
inline HostHit cast_on_host(const Ray& ray, std::initializer_list<const DrawnTube*> tubes) {
  HostHit nearest;
  for (const DrawnTube* tube : tubes) {
    const std::size_t row = tube->shape.segments + 1;
    for (const std::uint32_t strip : tube->shape.strips)
      for (std::size_t at = strip * row; at < strip * row + tube->shape.segments; ++at)
        for (const auto& corners : {std::array{at, at + 1, at + row}, {at + 1, at + row + 1, at + row}}) {
          const glm::dvec3 a = tube->vertices[corners[0]].position, b = tube->vertices[corners[1]].position,
                           c = tube->vertices[corners[2]].position;
          const glm::dvec3 normal = glm::cross(b - a, c - a);
          const double distance = glm::dot(a - ray.origin, normal) / glm::dot(ray.direction, normal);
          const auto inside = [&](const glm::dvec3& from, const glm::dvec3& to) {
            return glm::dot(glm::cross(to - from, ray.at(distance) - from), normal) >= 0;
          };
          // The part of a root face that closes a step has two sides in one place, of which the front is
          // drawn.
          const bool is_front = glm::dot(ray.direction, normal) < 0;
          if (distance > 0 && distance < nearest.distance + (is_front ? 1e-5 : -1e-5) && inside(a, b) &&
              inside(b, c) && inside(c, a))
            nearest = {distance, tube->vertices[at].surface(), is_front};
        }
  }
  return nearest;
}

}  // namespace pipefit
