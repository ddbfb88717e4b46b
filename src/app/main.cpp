#include <fmt/format.h>

#include <cstdio>

#include "app/command_line.hpp"
#include "cli/console.hpp"
#include "opencl/error.hpp"
#include "platform/desktop.hpp"
#include "platform/process.hpp"

namespace {

constexpr int no_plan = 1;
constexpr int bad_input = 2;
constexpr int machine_failed = 3;

int run(std::vector<std::string> arguments) {
  const auto call = pipefit::parse_command_line(std::move(arguments));
  const int code = call ? call->run(*call) : 0;
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return code;
  if (!pipefit::were_files_written())
    throw pipefit::MachineError("cannot write to standard output; is the disk full?");
  pipefit::tell("the files are saved, but the summary could not be written to standard output");
  return code;
}

int report(const std::exception& error, int code) {
  const std::string message = pipefit::opencl::explain(error);
  pipefit::tell(message);
  pipefit::platform::show_in_place_of_console(message);
  return code;
}

}  // namespace

// Ctrl+C and a closed pipe keep their default effect: an OutputFile has no name until it is whole, so
// there is nothing to clean up. Nothing sets the locale, so numbers always have a decimal point.
int main(int argc, char** argv) {
  pipefit::platform::prepare_process();
  try {
    return run({argv + 1, argv + argc});
  } catch (const pipefit::NoPlan& error) {
    return report(error, no_plan);
  } catch (const pipefit::InputError& error) {
    return report(error, bad_input);
  } catch (const pipefit::opencl::NoSuchDevice& error) {
    return report(error, bad_input);
  } catch (const std::exception& error) {
    return report(error, machine_failed);
  }
}
