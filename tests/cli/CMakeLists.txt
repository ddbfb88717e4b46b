pipefit_tests(cli program_under_test pipefit_core ${PIPEFIT_SQLITECPP} sqlite3)
