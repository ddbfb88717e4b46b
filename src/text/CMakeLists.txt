pipefit_module(text PkgConfig::glib)
