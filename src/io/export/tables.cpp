#include "io/export/tables.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <cmath>
#include <ranges>

#include "io/table/cells.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Fills rows by the names of their columns. A cell that is not given stays empty.
class Filler {
 public:
  explicit Filler(std::string_view columns) {
    for (const auto name : std::views::split(columns, ','))
      table_.header.emplace_back(name.begin(), name.end());
  }

  Filler& row() {
    table_.rows.emplace_back(table_.header.size());
    return *this;
  }

  Filler& set(std::string_view column, Cell cell) {
    table_.rows.back().at(place_of(column)) = std::move(cell);
    return *this;
  }

  /// The columns such as was_fixed_pipe and was_fixed_end.
  Filler& end(const std::string& prefix, const Lot& lot, End end) {
    return set(prefix + "pipe", lot.names[end.pipe()]).set(prefix + "end", std::string(1, end.letter()));
  }

  /// Those of a weld's columns that the table has.
  Filler& weld(std::span<const WeldColumn> columns, const Report& report, const WeldRow& row) {
    for (const WeldColumn& column : columns)
      if (place_of(column.key) < table_.header.size()) set(column.key, column.of(report, row));
    return *this;
  }

  OutputTable finish() && { return std::move(table_); }

 private:
  std::size_t place_of(std::string_view column) const {
    return static_cast<std::size_t>(std::ranges::find(table_.header, column) - table_.header.begin());
  }

  OutputTable table_;
};

/// Those of the columns that only some reports have, each after a comma.
std::string keys_when(WeldColumn::When when, std::span<const WeldColumn> columns) {
  std::string keys;
  for (const WeldColumn& column : columns)
    if (column.when == when) keys += fmt::format(",{}", column.key);
  return keys;
}

struct CellText {
  std::string operator()(std::monostate /*none*/) const { return ""; }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(std::uint32_t count) const { return std::to_string(count); }
  std::string operator()(double number) const { return fmt::format("{:.7g}", number); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(float exact) const {
    std::string text;
    append(text, exact);
    return text;
  }
  std::string operator()(Fixed number) const {
    const bool is_zero = std::abs(number.value) < 0.5 * std::pow(10, -number.decimals);
    return fmt::format("{:.{}f}", is_zero ? 0 : number.value, number.decimals);
  }
};

}  // namespace

OutputTable plan_table(const Report& report, std::optional<std::uint32_t> only_stalk) {
  const std::vector<WeldColumn> columns = weld_columns(report, false);
  OutputTable table;
  for (const WeldColumn& column : columns) table.header.emplace_back(column.key);
  for (const WeldRow& row : report.welds) {
    if (row.stalk != only_stalk.value_or(row.stalk)) continue;
    std::vector<Cell>& cells = table.rows.emplace_back(columns.size());
    std::ranges::transform(columns, cells.begin(),
                           [&](const WeldColumn& column) { return column.of(report, row); });
  }
  return table;
}

OutputTable changes_table(const Report& report, const Changes& changes) {
  constexpr std::array<std::string_view, 5> kind_names{"new", "removed", "changed", "withdrawn", "released"};
  const Lot& lot = report.lot();
  const std::vector<WeldColumn> columns = weld_columns(report, false);
  Filler table(
      "change,tag,weld,was_fixed_pipe,was_fixed_end,was_loose_pipe,was_loose_end,was_mark_deg,was_tape_mm,"
      "fixed_pipe,fixed_end,loose_pipe,loose_end,mark_deg,tape_mm,hilo_mm,passes,pipe,was_stalk,stalk" +
      keys_when(WeldColumn::When::outside, columns) +
      ",result,was_limit_mm,limit_mm,was_window_below_deg,was_window_above_deg,window_below_deg,window_above_"
      "deg,tape_on,was_tape_diameter_mm,tape_diameter_mm" +
      keys_when(WeldColumn::When::lettered, columns) + keys_when(WeldColumn::When::draft, columns));
  for (const auto& [kind, tag, was, now] : changes.welds) {
    table.row().set("change", cell_of(name_in(kind_names, kind))).set("tag", tag.text());
    if (now) table.weld(columns, report, report.welds[*now]);
    if (was) table.end("was_fixed_", lot, was->fixed).end("was_loose_", lot, was->loose);
    if (was) table.set("was_mark_deg", cell_of(was->printed_deg(lot.points)));
    if (const auto mm = was ? report.tape_mm(*was) : std::nullopt) table.set("was_tape_mm", Fixed{*mm, 1});
    if (!was || !was->figures) continue;
    table.set("was_limit_mm", was->figures->limit_mm);
    if (const auto& tape = was->figures->tape) table.set("was_tape_diameter_mm", Fixed{tape->diameter_mm, 2});
    if (const auto& window = was->figures->window)
      table.set("was_window_below_deg", window->below_deg).set("was_window_above_deg", window->above_deg);
  }
  for (const Changes::OfPipe& pipe : changes.pipes)
    if (pipe.moves())
      table.row()
          .set("change", "moved")
          .set("pipe", lot.names[pipe.pipe])
          .set("was_stalk", *pipe.was + 1)
          .set("stalk", *pipe.now + 1);
  return std::move(table).finish();
}

OutputTable log_table(const Report& report) {
  const std::vector<WeldColumn> columns = weld_columns(report, true);
  Filler table(
      "record,weld,tag,stalk,fixed_pipe,fixed_end,loose_pipe,loose_end,fixed_heat,loose_heat,revision,made,"
      "predicted_mm,measured_mm,limit_mm,result,welder,date,subject,detail" +
      keys_when(WeldColumn::When::outside, columns) + ",state,fixed_length_m,loose_length_m,at_m,zone" +
      keys_when(WeldColumn::When::lettered, columns) + keys_when(WeldColumn::When::draft, columns));
  for (const WeldRow* row : report.logged_welds())
    table.row().set("record", "weld").weld(columns, report, *row);
  for (const Event& event : report.findings->history)
    table.row()
        .set("record", cell_of(event.kind_name()))
        .set("date", event.stamp.date)
        .set("subject", event.subject)
        .set("detail", event.full_detail());
  if (report.has_nominal_lengths())
    table.row().set("record", "note").set("detail", cell_of("lengths and metres are nominal"));
  for (const std::string& warning : report.findings->warnings)
    table.row().set("record", "warning").set("detail", warning);
  for (const Breach& breach : report.breaches)
    table.row().set("record", "broken-rule").set("detail", describe(breach, report.lot(), report.options()));
  return std::move(table).finish();
}

OutputTable counterbore_table(const Report& report) {
  if (!report.options().counterbore)
    throw InputError("there is no list for the machinist without --counterbore", "counterbore");
  const bool is_lettered = std::ranges::count(report.lot().is_lettered, true) > 0;
  Filler table(fmt::format("pipe,end,weld,diameter_mm,depth_mm,metal_mm2,wall_left_mm,clean_up,tag,note{}{}",
                           is_lettered ? ",end_name" : "", report.is_draft ? ",draft" : ""));
  for (const Counterbore& cut : report.counterbores) {
    table.row().end("", report.lot(), cut.end).set("weld", cut.weld + 1).set("diameter_mm", cut.diameter_mm);
    table.set("depth_mm", Fixed{cut.depth_mm, 5}).set("metal_mm2", Fixed{cut.metal_mm2, 3});
    table.set("wall_left_mm", Fixed{cut.wall_left_mm, 5}).set("clean_up", cut.clean_up);
    table.set("tag", report.welds[cut.weld].tag.text());
    table.set("note", cell_of(cut.caveat.empty() ? "scan again after machining" : cut.caveat));
    if (is_lettered) table.set("end_name", cell_of(report.lot().side_name(cut.end).substr(0, 1)));
    if (report.is_draft) table.set("draft", cell_of("DRAFT"));
  }
  return std::move(table).finish();
}

OutputTable families_table(const Lot& lot, const Families& families) {
  Filler table("pipe,end,family,min_radius_mm,max_radius_mm,any_order");
  for (End end; end.index < lot.ends(); ++end.index) {
    if (lot.is_item(end.pipe())) continue;
    const auto& [least, greatest, family] = families.ends[end.index];
    table.row().end("", lot, end).set("min_radius_mm", least).set("max_radius_mm", greatest);
    table.set("any_order", families.any_order[end.pipe()]);
    if (family > 0) table.set("family", family);
  }
  return std::move(table).finish();
}

OutputTable inspection_table(const PreparedLot& prepared, const Tolerances& tolerances) {
  check_tolerances(prepared.lot, tolerances);
  std::string columns =
      "pipe,end,diameter_mm,out_of_roundness_mm,centre_x_mm,centre_y_mm,samples,repairs,warnings";
  for (const EndFigure& figure : end_figures())
    if (figure.needs_outside && !prepared.lot.outside.empty()) columns += fmt::format(",{}", figure.key);
  Filler table(columns + (tolerances.any() ? ",out_of_tolerance" : ""));
  const auto in_one_cell = [](const auto& texts) { return fmt::format("{}", fmt::join(texts, "; ")); };
  for (End end; end.index < prepared.lot.ends(); ++end.index) {
    const EndReport& report = prepared.ends[end.index];
    if (!report.is_scanned()) continue;
    table.row().end("", prepared.lot, end);
    for (const EndFigure& figure : end_figures())
      if (figure.is_known(prepared.lot, end)) table.set(figure.key, Fixed{figure.of(prepared, end), 5});
    if (tolerances.any())
      table.set("out_of_tolerance", in_one_cell(out_of_tolerance(prepared, end, tolerances)));
    table.set("centre_x_mm", Fixed{report.centre_x_mm, 5}).set("centre_y_mm", Fixed{report.centre_y_mm, 5});
    table.set("samples", report.samples).set("repairs", in_one_cell(report.repairs));
    table.set("warnings", in_one_cell(report.warnings()));
  }
  return std::move(table).finish();
}

std::string_view csv_start(const Lot& lot) {
  return std::ranges::all_of(lot.names, is_ascii) ? "" : byte_order_mark;
}

std::string end_fields(const Lot& lot, End end) {
  return csv_field(lot.names[end.pipe()]) + ',' + end.letter() + ',';
}

void append(std::string& text, float value) {
  std::array<char, 64> digits;
  text.append(digits.data(),
              std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed).ptr);
}

std::string cell_text(const Cell& cell) {
  return std::visit(CellText{}, cell);
}

std::string csv_of(const OutputTable& table) {
  std::string text = fmt::format("{}\n", fmt::join(table.header, ","));
  for (const std::vector<Cell>& row : table.rows) {
    for (const Cell& cell : row)
      text +=
          (std::holds_alternative<std::string>(cell) ? csv_field(cell_text(cell)) : cell_text(cell)) + ',';
    text.back() = '\n';
  }
  return is_ascii(text) ? text : std::string(byte_order_mark) + text;
}

}  // namespace pipefit
