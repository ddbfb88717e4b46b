# Debian describes ImGui to pkg-config, and keeps its back ends in a folder of their own.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  pkg_check_modules(imgui_pc REQUIRED IMPORTED_TARGET imgui)
  pkg_get_variable(imgui_headers imgui includedir)
  target_include_directories(PkgConfig::imgui_pc INTERFACE ${imgui_headers}/backends)
  add_library(imgui::imgui ALIAS PkgConfig::imgui_pc)
endif()

pipefit_module(ui DEVICE pipefit_job pipefit_scene imgui::imgui)
target_link_libraries(pipefit_ui PRIVATE glfw PkgConfig::fontconfig PkgConfig::stb)
target_compile_definitions(pipefit_ui PRIVATE GLFW_INCLUDE_NONE)
