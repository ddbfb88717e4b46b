pipefit_tests(io pipefit_io)
