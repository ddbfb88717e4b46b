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

void take_unit(ColumnChoice& choice) {
  constexpr auto units = std::to_array<std::string_view>(
      {"mm", "cm", "m", "km", "um", "in", "ft", "thou", "deg", "rad", "gon", "clock", "days", "count"});
  const std::size_t colon = choice.column.rfind(':');
  if (colon == std::string::npos || colon == 0 ||
      std::ranges::count(units, choice.column.substr(colon + 1)) == 0)
    return;
  choice.unit = choice.column.substr(colon + 1);
  choice.column.resize(colon);
}

[[noreturn]] void refuse(std::string_view fault) {
  throw InputError(
      fmt::format("--columns {}. It takes entries such as radius=Distance,angle=2: for scans {}; "
                  "for a tally {}; for readings {}; for zones {}; and {}",
                  fault, fmt::join(scan_uses, ", "), fmt::join(tally_uses, ", "),
                  fmt::join(reading_uses, ", "), fmt::join(zone_uses, ", "), fmt::join(shared_uses, ", ")),
      "columns");
}

}  // namespace

bool is_a_use(std::string_view word) {
  const std::array<std::span<const std::string_view>, 5> all{scan_uses, tally_uses, reading_uses, zone_uses,
                                                             shared_uses};
  return std::ranges::any_of(all, [&](const auto uses) { return std::ranges::count(uses, word) > 0; });
}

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
    if (!is_a_use(use)) refuse(fmt::format("does not know '{}'", use));
    const ColumnChoice choice{use, without_spaces_around(entry.substr(equals + 1))};
    if (choice.column.empty()) refuse(fmt::format("names no column for {}", use));
    std::erase_if(choices, [&](const ColumnChoice& earlier) {
      return earlier.use == use && (!choice.may_repeat() || earlier.column == choice.column);
    });
    choices.push_back(choice);
  }
  std::ranges::for_each(choices, take_unit);
  return choices;
}

std::string spelt(std::span<const ColumnChoice> choices) {
  std::string text;
  for (const auto& [use, column, unit] : choices)
    text += fmt::format("{}{}={}{}{}", text.empty() ? "" : ",", use, column, unit.empty() ? "" : ":", unit);
  return text;
}

}  // namespace pipefit
