# One program with every test that uses a device, to be carried to a machine with a GPU.
add_executable(gpu_tests main.cpp)
pipefit_configure(gpu_tests tests_precompiled)
target_link_libraries(gpu_tests PRIVATE match_cases scene_cases lift_cases)
add_test(NAME gpu COMMAND gpu_tests --gtest_brief=1)
set_tests_properties(gpu PROPERTIES SKIP_RETURN_CODE 77)
