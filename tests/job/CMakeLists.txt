pipefit_tests(job pipefit_job)
