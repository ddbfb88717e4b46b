# Libraries that several folders use. A library that one folder needs is found in that folder.

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(glm REQUIRED)
find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)

# The C++ bindings for OpenCL 1.2. Failed calls throw cl::Error.
find_package(OpenCL REQUIRED)
add_library(opencl_bindings INTERFACE)
target_link_libraries(opencl_bindings INTERFACE OpenCL::OpenCL)
target_compile_definitions(opencl_bindings INTERFACE
  CL_HPP_ENABLE_EXCEPTIONS CL_HPP_MINIMUM_OPENCL_VERSION=120 CL_HPP_TARGET_OPENCL_VERSION=120)
