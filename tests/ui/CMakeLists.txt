pipefit_tests(ui DISPLAY 100 program_under_test pipefit_core PkgConfig::stb)
