#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

namespace pipefit {

/// Bad usage or input: exit code 2. The message names the cause and the remedy.
struct InputError : std::runtime_error {
  explicit InputError(const std::string& message, std::string_view its_option = {})
      : runtime_error(message), option(its_option) {}

  /// Puts a place, such as a file and a row, in front of the message.
  void locate(const std::string& place) { runtime_error::operator=(runtime_error(place + ": " + what())); }

  std::string_view option;  ///< The name of the option that causes or would cure it, if any. A literal.
};

/// The search found no string that keeps the rules: exit code 1. The message names the rule in the way.
struct NoPlan : InputError {
  using InputError::InputError;
};

/// The device, display, memory or disk failed us: exit code 3.
struct MachineError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Unwinds long work whose stop token fired.
struct Cancelled : std::exception {
  const char* what() const noexcept override { return "cancelled"; }
};

inline void throw_if_cancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled{};
}

}  // namespace pipefit
