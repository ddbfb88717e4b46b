find_package(hwy REQUIRED)
pipefit_module(match DEVICE SEARCHES pipefit_core pipefit_opencl hwy::hwy)
# Highway's AVX-512 code does not compile unoptimised, and -O2 leaves the plain loops scalar.
set_source_files_properties(mirrored_end.cpp pruned_fit.cpp reshaping.cpp sieve.cpp PROPERTIES COMPILE_OPTIONS ${PIPEFIT_VECTORISED} SKIP_PRECOMPILE_HEADERS ON)
