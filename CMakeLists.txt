cmake_minimum_required(VERSION 3.22)
project(pipefit VERSION 2.0.0 LANGUAGES C CXX
        DESCRIPTION "Finds the order and rotations in which pipes weld with the least hi-lo")

option(PIPEFIT_TESTS "Build the tests" OFF)
option(PIPEFIT_WERROR "Treat warnings as errors" OFF)
set(PIPEFIT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)
if(WIN32)
  add_subdirectory(packaging/windows)
endif()

foreach(folder embedded core text platform clean line project report io opencl match plan lift workflow job render scene ui cli bench app)
  add_subdirectory(src/${folder})
endforeach()

include(cmake/package.cmake)

if(PIPEFIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
