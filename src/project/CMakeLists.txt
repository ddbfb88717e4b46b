pipefit_module(project pipefit_clean)
