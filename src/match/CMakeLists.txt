find_package(hwy REQUIRED)
pipefit_module(match pipefit_core pipefit_opencl hwy::hwy)
