pipefit_module(bench DEVICE pipefit_cli)
