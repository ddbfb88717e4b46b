#pragma once

#include <functional>
#include <string>

#include "core/errors.hpp"

namespace pipefit::testing {

/// The message of what `work` throws.
template <typename Error = InputError>
std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace pipefit::testing
