#include "io/table/lengths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// A gauge in mm reads to 0.01 at best, and one in inches reads in 64ths or thousandths.
bool are_inches(std::span<const double> figures) {
  const auto is_multiple = [](double step) {
    return [step](double figure) { return std::abs(std::remainder(figure, step)) < 0.00051; };
  };
  return std::ranges::max(figures) < (std::ranges::all_of(figures, is_multiple(1.0 / 64)) ? 0.2 : 0.1) &&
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
  if (!column || field(row, *column).empty() || mentions(row[*column], "ea each pc pcs jt kg t lb"))
    return std::nullopt;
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
  // A unit on the first of a row of readings holds for them all.
  if (const auto scale = places_.empty() ? std::nullopt : table.header().columns[places_[0]].scale) {
    plausible_.scale = *scale;
    is_stated_ = true;
  }
  std::vector<double> figures;
  const Lines lines = table.first_rows(rows_to_judge_by);
  for (const std::size_t place : places_) {
    const ColumnCells cells(lines, place);
    for (std::size_t k = 0; k < lines.size(); ++k)
      if (cells.values[k] > 0 && !table.header().columns[place].scale &&
          !(is_main && unit_of_row(table, lines[k]->cells, place)))
        figures.push_back(cells.values[k]);
  }
  if (is_stated_ || figures.empty()) return;
  std::ranges::sort(figures);
  const double usual = role == Role::hilo ? figures.back() : figures[(figures.size() - 1) / 2];
  const std::optional<double> titled = table.unit_in_title(plausible.subjects);
  if (titled && plausible.admits(usual, *titled) && (role != Role::length || usual * *titled > metre_mm))
    plausible_.scale = *titled;
  else if (!plausible.admits(usual, plausible.scale) || (role == Role::hilo && are_inches(figures)))
    refuse(usual, places_.front(), plausible_.scales_for(usual));
}

void Lengths::refuse(double figure, std::size_t place, std::vector<double> scales) const {
  const Header& header = table_.header();
  Doubt doubt{place, fmt::format("has no unit, and {:g} {} is not plausible", figure,
                                 unit_name(plausible_.scale, Measure::length))};
  if (scales.empty()) doubt.why += "; correct it if it is a slip";
  scales.resize(std::min<std::size_t>(scales.size(), role_ == Role::hilo ? 2 : 1));
  scales.push_back(plausible_.scale);
  for (const double scale : scales) {
    const std::string_view unit = unit_name(scale, Measure::length);
    std::vector<ColumnChoice> choices;
    choices.reserve(places_.size());
    for (const std::size_t one : places_)
      choices.push_back(
          header.choice_of(term_of(role_, header.kind).use, one, header.columns[one].scale ? "" : unit));
    doubt.remedies.push_back({reading_in(scale), "columns", spelt(choices)});
  }
  if (role_ == Role::od || role_ == Role::wall)  // "Wt" may be a weight.
    doubt.remedies.push_back(
        {"leave it unread", "columns", fmt::format("{}=none", term_of(role_, header.kind).use)});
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
  if (!of_row && !is_stated_ && !table_.header().columns[place].scale &&
      *figure * plausible_.scale > plausible_.most_mm)
    refuse(*figure, place, {});
  return *figure * of_row.value_or(table_.header().columns[place].scale.value_or(plausible_.scale));
}

}  // namespace pipefit
