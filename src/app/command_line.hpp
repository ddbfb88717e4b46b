#pragma once

#include "cli/invocation.hpp"

namespace pipefit {

/// None if help or the version was asked for, and has been printed. Throws InputError.
std::optional<Invocation> parse_command_line(std::vector<std::string> arguments);

/// Returns the exit code, or throws.
int run_devices(const Invocation& call);

}  // namespace pipefit
