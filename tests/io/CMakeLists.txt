pipefit_tests(io pipefit_io ${PIPEFIT_SQLITECPP} PkgConfig::io_libraries PkgConfig::minizip)
