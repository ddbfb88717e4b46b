pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
pipefit_module(text PkgConfig::glib PkgConfig::nettle)
