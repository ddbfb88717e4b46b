#include "io/export/tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "io/export/csv_fields.hpp"
#include "io/table/cells.hpp"
#include "project/as_built.hpp"
#include "project/diagnosis.hpp"
#include "project/machining.hpp"
#include "project/weld_figures.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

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
  Filler& text(std::string_view column, std::string_view value) { return set(column, {std::string(value)}); }
  Filler& flag(std::string_view column, bool value) {
    return set(column, {value ? "true" : "false", TableCell::Kind::flag});
  }
  Filler& number(std::string_view column, double value) {
    return set(column, {fmt::format("{:.7g}", value), TableCell::Kind::number});
  }
  Filler& number(std::string_view column, double value, int decimals) {
    return set(column,
               {fmt::format("{:.{}f}", std::abs(value) < 0.5 * std::pow(10, -decimals) ? 0 : value, decimals),
                TableCell::Kind::number});
  }
  Filler& exact(std::string_view column, std::optional<float> value) {
    TableCell cell{"", TableCell::Kind::number};
    if (value) append(cell.text, *value);
    return set(column, cell);
  }
  /// Columns such as fixed_pipe and fixed_end.
  Filler& ends(const std::string& prefix, const Lot& lot, End fixed, End loose) {
    for (const auto& [role, end] : {std::pair{"fixed", fixed}, {"loose", loose}})
      text(prefix + role + "_pipe", lot.names[end.pipe()])
          .text(prefix + role + "_end", std::string(1, end.letter()));
    return *this;
  }

  Filler& end(const Lot& lot, End end) {
    return text("pipe", lot.names[end.pipe()]).text("end", std::string(1, end.letter()));
  }
  /// The table needs wall_columns().
  Filler& wall(const std::optional<WallFigures>& figures) {
    if (!figures) return *this;
    return exact("outside_hilo_mm", figures->outside_hilo_mm)
        .number("midwall_offset_mm", figures->midwall_offset_mm)
        .number("scf", figures->scf);
  }

  OutputTable finish() && { return std::move(table_); }

 private:
  Filler& set(std::string_view column, TableCell cell) {
    table_.rows.back().at(static_cast<std::size_t>(std::ranges::find(table_.header, column) -
                                                   table_.header.begin())) = std::move(cell);
    return *this;
  }

  OutputTable table_;
};

std::string wall_columns(const Project& project) {
  return project.lot().outside.empty() ? "" : ",outside_hilo_mm,midwall_offset_mm,scf";
}

std::string revision_name(const Project& project, const Weld& weld) {
  const Revision* revision = revision_of(project, weld);
  return revision != nullptr ? revision->name : "";
}

void add_mark(Filler& table, const std::string& prefix, const Project& project, const Mark& mark) {
  table.ends(prefix, project.lot(), mark.fixed, mark.loose);
  if (mark.was_missing) return;
  const double degrees = mark_deg(mark.step, project.lot().points);
  table.number(prefix + "mark_deg", degrees)
      .number(prefix + "tape_mm", std::numbers::pi * tape_diameter(project, mark.fixed) * degrees / 360, 1);
}

}  // namespace

OutputTable plan_table(const Project& project, std::optional<std::uint32_t> only_stalk) {
  const PlanOptions& options = project.plan->options;
  Filler table(fmt::format(
      "weld,{},passes,turn_loose,tape_mm,tape_on,tape_diameter_mm,window_below_deg,"
      "window_above_deg,window_below_mm,window_above_mm,worst_at_deg,worst_at_mm,stalk,tie_in,"
      "made,changed,by_hand,judged_mm,limit_mm,zone,tag,revision,awaiting_scan,tight,measured_mm{}{}{}",
      matrix_columns, options.has_seam_rule() ? ",seam_gap_deg" : "", options.seam_within ? ",seam_deg" : "",
      wall_columns(project)));
  for (const WeldFigures& row : weld_figures(project)) {
    if (row.stalk != only_stalk.value_or(row.stalk)) continue;
    const Weld& weld = row.weld;
    table.row()
        .number("weld", row.number)
        .ends("", project.lot(), weld.fixed, weld.loose)
        .exact("hilo_mm", weld.fit.hilo);
    table.number("rotation_deg", row.rotation_deg)
        .number("mark_deg", row.mark_deg)
        .flag("passes", row.passes);
    table.flag("turn_loose", row.turn).number("tape_mm", row.tape_mm(row.mark_deg), 1);
    table.text("tape_on", project.sheet_options.tape_diameter_mm ? "outside" : "bore");
    table.number("tape_diameter_mm", row.tape_diameter_mm, 2);
    if (const auto& window = row.window) {
      table.number("window_below_deg", window->below_deg).number("window_above_deg", window->above_deg);
      table.number("window_below_mm", row.tape_mm(window->below_deg), 1);
      table.number("window_above_mm", row.tape_mm(window->above_deg), 1);
    }
    table.number("worst_at_deg", row.worst_at_deg).number("worst_at_mm", row.tape_mm(row.worst_at_deg), 1);
    table.number("stalk", row.stalk).flag("tie_in", row.tie_in).flag("made", row.made);
    table.flag("changed", weld.changed).flag("by_hand", weld.by_hand).exact("judged_mm", weld.judged_mm());
    table.exact("limit_mm", row.limit_mm).text("zone", row.zone).text("tag", row.tag);
    table.text("revision", revision_name(project, weld)).flag("awaiting_scan", weld.awaiting_scan);
    table.flag("tight", row.is_tight()).exact("measured_mm", row.measured_mm).wall(row.wall);
    for (const auto& [column, angle] :
         {std::pair{"seam_gap_deg", row.seam_gap_deg}, {"seam_deg", row.seam_deg}})
      if (angle) table.number(column, std::round(*angle * 1e4) / 1e4 + 0.0);
  }
  return std::move(table).finish();
}

OutputTable changes_table(const Project& project, const Changes& changes) {
  Filler table(
      "change,tag,weld,was_fixed_pipe,was_fixed_end,was_loose_pipe,was_loose_end,was_mark_deg,was_tape_mm,"
      "fixed_pipe,fixed_end,loose_pipe,loose_end,mark_deg,tape_mm,hilo_mm,passes,pipe,was_stalk,stalk" +
      wall_columns(project));
  const std::vector<WeldFigures> welds = weld_figures(project);
  const Issued now = project.plan->as_issued();
  const auto add_weld = [&](std::string_view what, const Tag& tag, const std::optional<Mark>& was,
                            std::optional<std::uint32_t> at) {
    table.row().text("change", what).text("tag", tag.text());
    if (was) add_mark(table, "was_", project, *was);
    if (!at) return;
    add_mark(table, "", project, now.marks[*at]);
    table.number("weld", *at + 1).flag("passes", welds[*at].passes).number("stalk", welds[*at].stalk);
    if (!welds[*at].weld.awaiting_scan)
      table.exact("hilo_mm", welds[*at].weld.fit.hilo).wall(welds[*at].wall);
  };
  for (const auto& [tag, was, at] : changes.welds)
    add_weld(!was ? "new" : !at ? "removed" : "changed", tag, was, at);
  for (const auto& [what, same] :
       {std::pair{"withdrawn", &changes.suspended}, {"released", &changes.resumed}})
    for (const std::uint32_t at : *same) {
      Mark was = now.marks[at];
      was.was_missing = !was.was_missing;
      add_weld(what, was.tag, was, at);
    }
  for (const Changes::OfPipe& pipe : changes.pipes)
    if (pipe.moves())
      table.row()
          .text("change", "moved")
          .text("pipe", project.lot().names[pipe.pipe])
          .number("was_stalk", *pipe.was + 1)
          .number("stalk", *pipe.now + 1);
  return std::move(table).finish();
}

OutputTable log_table(const Project& project) {
  Filler table(
      "record,weld,tag,stalk,fixed_pipe,fixed_end,loose_pipe,loose_end,fixed_heat,loose_heat,revision,made,"
      "predicted_mm,measured_mm,limit_mm,result,welder,date,subject,detail" +
      wall_columns(project));
  const std::vector<Gauged> gauged = gauged_welds(project);
  for (const WeldFigures& row : weld_figures(project)) {
    const Weld& weld = row.weld;
    table.row()
        .text("record", "weld")
        .number("weld", row.number)
        .text("tag", row.tag)
        .number("stalk", row.stalk);
    table.ends("", project.lot(), weld.fixed, weld.loose).text("revision", revision_name(project, weld));
    table.text("fixed_heat", project.surveyed(weld.fixed.pipe()).heat);
    table.text("loose_heat", project.surveyed(weld.loose.pipe()).heat).flag("made", row.made);
    if (!weld.awaiting_scan) table.exact("predicted_mm", weld.fit.hilo).wall(row.wall);
    table.exact("measured_mm", row.measured_mm).exact("limit_mm", row.limit_mm).text("result", row.state());
    table.text("welder", gauged[row.number - 1].welders).text("date", gauged[row.number - 1].date);
  }
  for (const Event& event : project.history())
    table.row()
        .text("record", event.kind_name())
        .text("date", event.stamp.date)
        .text("subject", event.subject)
        .text("detail", event.detail);
  for (const std::string& warning : reading_warnings(project))
    table.row().text("record", "warning").text("detail", warning);
  return std::move(table).finish();
}

OutputTable counterbore_table(const Project& project) {
  if (!project.plan->options.counterbore)
    throw InputError("there is no list for the machinist without --counterbore", "counterbore");
  Filler table("pipe,end,weld,diameter_mm,depth_mm,metal_mm2,wall_left_mm,clean_up,tag,note");
  for (const Counterbore& cut : counterbores_of(project)) {
    table.row()
        .end(project.lot(), cut.end)
        .number("weld", cut.weld + 1)
        .number("diameter_mm", cut.diameter_mm);
    table.number("depth_mm", cut.depth_mm, 5).number("metal_mm2", cut.metal_mm2, 3);
    table.number("wall_left_mm", cut.wall_left_mm, 5).number("clean_up", cut.clean_up);
    table.text("tag", project.plan->tag_at(cut.weld).text())
        .text("note", cut.caveat.empty() ? "scan again after machining" : cut.caveat);
  }
  return std::move(table).finish();
}

OutputTable families_table(const Lot& lot, const Families& families) {
  Filler table("pipe,end,family,min_radius_mm,max_radius_mm,any_order");
  for (End end; end.index < lot.ends(); ++end.index) {
    const auto& [least, greatest, family] = families.ends[end.index];
    table.row()
        .end(lot, end)
        .exact("min_radius_mm", least)
        .exact("max_radius_mm", greatest)
        .flag("any_order", families.any_order[end.pipe()]);
    if (family > 0) table.number("family", family);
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
  for (End end; end.index < prepared.lot.ends(); ++end.index) {
    const EndReport& report = prepared.ends[end.index];
    table.row().end(prepared.lot, end);
    for (const EndFigure& figure : end_figures())
      if (figure.is_known(prepared.lot, end)) table.number(figure.key, figure.of(prepared, end), 5);
    if (tolerances.any())
      table.text("out_of_tolerance",
                 fmt::format("{}", fmt::join(out_of_tolerance(prepared, end, tolerances), "; ")));
    table.number("centre_x_mm", report.centre_x_mm, 5).number("centre_y_mm", report.centre_y_mm, 5);
    table.number("samples", report.samples)
        .text("repairs", fmt::format("{}", fmt::join(report.repairs, "; ")));
    table.text("warnings", fmt::format("{}", fmt::join(report.warnings(), "; ")));
  }
  return std::move(table).finish();
}

std::string csv_of(const OutputTable& table) {
  std::string text = fmt::format("{}\n", fmt::join(table.header, ","));
  for (const std::vector<TableCell>& row : table.rows) {
    for (const TableCell& cell : row)
      text += (cell.kind == TableCell::Kind::text ? csv_field(cell.text) : cell.text) + ',';
    text.back() = '\n';
  }
  return is_ascii(text) ? text : std::string(byte_order_mark) + text;
}

}  // namespace pipefit
