pipefit_tests(io pipefit_io ${PIPEFIT_SQLITECPP} sqlite3 PkgConfig::minizip)
