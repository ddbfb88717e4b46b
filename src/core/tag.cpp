#include "core/tag.hpp"

#include <charconv>

namespace pipefit {

std::optional<Tag> Tag::parse(std::string_view text) {
  Tag tag;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), tag.number);
  const std::string_view letters(rest, text.end());
  if (error != std::errc{} || letters.size() > 4) return std::nullopt;
  for (const char letter : letters) {
    const int small = letter | ('a' - 'A');
    if (small < 'a' || small > 'z') return std::nullopt;
    tag.suffix = 26 * tag.suffix + static_cast<std::uint32_t>(small - 'a' + 1);
  }
  return tag;
}

std::string Tag::text() const {
  std::string letters;
  for (std::uint32_t left = suffix; left > 0; left = (left - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + (left - 1) % 26));
  return std::to_string(number) + letters;
}

}  // namespace pipefit
