#include "platform/desktop.hpp"

#include <cstdio>

#include "core/errors.hpp"
#include "platform/windows/system.hpp"

// These need windows.h before them.
#include <shellapi.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>

// A laptop with two GPUs draws the window on the faster if the program exports these.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;  // NOLINT(readability-identifier-naming)
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance =
    1;  // NOLINT(readability-identifier-naming)
}

namespace pipefit::platform {
namespace {

bool has_left_console = false;

}  // namespace

bool has_display() {
  return true;
}

bool start_glfw() {
  return glfwInit() == GLFW_TRUE;
}

bool is_on_wayland() {
  return false;
}

std::string opengl_driver_advice() {
  return "install the graphics driver from Intel, NVIDIA or AMD; a remote desktop or a virtual machine may "
         "have "
         "no OpenGL 3.3";
}

std::optional<std::array<std::intptr_t, 4>> current_gl_context() {
  HGLRC context = wglGetCurrentContext();
  if (context == nullptr) return std::nullopt;
  return {{CL_GL_CONTEXT_KHR, reinterpret_cast<std::intptr_t>(context), CL_WGL_HDC_KHR,
           reinterpret_cast<std::intptr_t>(wglGetCurrentDC())}};
}

void open_on_the_desktop(const std::filesystem::path& file) {
  constexpr std::intptr_t last_error_code = 32;
  if (reinterpret_cast<std::intptr_t>(
          ShellExecuteW(nullptr, nullptr, file.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) <= last_error_code)
    throw MachineError("Windows has no program to show the paper: install a PDF reader, or save it instead");
}

void leave_own_console() {
  DWORD process = 0, mode = 0;
  const auto is_console = [&](DWORD stream) { return GetConsoleMode(GetStdHandle(stream), &mode) != FALSE; };
  if (GetConsoleProcessList(&process, 1) != 1 || !is_console(STD_OUTPUT_HANDLE) ||
      !is_console(STD_ERROR_HANDLE))
    return;
  for (std::FILE* stream : {stdout, stderr}) std::freopen("NUL", "w", stream);
  has_left_console = FreeConsole() != FALSE;
}

void show_in_place_of_console(const std::string& message) {
  if (has_left_console)
    MessageBoxW(nullptr, wide(message).c_str(), L"pipefit", MB_ICONERROR | MB_SETFOREGROUND);
}

}  // namespace pipefit::platform
