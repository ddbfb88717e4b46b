pipefit_tests(scene DISPLAY 200 pipefit_ui)
