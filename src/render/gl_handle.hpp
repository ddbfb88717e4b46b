#pragma once

#include <glad/gl.h>

#include <utility>

namespace pipefit::gl {

/// Owns one OpenGL object. Its context must be current for the handle's whole life.
template <auto& generate, auto& destroy>
class Handle {
 public:
  Handle() { generate(1, &name_); }
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Handle() { destroy(1, &name_); }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Handle<glGenBuffers, glDeleteBuffers>;
using Texture = Handle<glGenTextures, glDeleteTextures>;
using VertexArray = Handle<glGenVertexArrays, glDeleteVertexArrays>;
using Framebuffer = Handle<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Handle<glGenRenderbuffers, glDeleteRenderbuffers>;

}  // namespace pipefit::gl
