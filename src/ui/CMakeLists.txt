find_package(glfw3 3.3 REQUIRED)
# Debian describes ImGui to pkg-config, and other distributions to CMake.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()
find_path(PIPEFIT_IMGUI_BACKENDS imgui_impl_glfw.h REQUIRED PATH_SUFFIXES imgui/backends imgui backends)

pipefit_module(ui pipefit_job pipefit_scene)
target_link_libraries(pipefit_ui PRIVATE imgui::imgui glfw ${CMAKE_DL_LIBS})
target_include_directories(pipefit_ui SYSTEM PRIVATE ${PIPEFIT_IMGUI_BACKENDS})
target_compile_definitions(pipefit_ui PRIVATE GLFW_INCLUDE_NONE)
