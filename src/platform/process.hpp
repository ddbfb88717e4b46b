#pragma once

// The running program, its console and its machine.

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>

namespace pipefit::platform {

/// Call it first. The console then takes UTF-8, and a quota is reported like a full disk.
void prepare_process();
/// From now on a closed standard output fails a write, and does not end the process.
void outlive_closed_output();
bool is_standard_error_a_terminal();
/// Waits for the next bytes. Empty at the end of the input, or once stopped.
std::string read_standard_input(const std::stop_token& stop);

/// Holds the fonts and the sample of a program that was installed or unpacked.
std::filesystem::path data_folder();
/// For a bug report: the system, its version and the kind of processor.
std::string system_name();
std::uint64_t peak_memory_bytes();

/// No OpenCL function may be called without it.
bool has_opencl_library();
/// What to install when there is no OpenCL device.
std::string opencl_driver_advice();
/// What to do when PoCL is installed and shows no device, or nothing if that has no known cause.
std::string pocl_advice();

}  // namespace pipefit::platform
