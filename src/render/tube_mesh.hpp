#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>

#include "render/gl_handle.hpp"
#include "render/palette.hpp"

namespace pipefit {

/// The twin of Vertex in kernels/tube_vertex.cl, which describes the fields.
struct Vertex {
  glm::vec3 position;
  std::array<std::int8_t, 4> normal;
  Rgba colour;
  float around;
  float value;
  std::array<std::uint16_t, 2> pose;
};
static_assert(sizeof(Vertex) == 32);

/// Every mesh is a number of tubes, each of strips, each of two rings of `segments` + 1 vertices.
struct TubeShape {
  std::uint32_t tubes = 0;
  std::uint32_t strips = 0;
  std::uint32_t segments = 0;

  std::size_t vertices_per_tube() const { return std::size_t{strips} * 2 * (segments + 1); }
  std::size_t vertices() const { return tubes * vertices_per_tube(); }
  bool operator==(const TubeShape&) const = default;
};

/// Draws tubes from a vertex buffer that something else fills.
class TubeMesh {
 public:
  TubeMesh(const TubeShape& shape, GLuint vertex_buffer);

  void draw() const;

 private:
  GLsizei index_count_;
  gl::VertexArray array_;
  gl::Buffer indices_;
};

}  // namespace pipefit
