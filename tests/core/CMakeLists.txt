pipefit_tests(core pipefit_core)
