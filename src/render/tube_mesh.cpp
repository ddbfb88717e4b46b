#include "render/tube_mesh.hpp"

#include <cstddef>
#include <vector>

namespace pipefit {
namespace {

void describe(GLuint location, GLint size, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, type != GL_FLOAT, sizeof(Vertex),
                        reinterpret_cast<const void*>(offset));
}

}  // namespace

TubeMesh::TubeMesh(const TubeShape& shape, GLuint vertex_buffer)
    : index_count_(static_cast<GLsizei>(6 * shape.tubes * shape.strips * shape.segments)) {
  std::vector<GLuint> indices;
  indices.reserve(index_count_);
  const GLuint ring = shape.segments + 1;
  for (GLuint strip = 0; strip < shape.tubes * shape.strips; ++strip)
    for (GLuint a = 2 * strip * ring; a < 2 * strip * ring + shape.segments; ++a)
      indices.insert(indices.end(), {a, a + 1, a + ring, a + 1, a + ring + 1, a + ring});

  glBindVertexArray(array_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(GLuint)),
               indices.data(), GL_STATIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
  describe(0, 3, GL_FLOAT, offsetof(Vertex, position));
  describe(1, 4, GL_BYTE, offsetof(Vertex, normal));
  describe(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
  describe(3, 1, GL_FLOAT, offsetof(Vertex, around));
  describe(4, 2, GL_UNSIGNED_SHORT, offsetof(Vertex, pose));
  glBindVertexArray(0);
}

void TubeMesh::draw() const {
  glBindVertexArray(array_.name());
  glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
}

}  // namespace pipefit
