#include "platform/process.hpp"

#include <fmt/format.h>
#include <glib.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "text/utf8.hpp"

namespace pipefit::platform {

void prepare_process() {
  std::signal(SIGXFSZ, SIG_IGN);
}

void outlive_closed_output() {
  std::signal(SIGPIPE, SIG_IGN);
}

bool is_standard_error_a_terminal() {
  return isatty(STDERR_FILENO) == 1;
}

std::string read_standard_input(const std::stop_token& stop) {
  // A blocked read() could not be stopped.
  for (pollfd input{STDIN_FILENO, POLLIN, 0}; poll(&input, 1, 100) <= 0;)
    if (stop.stop_requested()) return {};
  std::array<char, 4096> bytes{};
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

std::filesystem::path data_folder() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path().parent_path() /
         "share/pipefit";
}

std::string system_name() {
  utsname system{};
  uname(&system);
  const GlibText distribution(g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME));
  return fmt::format("{}, {} {} {}", distribution ? distribution.get() : "", system.sysname, system.release,
                     system.machine);
}

std::uint64_t peak_memory_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
}

bool has_opencl_library() {
  return true;  // The program would not have started.
}

std::string opencl_driver_advice() {
  return "install pocl-opencl-icd to run on the CPU, or your GPU's OpenCL driver: nvidia-opencl-icd, "
         "intel-opencl-icd, or for a Radeon ROCm's, or Mesa 23.1 or later with RUSTICL_ENABLE=radeonsi set";
}

/// PoCL hides its devices if it cannot write where it keeps kernels.
std::string pocl_advice() {
  for (const auto& [variable, below] : {std::pair{"POCL_CACHE_DIR", ""},
                                        {"XDG_CACHE_HOME", "/pocl/kcache"},
                                        {"HOME", "/.cache/pocl/kcache"}}) {
    const char* base = std::getenv(variable);
    if (base == nullptr || *base == 0) continue;
    const std::string folder = std::string(base) + below;
    std::error_code absent;
    if (std::filesystem::is_directory(folder, absent) && access(folder.c_str(), W_OK) == 0) break;
    return fmt::format(
        "PoCL is installed, but cannot write its cache in {}: set POCL_CACHE_DIR to a folder that can be "
        "written",
        folder);
  }
  return {};
}

}  // namespace pipefit::platform
