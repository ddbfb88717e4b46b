# One target a folder of src/, holding every source file in it and in its sub-folders.

# Headers take most of a file's compile time, so the common ones are parsed once.
# pipefit_precompile(NAME HEADER...): the standard library and these headers, for targets to reuse.
function(pipefit_precompile name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <chrono> <cmath> <condition_variable> <deque> <filesystem> <fstream> <functional> <map>
    <memory> <mutex> <numeric> <optional> <random> <set> <span> <sstream> <stop_token> <string> <thread>
    <unordered_map> <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()
pipefit_precompile(pipefit_precompiled)
pipefit_precompile(device_precompiled <CL/opencl.hpp> <glm/glm.hpp>)
target_link_libraries(device_precompiled PRIVATE opencl_bindings)

# pipefit_unite(TARGET): compiles the target's files as one unit a folder, so the names in a folder's anonymous
# namespaces must differ. A file with options of its own stays apart. CMake's UNITY_BUILD includes by absolute
# path, which would keep ccache from sharing objects between clones.
function(pipefit_unite target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    get_source_file_property(options ${source} COMPILE_OPTIONS)
    get_source_file_property(definitions ${source} COMPILE_DEFINITIONS)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    if(NOT options AND NOT definitions AND path MATCHES "^(src|tests)/((.+)/[^/]+)$")
      string(REPLACE / - unit ${CMAKE_MATCH_3})
      list(APPEND units ${unit})
      string(APPEND includes_${unit} "#include \"${CMAKE_MATCH_2}\"  // NOLINT(bugprone-suspicious-include)\n")
      set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit ${units})
    file(CONFIGURE OUTPUT ${unit}.unit.cpp CONTENT "${includes_${unit}}")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${unit}.unit.cpp)
  endforeach()
endfunction()

# pipefit_configure(TARGET PRECOMPILED)
function(pipefit_configure target precompiled)
  # At the end of the folder's CMakeLists.txt, when the files have their options.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL pipefit_unite ${target})")
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE ${PIPEFIT_WARNINGS})
  target_link_libraries(${target} PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
  target_precompile_headers(${target} REUSE_FROM ${precompiled})
endfunction()

# pipefit_module(NAME [DEVICE] [SEARCHES] LIBRARY...): the library pipefit_NAME, from the current folder. With DEVICE
# it has OpenCL and GLM precompiled. With SEARCHES it is where the tests spend their time, and is optimised even
# under a sanitizer.
function(pipefit_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "DEVICE;SEARCHES" "" "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(pipefit_${name} STATIC ${sources})
  if(module_DEVICE)
    pipefit_configure(pipefit_${name} device_precompiled)
  else()
    pipefit_configure(pipefit_${name} pipefit_precompiled)
  endif()
  if(module_SEARCHES AND PIPEFIT_SANITIZE)
    target_compile_options(pipefit_${name} PRIVATE -O1)
    set_target_properties(pipefit_${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endif()
  target_link_libraries(pipefit_${name} PUBLIC ${module_UNPARSED_ARGUMENTS})
endfunction()

# pipefit_tests(NAME [DISPLAY N] LIBRARY...): the program NAME_tests, from the current folder and its sub-folder for
# this system. With DISPLAY it runs under an Xvfb of its own, numbered from N so that suites can run together.
function(pipefit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" DISPLAY "")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${PIPEFIT_SYSTEM}/*.cpp)
  add_library(${name}_cases OBJECT ${sources})
  pipefit_configure(${name}_cases tests_precompiled)
  target_include_directories(${name}_cases PUBLIC ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_cases PUBLIC ${suite_UNPARSED_ARGUMENTS} test_paths GTest::gmock)
  add_executable(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE ${name}_cases GTest::gtest_main $<TARGET_NAME_IF_EXISTS:windows_resources>)
  if(suite_DISPLAY)
    # Keys do not repeat: a slow window would never settle while a test holds one down.
    set(display xvfb-run --auto-servernum --server-num=${suite_DISPLAY} "--server-args=-screen 0 1280x800x24 -noreset -r")
  endif()
  add_test(NAME ${name} COMMAND ${display} $<TARGET_FILE:${name}_tests> --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
  if(program_under_test IN_LIST suite_UNPARSED_ARGUMENTS)
    set_tests_properties(${name} PROPERTIES COST 1000)  # The slowest start first.
  endif()
  if(suite_DISPLAY)
    # Mesa is unloaded before its leaks could be told from ours. The storm test watches the window's memory.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT_MODIFICATION ASAN_OPTIONS=string_append::detect_leaks=0)
  endif()
endfunction()
