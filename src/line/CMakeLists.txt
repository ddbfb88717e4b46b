pipefit_module(line pipefit_core)
