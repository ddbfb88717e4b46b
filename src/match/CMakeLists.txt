find_package(hwy REQUIRED)
pipefit_module(match DEVICE pipefit_core pipefit_opencl hwy::hwy)
# Highway's AVX-512 code does not compile unoptimised.
set_source_files_properties(pruned_fit.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
