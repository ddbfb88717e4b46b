#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "core/errors.hpp"

namespace pipefit {

/// The enumerator whose name is `name`, given the names in the order of the enumerators.
/// Throws InputError, saying `what` was wanted and listing the choices.
template <typename Enum>
Enum parse_name(std::string_view name, std::span<const std::string_view> names, std::string_view what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError(fmt::format("unknown {} '{}': choose from {}", what, name, fmt::join(names, ", ")));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace pipefit
