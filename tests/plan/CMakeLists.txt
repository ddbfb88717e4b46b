pipefit_tests(plan pipefit_plan)
