pipefit_module(clean pipefit_core pipefit_text)
