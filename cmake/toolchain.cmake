# Compiler settings shared by every target.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(TOLOWER ${CMAKE_SYSTEM_NAME} PIPEFIT_SYSTEM)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# With ccache, a build in a new folder reuses the objects of any earlier one. It hashes every header's
# contents, so the checks of their times that it is told to drop add nothing.
find_program(PIPEFIT_CCACHE ccache)
if(PIPEFIT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${PIPEFIT_CCACHE})
endif()

# No fused multiply-add, and one kind of char: lots and plans must be the same on every processor.
add_compile_options(-pthread -ffp-contract=off -fsigned-char)
add_link_options(-pthread)

# Designated initialisers leave fields at their defaults on purpose.
set(PIPEFIT_WARNINGS -Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
if(PIPEFIT_WERROR)
  list(APPEND PIPEFIT_WARNINGS -Werror)
endif()

# For the files whose loops -O2 leaves scalar.
set(PIPEFIT_VECTORISED -O3)

if(PIPEFIT_SANITIZE)
    # Instrumented code compiles far sooner at -Og. SSSE3 has the code and the width of SSE4.
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1 -D_GLIBCXX_ASSERTIONS -DHWY_DISABLED_TARGETS=HWY_SSSE3")
  set(PIPEFIT_VECTORISED -O1)
  add_compile_options(-fsanitize=${PIPEFIT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PIPEFIT_SANITIZE})
endif()
