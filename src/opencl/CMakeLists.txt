find_package(OpenCL REQUIRED)
pipefit_module(opencl pipefit_embedded OpenCL::OpenCL)
