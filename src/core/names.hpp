#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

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

/// The entry of a table whose `name` member is `name`. Throws as parse_name() does.
template <typename Entry>
const Entry& find_named(std::string_view name, std::span<const Entry> entries, std::string_view what) {
  std::vector<std::string_view> names(entries.size());
  std::ranges::transform(entries, names.begin(), &Entry::name);
  return entries[parse_name<std::size_t>(name, names, what)];
}

}  // namespace pipefit
