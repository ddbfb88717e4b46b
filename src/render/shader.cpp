#include "render/shader.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <array>

#include "core/errors.hpp"
#include "embedded/embedded.hpp"

namespace pipefit::gl {

Shader::Shader(std::initializer_list<std::string_view> files) {
  std::string log;
  std::array<char, 4096> text{};
  for (const std::string_view file : files) {
    const std::string_view source = embedded_file(file);
    const char* start = source.data();
    const auto length = static_cast<GLint>(source.size());
    const GLuint shader = glCreateShader(file.ends_with(".vert") ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &start, &length);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
    log += text.data();
    glAttachShader(program_.name(), shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program_.name());
  GLint linked = GL_FALSE;
  glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  glGetProgramInfoLog(program_.name(), text.size(), nullptr, text.data());
  throw MachineError(fmt::format("the shaders {} did not build; update the graphics driver\n{}{}",
                                 fmt::join(files, ", "), log, text.data()));
}

}  // namespace pipefit::gl
