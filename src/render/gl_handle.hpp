#pragma once

#include <glad/gl.h>

#include <utility>

namespace pipefit::gl {

enum class Kind { buffer, texture, vertex_array, framebuffer, renderbuffer, program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

/// Owns one OpenGL object. Its context must be current for the handle's whole life.
template <Kind kind>
class Handle {
 public:
  Handle() : name_(create(kind)) {}
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Handle() { destroy(kind, name_); }

  GLuint name() const { return name_; }

 private:
  GLuint name_;
};

using Buffer = Handle<Kind::buffer>;
using Texture = Handle<Kind::texture>;
using VertexArray = Handle<Kind::vertex_array>;
using Framebuffer = Handle<Kind::framebuffer>;
using Renderbuffer = Handle<Kind::renderbuffer>;

}  // namespace pipefit::gl
