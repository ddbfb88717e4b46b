pipefit_tests(render pipefit_render)
