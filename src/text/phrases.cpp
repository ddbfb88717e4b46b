#include "text/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "text/utf8.hpp"

namespace pipefit {

std::string printable(std::string_view bytes) {
  const GlibText valid(g_utf8_make_valid(std::string(bytes).c_str(), static_cast<gssize>(bytes.size())));
  std::string text;
  for_each_character(valid.get(), [&](gunichar character, std::string_view spelling) {
    text += g_unichar_iscntrl(character) != 0 ? "\uFFFD" : spelling;
  });
  return text;
}

std::string quote(std::string_view bytes) {
  constexpr std::size_t most = 60;
  return fmt::format("'{}{}'", printable(bytes.substr(0, most)), bytes.size() > most ? "…" : "");
}

std::string keyword(std::string_view text) {
  std::string word;
  for_each_character(is_ascii(text) ? std::string(text) : normalised(text, G_NORMALIZE_NFKC),
                     [&](gunichar character, std::string_view spelling) {
                       const gunichar lower = g_unichar_tolower(character);
                       if (lower == U'°')
                         word += "deg";
                       else if (lower == U'μ')
                         word += 'u';
                       else if (lower == U'θ' || lower == U'φ')
                         word += "angle";
                       else if (lower == U'"')
                         word += "in";
                       else if (lower >= 0x80)
                         word += spelling;
                       else if (g_unichar_isalnum(lower) != 0)
                         word += static_cast<char>(lower);
                     });
  return word;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at)
      diagonal = std::exchange(
          row[at], std::min({row[at] + 1, row[at - 1] + 1, diagonal + (letter == b[at - 1] ? 0 : 1)}));
  }
  return row.back();
}

std::string capitalised(std::string text) {
  if (!text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == text.find(' '))
    text[0] = g_ascii_toupper(text[0]);
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items, std::size_t most) {
  std::string text;
  for (const std::string& item : items.first(std::min(most, items.size())))
    text += (text.empty() ? "" : ", ") + item;
  return items.size() > most ? fmt::format("{} and {} more", text, items.size() - most) : text;
}

}  // namespace pipefit
