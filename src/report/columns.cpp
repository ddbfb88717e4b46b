#include "report/columns.hpp"

#include <cmath>
#include <functional>

namespace pipefit {
namespace {

using When = WeldColumn::When;

template <auto member>
Cell of_row(const Report& /*report*/, const WeldRow& row) {
  return std::invoke(member, row);
}

/// A weld that is set aside has no place in the string.
template <auto member>
Cell of_place(const Report& /*report*/, const WeldRow& row) {
  return row.set_aside ? Cell() : Cell(row.*member);
}

template <auto member>
Cell of_mark(const Report& /*report*/, const WeldRow& row) {
  return row.mark ? Cell(*row.mark.*member) : Cell();
}

template <auto member>
Cell of_window(const Report& /*report*/, const WeldRow& row) {
  return row.mark && row.mark->window ? Cell(*row.mark->window.*member) : Cell();
}

template <auto member>
Cell of_wall(const Report& /*report*/, const WeldRow& row) {
  return row.mark && row.mark->wall ? Cell(*row.mark->wall.*member) : Cell();
}

template <auto member>
Cell of_seam(const Report& /*report*/, const WeldRow& row) {
  return row.mark && *row.mark.*member ? Cell(std::round(*(*row.mark.*member) * 1e6) / 1e6 + 0.0)
                                       : Cell();  // The sum turns -0 into 0.
}

/// An angle's column, as a distance along the tape.
template <auto angle>
Cell on_tape(const Report& report, const WeldRow& row) {
  const Cell degrees = angle(report, row);
  return row.tape && std::holds_alternative<double>(degrees)
             ? Cell(Fixed{row.tape->mm(std::get<double>(degrees)), 1})
             : Cell();
}

template <auto end>
Cell pipe_name(const Report& report, const WeldRow& row) {
  return report.lot().names[(row.*end).pipe()];
}

template <auto end>
Cell end_letter(const Report& /*report*/, const WeldRow& row) {
  return std::string(1, (row.*end).letter());
}

template <auto end>
Cell heat_number(const Report& report, const WeldRow& row) {
  return cell_of(report.project.surveyed((row.*end).pipe()).heat);
}

template <auto end>
Cell pipe_length(const Report& report, const WeldRow& row) {
  return Fixed{report.lot().lengths_m[(row.*end).pipe()], 3};
}

template <auto end>
Cell name_on_steel(const Report& report, const WeldRow& row) {
  return cell_of(report.lot().side_name(row.*end).substr(0, 1));
}

/// Programs may count a CSV's columns, so a new one goes at the end.
constexpr auto all_columns = std::to_array<WeldColumn>({
    {"weld", of_place<&WeldRow::number>},
    {"fixed_pipe", pipe_name<&WeldRow::fixed>},
    {"fixed_end", end_letter<&WeldRow::fixed>},
    {"loose_pipe", pipe_name<&WeldRow::loose>},
    {"loose_end", end_letter<&WeldRow::loose>},
    {"hilo_mm", of_mark<&MarkFigures::hilo_mm>},
    {"rotation_deg", of_mark<&MarkFigures::rotation_deg>},
    {"mark_deg", of_mark<&MarkFigures::mark_deg>},
    {"passes", of_row<&WeldRow::passes>},
    {"turn_loose", of_row<&WeldRow::turn>},
    {"tape_mm", on_tape<of_mark<&MarkFigures::mark_deg>>},
    {"tape_on", [](const Report&, const WeldRow& row) { return cell_of(row.tape ? row.tape->seat() : ""); }},
    {"tape_diameter_mm",
     [](const Report&, const WeldRow& row) {
       return row.tape ? Cell(Fixed{row.tape->diameter_mm, 2}) : Cell();
     }},
    {"window_below_deg", of_window<&RotationWindow::below_deg>},
    {"window_above_deg", of_window<&RotationWindow::above_deg>},
    {"window_below_mm", on_tape<of_window<&RotationWindow::below_deg>>},
    {"window_above_mm", on_tape<of_window<&RotationWindow::above_deg>>},
    {"worst_at_deg", of_mark<&MarkFigures::worst_at_deg>},
    {"worst_at_mm", on_tape<of_mark<&MarkFigures::worst_at_deg>>},
    {"stalk", of_place<&WeldRow::stalk>},
    {"tie_in", of_row<&WeldRow::tie_in>},
    {"made", of_row<&WeldRow::made>},
    {"changed", of_row<&WeldRow::changed>},
    {"by_hand", of_row<&WeldRow::by_hand>},
    {"judged_mm", of_mark<&MarkFigures::judged_mm>},
    {"limit_mm", of_row<&WeldRow::limit_mm>},
    {"zone",
     [](const Report& report, const WeldRow& row) {
       return cell_of(row.zone ? report.options().zones[*row.zone].title() : "");
     }},
    {"tag", [](const Report&, const WeldRow& row) { return cell_of(row.tag.text()); }},
    {"revision",
     [](const Report&, const WeldRow& row) {
       return cell_of(row.revision != nullptr ? row.revision->name : "");
     }},
    {"awaiting_scan", [](const Report&, const WeldRow& row) { return Cell(!row.mark); }},
    {"tight", of_row<&WeldRow::is_tight>},
    {"measured_mm", [](const Report&, const WeldRow& row) { return cell_of(row.measured_mm); }},
    {"seam_gap_deg", of_seam<&MarkFigures::seam_gap_deg>, When::seam_rule},
    {"seam_deg", of_seam<&MarkFigures::seam_deg>, When::seam_sector},
    {"outside_hilo_mm", of_wall<&WallFigures::outside_hilo_mm>, When::outside},
    {"midwall_offset_mm", of_wall<&WallFigures::midwall_offset_mm>, When::outside},
    {"scf", of_wall<&WallFigures::scf>, When::outside},
    {"fixed_heat", heat_number<&WeldRow::fixed>, When::log},
    {"loose_heat", heat_number<&WeldRow::loose>, When::log},
    {"predicted_mm", of_mark<&MarkFigures::hilo_mm>, When::log},
    {"welder", [](const Report&, const WeldRow& row) { return cell_of(row.welders()); }, When::log},
    {"date", [](const Report&, const WeldRow& row) { return cell_of(row.date()); }, When::log},
    {"state", [](const Report&, const WeldRow& row) { return cell_of(row.state()); }, When::log},
    {"result",
     [](const Report&, const WeldRow& row) { return cell_of(name_in(result_names, row.result())); }},
    {"fixed_length_m", pipe_length<&WeldRow::fixed>, When::log},
    {"loose_length_m", pipe_length<&WeldRow::loose>, When::log},
    {"at_m",
     [](const Report&, const WeldRow& row) { return row.set_aside ? Cell() : Cell(Fixed{row.at_m, 3}); },
     When::log},
    {"fixed_end_name", name_on_steel<&WeldRow::fixed>, When::lettered},
    {"loose_end_name", name_on_steel<&WeldRow::loose>, When::lettered},
    {"draft", [](const Report&, const WeldRow&) { return cell_of("DRAFT"); }, When::draft},
});

}  // namespace

bool is_weld_key(std::string_view name) {
  return std::ranges::count(all_columns, name, &WeldColumn::key) > 0;
}

std::vector<WeldColumn> weld_columns(const Report& report, bool for_log) {
  const std::array holds{true,
                         report.options().has_seam_rule(),
                         report.options().seam_within.has_value(),
                         !report.lot().outside.empty(),
                         for_log,
                         std::ranges::count(report.lot().is_lettered, true) > 0,
                         report.is_draft};
  std::vector<WeldColumn> columns;
  for (const WeldColumn& column : all_columns)
    if (holds.at(static_cast<std::size_t>(column.when))) columns.push_back(column);
  return columns;
}

}  // namespace pipefit
