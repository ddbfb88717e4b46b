pipefit_tests(lift pipefit_lift)
