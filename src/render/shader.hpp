#pragma once

#include <glm/glm.hpp>
#include <initializer_list>
#include <string_view>

#include "render/gl_handle.hpp"

namespace pipefit::gl {

class Shader {
 public:
  /// Links these files of shaders/. Throws MachineError with the compiler's log.
  Shader(std::initializer_list<std::string_view> files);

  void use() const { glUseProgram(program_.name()); }

  // These need the shader to be in use.
  void set(const char* name, int value) const { glUniform1i(find(name), value); }
  void set(const char* name, const glm::vec2& value) const { glUniform2fv(find(name), 1, &value.x); }
  void set(const char* name, float value) const { glUniform1f(find(name), value); }
  void set(const char* name, const glm::vec3& value) const { glUniform3fv(find(name), 1, &value.x); }
  void set(const char* name, const glm::vec4& value) const { glUniform4fv(find(name), 1, &value.x); }
  void set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x);
  }

 private:
  static void create(GLsizei /*count*/, GLuint* name) { *name = glCreateProgram(); }
  static void destroy(GLsizei /*count*/, const GLuint* name) { glDeleteProgram(*name); }
  GLint find(const char* name) const { return glGetUniformLocation(program_.name(), name); }

  Handle<create, destroy> program_;
};

}  // namespace pipefit::gl
