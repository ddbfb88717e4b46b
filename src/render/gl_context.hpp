#pragma once

#include <string>

namespace pipefit::gl {

using Function = void (*)();

/// Loads OpenGL for the current context, and starts counting its errors. Throws MachineError.
void load(Function (*find_function)(const char*));

std::string vendor();
std::string renderer();
/// Whether the CPU does the drawing.
bool is_software();
/// Since load(). Each is also written to standard error.
int error_count();
/// Whether the driver has said so since this was last asked.
bool ran_out_of_memory();
void finish();

}  // namespace pipefit::gl
