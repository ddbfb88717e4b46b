#include "render/gl_handle.hpp"

namespace pipefit::gl {

GLuint create(Kind kind) {
  GLuint name = 0;
  if (kind == Kind::buffer) glGenBuffers(1, &name);
  if (kind == Kind::texture) glGenTextures(1, &name);
  if (kind == Kind::vertex_array) glGenVertexArrays(1, &name);
  if (kind == Kind::framebuffer) glGenFramebuffers(1, &name);
  if (kind == Kind::renderbuffer) glGenRenderbuffers(1, &name);
  return kind == Kind::program ? glCreateProgram() : name;
}

void destroy(Kind kind, GLuint name) {
  if (kind == Kind::buffer) glDeleteBuffers(1, &name);
  if (kind == Kind::texture) glDeleteTextures(1, &name);
  if (kind == Kind::vertex_array) glDeleteVertexArrays(1, &name);
  if (kind == Kind::framebuffer) glDeleteFramebuffers(1, &name);
  if (kind == Kind::renderbuffer) glDeleteRenderbuffers(1, &name);
  if (kind == Kind::program) glDeleteProgram(name);
}

}  // namespace pipefit::gl
