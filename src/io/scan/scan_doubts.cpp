// What makes a table of scans stop the read.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "clean/trace.hpp"
#include "core/generate.hpp"
#include "io/scan/scan_file.hpp"
#include "io/table/doubts.hpp"
#include "io/table/lengths.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr Plausible line_pipe_bore{1, 50, 5000};

Lines first_end_of(Lines lines, const ScanLayout& layout) {
  std::erase_if(lines, [](const Glimpse::Line* line) { return line->width() < 2; });
  for (const std::optional<std::size_t>& place : {layout.pipe, layout.end}) {
    const auto is_of_another = [&](const Glimpse::Line* line) {
      return !field(line->cells, *place).empty() && line->cells[*place] != field(lines[0]->cells, *place);
    };
    if (place) lines.erase(std::ranges::find_if(lines, is_of_another), lines.end());
  }
  return lines;
}

/// The median of what `of_row` gives for the rows, where it gives a number.
double usually(std::size_t rows, const auto& of_row) {
  std::vector<double> values;
  for (std::size_t k = 0; k < rows; ++k)
    if (const double value = of_row(k); !std::isnan(value)) values.push_back(value);
  return values.empty() ? NAN : quantile(values, 0.5);
}

bool goes_round_again(const ColumnCells& angles, double scale) {
  double travel = 0;
  std::size_t pauses = 0;
  for (std::size_t k = 1; k < angles.finite.size(); ++k) {
    travel += std::abs(std::remainder(scale * (angles.finite[k] - angles.finite[k - 1]), 360));
    pauses += angles.finite[k] == angles.finite[k - 1] ? 1 : 0;
  }
  return travel > 540 || 3 * pauses > angles.finite.size();
}

/// `lines` are those of one end.
Role likeness_in_scan(const Column& column, const ColumnCells& cells, const Lines& lines,
                      const ScanLayout& layout) {
  using enum ScanLayout::Form;
  if (!cells.is_numeric() || cells.is_constant() || is_nominal(column)) return Role::other;
  for (std::size_t which = layout.form == polar ? 1 : 0; layout.form != radii && which < 2; ++which) {
    const ColumnCells read(lines, layout.values[which].column);
    if (usually(lines.size(), [&](std::size_t k) { return std::abs(cells.values[k] / read.values[k] - 1); }) <
            0.03 &&
        !cells.counts_rows())
      return layout.form == polar ? Role::radius : which == 0 ? Role::x : Role::y;
  }
  const auto [least, most] = std::ranges::minmax(cells.finite);
  if (layout.is_3d() || is_of_no_consequence(column) ||
      mentions(column.name, "pass turn run rev sweep index point sample"))
    return Role::other;
  if (layout.form == radii) return Role::depth;
  const double scale = trailing_unit(column.name, Measure::length).value_or(layout.values.back().scale);
  if (cells.counts_rows() || (most - least) * std::max(scale, 1.0) <
                                 (mentions(column.name, "ring slice section plane layer") ? 1 : 3))
    return Role::other;
  if (layout.form == polar)
    return goes_round_again(ColumnCells(lines, layout.values[0].column), layout.values[0].scale)
               ? Role::depth
               : Role::other;
  std::vector<double> runs = cells.finite;
  const auto changes = std::unique(runs.begin(), runs.end()) - runs.begin();
  return cells.has_decimals || 16 * changes < std::ssize(runs) ||
                 mentions(column.name, "height depth axial elevation h")
             ? Role::z
             : Role::other;
}

/// An angle and a radius beside x and y must say the same, or one pair is something else, such as a range.
void refuse_two_layouts(const Table& table, const ScanLayout& layout, const Lines& lines) {
  const Header& header = table.header();
  const auto x = header.find(Role::x), y = header.find(Role::y);
  const std::size_t angle = layout.values[0].column, radius = layout.values[1].column;
  if (!x || !y || layout.form != ScanLayout::Form::polar || header.is_chosen(Role::radius) ||
      header.is_chosen(Role::angle) || header.columns[*x].is_ignored)
    return;
  const ColumnCells xs(lines, *x), ys(lines, *y), radii(lines, radius);
  const double scale = header.columns[*x].scale.value_or(layout.values[1].scale);
  const double apart = usually(lines.size(), [&](std::size_t k) {
    return std::abs(std::hypot(xs.values[k], ys.values[k]) * scale -
                    radii.values[k] * layout.values[1].scale);
  });
  if (apart > 0.02 && !xs.is_constant())
    table.refuse(
        {{radius,
          fmt::format("is not the radius that {} and {} give", header.title_of(*x), header.title_of(*y)),
          {{"read x and y", "columns",
            spelt(std::array{header.choice_of("x", *x), header.choice_of("y", *y)})},
           {"read the radius", "columns",
            spelt(std::array{header.choice_of("angle", angle), header.choice_of("radius", radius)})}}}});
}

}  // namespace

bool is_nominal(const Column& column) {
  return mentions(column.name, "nom nominal theo theoretical ref target soll");
}

void refuse_doubtful_columns(Table& table, const ScanLayout& layout) {
  Header& header = table.header();
  const bool has_more =
      std::ranges::any_of(layout.uses(header), [](const ColumnUse& column) { return column.use.empty(); });
  if (!has_more) return;
  const Lines lines = table.first_rows(layout.form == ScanLayout::Form::radii ? 50 : rows_to_judge_by),
              first_end = first_end_of(lines, layout);
  refuse_two_layouts(table, layout, first_end);
  // Columns that only the layout knows what to make of are read all the same.
  for (const ScanLayout::Value& value : layout.values)
    header.columns[value.column].is_ignored |= header.columns[value.column].role == Role::other;
  if (layout.axial)
    header.columns[layout.axial->column].is_ignored |=
        header.columns[layout.axial->column].role == Role::other;
  refuse_doubtful_columns(table, lines, [&](const Column& column, const ColumnCells& cells) {
    const ColumnCells own(first_end, cells.place);
    if (mentions(column.name, "start offset datum") && mentions(column.name, "angle deg") &&
        std::ranges::any_of(cells.finite, [](double angle) { return angle != 0; }))
      return Role::mark;
    return own.is_constant() && mentions(column.name, "seam longseam length")
               ? likeness_in_tally(column, cells)
               : likeness_in_scan(column, own, first_end, layout);
  });
}

void refuse_stated_direction(Table& table, const ScanLayout& layout) {
  std::vector<std::string> texts = table.titles();
  for (const ColumnUse& column : layout.uses(table.header())) {
    texts.push_back(column.name);
    for (const Glimpse::Line* line :
         column.use.empty() && mentions(column.name, "direction dir rotation sense") ? table.first_rows(50)
                                                                                     : Lines())
      texts.emplace_back(field(line->cells, column.number - 1));
  }
  if (const auto found = std::ranges::find_if(texts, says_clockwise); found != texts.end())
    table.refuse({{layout.values[0].column,
                   fmt::format("may run clockwise, since the file says {}", quote(*found)),
                   {{"mirror all ends", "clockwise", "both"},
                    {"mirror the South ends", "clockwise", "south"},
                    {"mirror none", "clockwise", "none"}}}},
                 false);
}

void refuse_sample_numbers(const Table& table, const ScanLayout& layout, const Scan& scan) {
  const Header& header = table.header();
  const std::size_t place = layout.values[0].column, count = scan.angles.size();
  const Column& column = header.columns[place];
  if (layout.form != ScanLayout::Form::polar || column.scale || column.counts_samples || count == 360 ||
      count == 361 || count < 3 || parse_column(column.name, TableKind::scans).role == Role::angle ||
      (scan.angles[0] != 0 && scan.angles[0] != 1) ||
      std::ranges::adjacent_find(
          scan.angles, [](float a, float b) { return b != a + 1; }) != scan.angles.end())
    return;
  const auto choices = [&](std::string_view unit) {
    return spelt(std::array{header.choice_of("angle", place, unit),
                            header.choice_of("radius", layout.values[1].column)});
  };
  table.refuse({{place,
                 fmt::format("counts from {:g} to {:g}, as the numbers of the samples would",
                             scan.angles.front(), scan.angles.back()),
                 {{"spread them over one turn", "columns", choices("count")},
                  {"read them as degrees", "columns", choices("deg")}}}},
               false);
}

void refuse_implausible_bores(const Table& table, const ScanLayout& layout,
                              std::span<ScanRows::Entry> entries) {
  std::vector<std::pair<Scan*, double>> odd;
  std::size_t measured = 0;
  for (ScanRows::Entry& entry : entries) {
    const double bore = rough_bore_mm(entry.scan);
    measured += std::isnan(bore) ? 0 : 1;
    if (bore > 0 && !line_pipe_bore.admits(bore, 1) && !is_generated_ellipse(entry.scan.radii))
      odd.emplace_back(&entry.scan, bore);
  }
  const auto why = [](double bore) {
    return fmt::format("has no unit, and no line pipe has a bore of {:.4g} mm", bore);
  };
  if (odd.empty() || 2 * odd.size() <= measured) {
    for (const auto& [scan, bore] : odd)
      spoil(*scan, fmt::format("{}: it {}: is it in another unit than the rest?", scan->source, why(bore)));
    return;
  }
  Doubt doubt{layout.values[layout.form == ScanLayout::Form::polar ? 1 : 0].column, why(odd.front().second)};
  const double taken = layout.values.back().scale, figure = odd.front().second / taken;
  for (const double scale :
       Plausible{taken, line_pipe_bore.least_mm, line_pipe_bore.most_mm}.scales_for(figure))
    if (const std::string unit(unit_name(scale, Measure::length)); std::ranges::count(unit_names, unit) > 0)
      doubt.remedies.push_back({reading_in(scale), "units", unit});
  if (taken == 1 || doubt.remedies.empty()) doubt.remedies.push_back({reading_in(1), "units", "mm"});
  table.refuse({doubt}, false);
}

}  // namespace pipefit
