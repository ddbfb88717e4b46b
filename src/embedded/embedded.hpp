#pragma once

#include <string_view>

namespace pipefit {

/// The bytes of a kernel, shader or font that was built into the program, by file name ("hilo.cl").
std::string_view embedded_file(std::string_view name);

}  // namespace pipefit
