pipefit_module(plan SEARCHES pipefit_core)

# LEMON's headers do not compile as C++20, so the one file that includes them is built as C++17.
# Its maps copy unset arcs on purpose, which GCC reports from inside the standard library.
find_path(LEMON_INCLUDE_DIR lemon/matching.h REQUIRED)
find_library(LEMON_LIBRARY lemon REQUIRED)
set_source_files_properties(search/heaviest_matching.cpp PROPERTIES
  COMPILE_OPTIONS "-std=c++17;${PIPEFIT_VECTORISED};-Wno-maybe-uninitialized" SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(pipefit_plan SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})
target_link_libraries(pipefit_plan PRIVATE ${LEMON_LIBRARY})
