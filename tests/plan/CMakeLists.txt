pipefit_tests(plan pipefit_plan pipefit_line)
