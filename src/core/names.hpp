#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "core/errors.hpp"

namespace pipefit {

/// An enumerator's name, given the names in the order of the enumerators.
template <typename Enum, std::size_t count>
constexpr std::string_view name_in(const std::array<std::string_view, count>& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

/// The enumerator whose name is `name`, given the same list.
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
