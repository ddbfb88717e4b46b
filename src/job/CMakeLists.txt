pipefit_module(job DEVICE pipefit_workflow)
