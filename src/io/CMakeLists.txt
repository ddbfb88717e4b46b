pkg_check_modules(io_libraries REQUIRED IMPORTED_TARGET pangocairo sqlite3 uchardet)
find_library(PIPEFIT_LIBCSV csv REQUIRED)

pipefit_module(io pipefit_core PkgConfig::glib nlohmann_json::nlohmann_json)
target_link_libraries(pipefit_io PRIVATE PkgConfig::io_libraries PkgConfig::stb ${PIPEFIT_LIBCSV})
# These run over every byte of the input, and -O2 leaves their loops scalar. GCC 12 can crash on a
# precompiled header made at another level.
set_source_files_properties(cells.cpp text_file.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
