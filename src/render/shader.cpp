#include "render/shader.hpp"

#include <fmt/format.h>

#include <array>

#include "core/errors.hpp"
#include "embedded/embedded.hpp"

namespace pipefit::gl {

Shader::Shader(std::string_view name) {
  std::string log;
  std::array<char, 4096> text{};
  for (const auto& [stage, extension] : {std::pair{GL_VERTEX_SHADER, "vert"}, {GL_FRAGMENT_SHADER, "frag"}}) {
    const std::string_view source = embedded_file(fmt::format("{}.{}", name, extension));
    const char* start = source.data();
    const auto length = static_cast<GLint>(source.size());
    const GLuint shader = glCreateShader(stage);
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
  throw MachineError(
      fmt::format("the shader '{}' did not build; update the graphics driver\n{}{}", name, log, text.data()));
}

}  // namespace pipefit::gl
