#include "core/column_choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/errors.hpp"

namespace pipefit {
namespace {

std::string without_spaces_around(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(' ') + 1));
}

[[noreturn]] void refuse(std::string_view fault) {
  throw InputError(
      fmt::format("--columns {}. It takes entries such as radius=Distance,angle=2: for scans {}; "
                  "for a tally {}; for readings {}",
                  fault, fmt::join(scan_uses, ", "), fmt::join(tally_uses, ", "),
                  fmt::join(reading_uses, ", ")),
      "columns");
}

}  // namespace

std::vector<ColumnChoice> parse_column_choices(std::string_view text) {
  std::vector<ColumnChoice> choices;
  for (const auto part : std::views::split(text, ',')) {
    const std::string_view entry(part.begin(), part.end());
    const std::size_t equals = entry.find('=');
    if (equals == std::string_view::npos) {
      if (choices.empty()) refuse("lacks an '='");
      if (!entry.empty()) choices.back().column.append(",").append(entry);
      continue;
    }
    std::string use = without_spaces_around(entry.substr(0, equals));
    for (char& letter : use)
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    if (std::ranges::count(scan_uses, use) + std::ranges::count(tally_uses, use) +
            std::ranges::count(reading_uses, use) ==
        0)
      refuse(fmt::format("does not know '{}'", use));
    if (std::ranges::count(choices, use, &ColumnChoice::use) > 0) refuse(fmt::format("has {} twice", use));
    choices.push_back({use, without_spaces_around(entry.substr(equals + 1))});
    if (choices.back().column.empty()) refuse(fmt::format("names no column for {}", use));
  }
  return choices;
}

std::vector<ColumnChoice> parse_column_choices(std::string_view text,
                                               std::span<const std::string_view> uses) {
  std::vector<ColumnChoice> choices = parse_column_choices(text);
  std::erase_if(choices,
                [&](const ColumnChoice& choice) { return std::ranges::count(uses, choice.use) == 0; });
  return choices;
}

std::string spelt(std::span<const ColumnChoice> choices) {
  std::string text;
  for (const auto& [use, column] : choices)
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", use, column);
  return text;
}

}  // namespace pipefit
