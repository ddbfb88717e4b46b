#include "render/tube_mesh.hpp"

#include <cstddef>
#include <vector>

namespace pipefit {
namespace {

void describe(GLuint location, GLint size, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, type == GL_INT_2_10_10_10_REV, sizeof(Vertex),
                        reinterpret_cast<const void*>(offset));
}

}  // namespace

TubeShape TubeShape::of_runs(std::uint32_t segments, const std::vector<std::uint32_t>& runs) {
  TubeShape shape{segments};
  for (const std::uint32_t run : runs) {
    for (std::uint32_t ring = 0; ring + 1 < run; ++ring) shape.strips.push_back(shape.rings + ring);
    shape.rings += run;
  }
  return shape;
}

TubeMesh::TubeMesh(const TubeShape& shape, std::uint32_t longest_run, GLuint vertex_buffer)
    : tube_vertices_(static_cast<GLint>(shape.vertices())),
      tube_indices_(static_cast<GLsizei>(6 * shape.strips.size() * shape.segments)) {
  std::vector<GLuint> indices;
  indices.reserve(std::size_t{longest_run} * tube_indices_);
  const GLuint ring = shape.segments + 1;
  for (GLuint tube = 0; tube < longest_run; ++tube)
    for (const GLuint strip : shape.strips) {
      const GLuint first = (tube * shape.rings + strip) * ring;
      for (GLuint a = first; a < first + shape.segments; ++a)
        indices.insert(indices.end(), {a, a + 1, a + ring, a + 1, a + ring + 1, a + ring});
    }

  glBindVertexArray(array_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(GLuint)),
               indices.data(), GL_STATIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
  describe(0, 3, GL_FLOAT, offsetof(Vertex, position));
  describe(1, 4, GL_INT_2_10_10_10_REV, offsetof(Vertex, normal));
  describe(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
  describe(3, 4, GL_FLOAT, offsetof(Vertex, around));
  describe(4, 2, GL_UNSIGNED_SHORT, offsetof(Vertex, shares));
  describe(5, 4, GL_UNSIGNED_SHORT, offsetof(Vertex, pose));
  glBindVertexArray(0);
}

void TubeMesh::draw(const std::vector<TubeRun>& runs) const {
  glBindVertexArray(array_.name());
  for (const auto [first, count] : runs)
    glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(count) * tube_indices_, GL_UNSIGNED_INT,
                             nullptr, static_cast<GLint>(first) * tube_vertices_);
}

}  // namespace pipefit
