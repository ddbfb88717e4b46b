pkg_check_modules(io_libraries REQUIRED IMPORTED_TARGET GLOBAL expat libwebp libwebpmux pangocairo sqlite3 tomlplusplus xlsxwriter)
find_library(PIPEFIT_LIBCSV csv REQUIRED)
find_library(PIPEFIT_SQLITECPP SQLiteCpp REQUIRED)

pipefit_module(io pipefit_report pipefit_platform)
target_link_libraries(pipefit_io PRIVATE ${PIPEFIT_SQLITECPP} PkgConfig::io_libraries PkgConfig::minizip PkgConfig::stb ${PIPEFIT_LIBCSV})
# It runs over every byte of the input, and -O2 leaves its loops scalar. GCC 12 can crash on a precompiled
# header made at another level.
set_source_files_properties(table/text_file.cpp PROPERTIES COMPILE_OPTIONS ${PIPEFIT_VECTORISED} SKIP_PRECOMPILE_HEADERS ON)
