# Libraries that several folders use. A library that one folder needs is found in that folder.

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(glm REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
