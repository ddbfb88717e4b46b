#include "io/table/refusal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <tuple>

#include "io/table/table.hpp"

namespace pipefit {
namespace {

/// As it must be typed.
std::string option_of(const Remedy& remedy) {
  const bool is_plain = remedy.setting == "columns" || std::ranges::all_of(remedy.value, [](char letter) {
                          return std::isalnum(static_cast<unsigned char>(letter)) != 0;
                        });
  return fmt::format("--{0} {1}{2}{1}", remedy.setting, is_plain ? "" : "\"", remedy.value);
}

}  // namespace

void Table::refuse(std::vector<Doubt> doubts, bool names_row) const {
  constexpr std::size_t most = 12;
  doubts.resize(std::min(doubts.size(), most));
  std::string message = (names_row ? where() : name_) + ':';
  for (const auto& [place, why, remedies, may_hold] : doubts) {
    message += fmt::format("{}{} {}: give ", doubts.size() > 1 ? "\n  " : " ", header_.title_of(place), why);
    for (const Remedy& remedy : remedies)
      message += fmt::format("{}{} to {}", &remedy == remedies.data() ? "" : ", or ", option_of(remedy),
                             remedy.deed);
  }
  Refusal refusal(message, "columns");
  std::tie(refusal.file, refusal.kind, refusal.doubts) = std::tuple(path_, header_.kind, std::move(doubts));
  throw std::move(refusal);
}

}  // namespace pipefit
