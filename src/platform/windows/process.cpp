#include "platform/process.hpp"

#include <fcntl.h>
#include <io.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

#include "platform/windows/system.hpp"

// It needs windows.h before it.
#include <psapi.h>

namespace pipefit::platform {
namespace {

/// Zero if the stream is no console.
DWORD console_mode(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != FALSE ? mode : 0;
}

std::string wait_for_input() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD count = 0;
  if (console_mode(STD_INPUT_HANDLE) != 0) {
    const std::wstring line = text_from([&](wchar_t* text, DWORD) {
      return ReadConsoleW(input, text, 4096, &count, nullptr) != FALSE ? count : 0;
    });
    constexpr wchar_t control_z = 26;
    return line.starts_with(control_z) ? "" : narrow(line);
  }
  std::string bytes(4096, 0);
  const bool is_read =
      ReadFile(input, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != FALSE;
  return bytes.substr(0, is_read ? count : 0);
}

}  // namespace

// The manifest makes arguments, and the paths that libraries open, UTF-8.
void prepare_process() {
  static const UINT code_page_before = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(code_page_before);
  });
  if (const DWORD mode = console_mode(STD_ERROR_HANDLE); mode != 0)
    SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  SetErrorMode(SEM_FAILCRITICALERRORS);  // An empty card reader is then an error, not a dialog.
}

void outlive_closed_output() {}

bool is_standard_error_a_terminal() {
  return (console_mode(STD_ERROR_HANDLE) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

// No one call waits alike for a console, a pipe and a file. A thread that is left waiting ends with the
// process.
std::string read_standard_input(const std::stop_token& stop) {
  std::packaged_task<std::string()> reading(wait_for_input);
  std::future<std::string> bytes = reading.get_future();
  std::thread(std::move(reading)).detach();
  while (bytes.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
    if (stop.stop_requested()) return {};
  return bytes.get();
}

std::filesystem::path data_folder() {
  const std::filesystem::path program =
      text_from([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
  return program.parent_path();
}

std::string system_name() {
  OSVERSIONINFOW version{.dwOSVersionInfoSize = sizeof version};
  GetVersionExW(&version);
  return "Windows " + std::to_string(version.dwMajorVersion) + '.' + std::to_string(version.dwMinorVersion) +
         '.' + std::to_string(version.dwBuildNumber) + " x86_64";
}

std::uint64_t peak_memory_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

// The calls are bound late, and find the library that is loaded here.
bool has_opencl_library() {
  static const bool is_loaded =
      LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS) != nullptr;
  return is_loaded;
}

std::string opencl_driver_advice() {
  return "install the graphics driver from Intel, NVIDIA or AMD, which brings OpenCL; without a GPU, install "
         "Intel's CPU Runtime for OpenCL";
}

std::string pocl_advice() {
  return {};
}

}  // namespace pipefit::platform
