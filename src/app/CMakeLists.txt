find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pipefit ${sources})
pipefit_configure(pipefit device_precompiled)
target_link_libraries(pipefit PRIVATE pipefit_bench CLI11::CLI11 $<TARGET_NAME_IF_EXISTS:windows_resources>)
set_source_files_properties(command_line.cpp devices_command.cpp PROPERTIES COMPILE_DEFINITIONS PIPEFIT_VERSION="${PROJECT_VERSION}")
