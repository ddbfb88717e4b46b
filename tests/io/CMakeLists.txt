pipefit_tests(io pipefit_io)
target_compile_options(io_tests PRIVATE -O1)
