pipefit_tests(match pipefit_match)
