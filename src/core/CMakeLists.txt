pipefit_module(core SEARCHES)
# -O2 leaves the loops over rotations scalar. GCC 12 can crash if a precompiled header has another level.
set_source_files_properties(hilo.cpp weld_rule.cpp PROPERTIES COMPILE_OPTIONS ${PIPEFIT_VECTORISED} SKIP_PRECOMPILE_HEADERS ON)
