#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "core/names.hpp"

namespace pipefit {

/// A word that a user typed, as an option's value or a command's argument. Every reading of it throws an
/// InputError that names what it was for.
struct Value {
  std::string_view name;
  std::string_view text;

  /// Finite, with a decimal point whatever the locale.
  double number(double least = -1e12, double most = 1e12) const;
  double positive() const;
  std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
  std::uint32_t count(std::uint32_t least = 0,
                      std::uint32_t most = std::numeric_limits<std::uint32_t>::max()) const {
    return static_cast<std::uint32_t>(whole(least, most));
  }
  /// The text before the first `mark`, and that after it if there is one.
  std::pair<Value, std::optional<Value>> split(char mark) const;

  /// Words for the papers: trimmed, printable and of at most 200 characters.
  std::string line() const;
  /// "on" or "off".
  bool flag() const;
  /// "none" clears an optional setting.
  bool is_none() const { return text == "none"; }

  template <typename Enum>
  Enum choice(std::span<const std::string_view> names) const {
    return parse_name<Enum>(text, names, name);
  }
};

}  // namespace pipefit
