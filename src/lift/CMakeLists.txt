pipefit_module(lift DEVICE pipefit_core pipefit_opencl glm::glm)
