pipefit_module(cli DEVICE pipefit_ui)
