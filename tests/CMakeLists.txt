find_package(GTest REQUIRED CONFIG)

# Optimising GoogleTest's macros takes longer than running them. At this level GCC takes a new std::stop_source
# for uninitialised.
add_compile_options(-Og $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

pipefit_precompile(tests_precompiled <gmock/gmock.h> <nlohmann/json.hpp>)
target_link_libraries(tests_precompiled PRIVATE GTest::gmock)

# The only file that is told where the tree lies, so that all others compile the same in any folder.
add_library(test_paths STATIC support/paths.cpp)
target_include_directories(test_paths PRIVATE .)
target_compile_definitions(test_paths PRIVATE PIPEFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PIPEFIT_BINARY_DIR="${PROJECT_BINARY_DIR}")

foreach(suite match io plan core platform)
  add_subdirectory(${suite})
endforeach()
# The other suites need a shell and an X server.
if(WIN32)
  return()
endif()

add_library(faulty_opencl MODULE cli/fault/faulty_opencl.cpp)
target_link_libraries(faulty_opencl PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
set_target_properties(faulty_opencl PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# For the suites that run the real program.
add_library(program_under_test INTERFACE)
add_dependencies(program_under_test pipefit faulty_opencl)

foreach(suite ui workflow cli lift job scene render gpu)
  add_subdirectory(${suite})
endforeach()

# The tests named Kernel* are small enough for Oclgrind, here as the least device that pipefit supports
# well. Oclgrind cannot run some optimised code, and reports without failing: hence the last two options.
find_program(PIPEFIT_OCLGRIND oclgrind)
foreach(suite match scene lift)
  add_test(NAME ${suite}_oclgrind
           COMMAND xvfb-run --auto-servernum --server-num=300 "--server-args=-screen 0 640x480x24 -noreset"
                   oclgrind --data-races --max-wgsize 64
                   --local-mem-size 32768 --build-options -cl-opt-disable
                   $<TARGET_FILE:${suite}_tests> --gtest_brief=1 --gtest_filter=Kernel*)
  set_tests_properties(${suite}_oclgrind PROPERTIES RESOURCE_LOCK display_300 DISABLED $<NOT:$<BOOL:${PIPEFIT_OCLGRIND}>>
                       FAIL_REGULAR_EXPRESSION "Kernel: ;OCLGRIND;divergence; 0 tests")
endforeach()
