#pragma once

#include <stdexcept>
#include <stop_token>

namespace pipefit {

/// Bad usage or input: exit code 2. The message names the cause and the remedy.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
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
