#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pipefit {

/// A weld's name for life, which its running number is not: "47", and "47A" for one put in after it.
struct Tag {
  std::uint32_t number = 0;
  std::uint32_t suffix = 0;  ///< 1 is A, 26 is Z and 27 is AA.

  /// Letters may be of either case.
  static std::optional<Tag> parse(std::string_view text);
  std::string text() const;
  bool is_set() const { return *this != Tag{}; }

  friend auto operator<=>(const Tag&, const Tag&) = default;
};

}  // namespace pipefit
