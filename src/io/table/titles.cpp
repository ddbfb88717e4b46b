// What a table says outside its header and its rows.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "io/table/table.hpp"

namespace pipefit {
namespace {

std::optional<double> unit_stated_in(std::string_view clause, std::string_view subjects) {
  clause = clause.substr(0, clause.find_last_not_of(" .)]") + 1);
  const std::size_t cut = clause.find_last_of(" ,:=([\t");
  if (cut == std::string_view::npos) return std::nullopt;
  std::string_view before = clause.substr(0, clause.find_last_not_of(" ,:=([\t", cut) + 1);
  const std::string_view word = before.substr(before.find_last_of(" ,#\t") + 1);
  const bool is_about_all =
      mentions(word, "unit units uom einheit") ||
      (mentions(word, "in") && mentions(before, "dimension values figures measurement data"));
  const bool is_about_subject =
      (mentions(word, "in") || clause[cut] == '(' || clause[cut] == '[') && mentions(before, subjects);
  return is_about_all || is_about_subject ? unit_scale(clause.substr(cut + 1), Measure::length)
                                          : std::nullopt;
}

}  // namespace

std::vector<std::string> Table::titles() {
  std::vector<std::string> texts;
  const std::size_t last = header_.kind == TableKind::scans ? first_line_ : rows_to_judge_by;
  for (std::size_t index = 0; const Glimpse::Line* line = index < last ? glimpses_[view_].at(index) : nullptr;
       ++index)
    if (index < first_line_ || (index >= data_line_ && line->width() == 1))
      texts.push_back(fmt::format("{}", fmt::join(without_empty_tail(line->cells), " ")));
  return texts;
}

std::optional<double> Table::unit_in_title(std::string_view subjects) {
  for (const std::string& title : titles())
    for (const auto clause : std::views::split(title, ';'))
      if (const auto scale = unit_stated_in({clause.begin(), clause.end()}, subjects)) return scale;
  return std::nullopt;
}

}  // namespace pipefit
