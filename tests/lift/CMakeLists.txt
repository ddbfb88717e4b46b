pipefit_tests(lift pipefit_lift)
# Linking pipefit_bench would bring the whole window into gpu_tests.
target_sources(lift_cases PRIVATE ${PROJECT_SOURCE_DIR}/src/bench/lift_bench.cpp)
