# One target a folder, holding every source file in it.

# The standard library takes most of a file's compile time, so it is parsed once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(pipefit_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(pipefit_precompiled PRIVATE fmt::fmt)
target_precompile_headers(pipefit_precompiled PRIVATE
  <algorithm> <array> <chrono> <cmath> <filesystem> <fstream> <functional> <map> <memory> <mutex> <numeric>
  <optional> <random> <set> <span> <sstream> <stop_token> <string> <thread> <unordered_map> <vector>
  <fmt/format.h>)

function(pipefit_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE ${PIPEFIT_WARNINGS})
  target_link_libraries(${target} PUBLIC fmt::fmt)
  target_precompile_headers(${target} REUSE_FROM pipefit_precompiled)
endfunction()

# pipefit_module(NAME LIBRARY...): the library pipefit_NAME, from the current folder.
function(pipefit_module name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(pipefit_${name} STATIC ${sources})
  pipefit_configure(pipefit_${name})
  target_link_libraries(pipefit_${name} PUBLIC ${ARGN})
endfunction()

# pipefit_tests(NAME LIBRARY...): the program NAME_tests, from the current folder, known to CTest.
function(pipefit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  pipefit_configure(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE PIPEFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()
