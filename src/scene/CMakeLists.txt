pipefit_module(scene DEVICE pipefit_opencl pipefit_match pipefit_lift pipefit_render ${CMAKE_DL_LIBS})
