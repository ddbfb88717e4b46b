#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "render/gl_handle.hpp"
#include "render/palette.hpp"

namespace pipefit {

/// What a vertex is made of, as the kernels and the shaders number it.
enum class Surface : std::uint32_t {
  mill_scale,
  bore,
  machined,
  bead,
  mouth,  ///< The end of a pipe so distant that it is drawn solid.
  stressed,
  section,
  timber,
  paint,
  concrete
};

/// The twin of Vertex in kernels/tube_vertex.cl, which describes the fields.
struct Vertex {
  glm::vec3 position;
  std::uint32_t normal;
  Rgba colour;
  float around;
  float along;
  float half_length;
  float heading;
  std::array<std::uint16_t, 2> shares;
  std::array<std::uint16_t, 4> pose;

  Surface surface() const { return Surface(colour >> 24); }
};
static_assert(sizeof(Vertex) == 48);

/// A tube is rings of `segments` + 1 vertices, with strips between them.
struct TubeShape {
  std::uint32_t segments = 0;
  std::uint32_t rings = 0;
  std::vector<std::uint32_t> strips;  ///< The first ring of each that is drawn.

  /// From runs of so many rings each. A run is smooth, and has a sharp edge to the next.
  static TubeShape of_runs(std::uint32_t segments, const std::vector<std::uint32_t>& runs);
  std::size_t vertices() const { return std::size_t{rings} * (segments + 1); }
  bool operator==(const TubeShape&) const = default;
};

/// Consecutive tubes of a mesh.
struct TubeRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// Draws tubes from a vertex buffer that something else fills.
class TubeMesh {
 public:
  TubeMesh(const TubeShape& shape, std::uint32_t longest_run, GLuint vertex_buffer);

  void draw(const std::vector<TubeRun>& runs) const;

 private:
  GLint tube_vertices_;
  GLsizei tube_indices_;
  gl::VertexArray array_;
  gl::Buffer indices_;
};

struct Batch {
  const TubeMesh* mesh = nullptr;
  std::vector<TubeRun> runs;
};

}  // namespace pipefit
