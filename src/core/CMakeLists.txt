pipefit_module(core)
set_source_files_properties(hilo.cpp PROPERTIES COMPILE_OPTIONS -O3)
