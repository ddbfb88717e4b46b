#include "io/table/lengths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// A gauge in mm reads to 0.01 at best, and one in inches reads in 64ths.
bool are_64ths(std::span<const double> figures) {
  const auto is_multiple = [](double step) {
    return [step](double figure) { return std::abs(std::remainder(figure, step)) < 0.00051; };
  };
  return std::ranges::max(figures) < 0.2 && std::ranges::all_of(figures, is_multiple(1.0 / 64)) &&
         !std::ranges::all_of(figures, is_multiple(0.01));
}

}  // namespace

std::vector<double> Plausible::scales_for(double figure) const {
  std::vector<double> scales{scale == metre_mm ? foot_mm : inch_mm, 1, metre_mm, 10, 0.001, inch_mm / 1000};
  std::erase_if(scales, [&](double other) { return other == scale || !admits(figure, other); });
  return scales;
}

std::optional<double> unit_of_row(const Table& table, Row row, std::size_t place) {
  const Header& header = table.header();
  const auto column = table.unit_column();
  if (!column || field(row, *column).empty()) return std::nullopt;
  const std::optional<double> scale = unit_scale(row[*column], Measure::length);
  if (scale && header.columns[place].scale.value_or(*scale) == *scale) return scale;
  table.refuse({{*column,
                 fmt::format("has {}, which {}", quote(row[*column]),
                             scale ? "contradicts " + header.title_of(place) : "is no unit of length"),
                 {{"leave it unread", "columns", "unit=none"}}}});
}

Lengths::Lengths(Table& table, Role role, Plausible plausible, bool is_main)
    : table_(table),
      role_(role),
      places_(table.header().claimants(role)),
      plausible_(plausible),
      is_main_(is_main) {
  std::vector<double> figures;
  const Lines lines = table.first_rows(rows_to_judge_by);
  for (const std::size_t place : places_) {
    // One unit on the first of a row of readings holds for them all.
    if (const auto scale = table.header().columns[place].scale; scale && !std::exchange(is_stated_, true))
      plausible_.scale = *scale;
    const ColumnCells cells(lines, place);
    for (std::size_t k = 0; k < lines.size(); ++k)
      if (cells.values[k] > 0 && !(is_main && !text_in(lines[k]->cells, table.unit_column()).empty()))
        figures.push_back(cells.values[k]);
  }
  if (is_stated_ || figures.empty()) return;
  std::ranges::sort(figures);
  const double usual = role == Role::hilo ? figures.back() : figures[(figures.size() - 1) / 2];
  if (const auto titled = table.unit_in_title(); titled && plausible.admits(usual, *titled))
    plausible_.scale = *titled;
  else if (!plausible.admits(usual, plausible.scale) || (role == Role::hilo && are_64ths(figures)))
    refuse(usual, places_.front());
}

void Lengths::refuse(double figure, std::size_t place) const {
  const Header& header = table_.header();
  Doubt doubt{place, fmt::format("has no unit, and {:g} {} is not plausible", figure,
                                 unit_name(plausible_.scale, Measure::length))};
  std::vector<double> scales = plausible_.scales_for(figure);
  scales.resize(std::min<std::size_t>(scales.size(), role_ == Role::hilo ? 2 : 1));
  scales.push_back(plausible_.scale);
  for (const double scale : scales) {
    const std::string_view unit = unit_name(scale, Measure::length);
    std::vector<ColumnChoice> choices;
    choices.reserve(places_.size());
    for (const std::size_t one : places_)
      choices.push_back(header.choice_of(term_of(role_, header.kind).use, one, unit));
    doubt.remedies.push_back({reading_in(scale), "columns", spelt(choices)});
  }
  table_.refuse({doubt});
}

std::optional<double> Lengths::mm(Row row, NumberParser& numbers, std::size_t which) const {
  if (which >= places_.size()) return std::nullopt;
  const std::size_t place = places_[which];
  const std::string_view text = field(row, place);
  if (const auto own = with_own_unit(text, Measure::length, numbers)) return own;
  const std::optional<double> figure = figure_or_fraction(text, numbers);
  if (!figure)
    throw InputError(fmt::format("{} under {} is not a number: correct it, or empty the cell", quote(text),
                                 table_.header().title_of(place)));
  if (std::isnan(*figure)) return std::nullopt;
  const std::optional<double> of_row = is_main_ ? unit_of_row(table_, row, place) : std::nullopt;
  if (!of_row && !is_stated_ && *figure * plausible_.scale > plausible_.most_mm) refuse(*figure, place);
  return *figure * of_row.value_or(table_.header().columns[place].scale.value_or(plausible_.scale));
}

}  // namespace pipefit
