#include "render/gl_context.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include "core/errors.hpp"
#include "platform/desktop.hpp"

namespace pipefit::gl {
namespace {

int errors = 0;

void GLAD_API_PTR report(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                         GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
  if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
  ++errors;
  fmt::print(stderr, "pipefit: OpenGL: {}\n", message);
}

std::string text(GLenum name) {
  return reinterpret_cast<const char*>(glGetString(name));
}

}  // namespace

void load(Function (*find_function)(const char*)) {
  if (gladLoadGL(find_function) == 0 || GLAD_GL_VERSION_3_3 == 0)
    throw MachineError("OpenGL 3.3 is needed: " + platform::opengl_driver_advice());
  if (GLAD_GL_KHR_debug == 0) return;
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(report, nullptr);
}

std::string vendor() {
  return text(GL_VENDOR);
}

std::string renderer() {
  return text(GL_RENDERER);
}

bool is_software() {
  return renderer().starts_with("llvmpipe") || renderer().starts_with("softpipe");
}

bool ran_out_of_memory() {
  bool ran_out = false;
  for (GLenum error = glGetError(); error != GL_NO_ERROR; error = glGetError()) {
    errors += GLAD_GL_KHR_debug == 0 ? 1 : 0;
    ran_out |= error == GL_OUT_OF_MEMORY;
  }
  return ran_out;
}

int error_count() {
  ran_out_of_memory();
  return errors;
}

void finish() {
  glFinish();
}

}  // namespace pipefit::gl
