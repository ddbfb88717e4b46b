// The hand-over record.

#include "io/sheet/parts.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

using enum Flow::Cell::Look;

Flow::Row weld_row(const Report& report, const WeldRow& row) {
  const auto end_cell = [&](End end) {
    const std::string& heat = report.project.surveyed(end.pipe()).heat;
    return Flow::Cell{report.lot().label(end), heat.empty() ? "" : "heat " + heat};
  };
  const std::string tag = row.tag.text();
  const Flow::Cell result = row.fails() ? Flow::Cell{"FAIL", std::string(row.state()), alarm}
                                        : Flow::Cell{row.measured_mm ? "pass" : std::string(row.state())};
  return {
      {tag, tag == std::to_string(row.number) ? "" : fmt::format("no. {}", row.number), bold},
      {std::to_string(row.stalk), row.tie_in ? "tie-in" : ""},
      end_cell(row.fixed),
      end_cell(row.loose),
      {row.revision != nullptr ? row.revision->name : "none"},
      {row.mark ? hilo_text(row.mark->hilo_mm, row.limit_mm) : "void", fmt::format("limit {}", row.limit_mm)},
      {row.measured_mm ? hilo_text(*row.measured_mm, row.limit_mm) : "",
       row.measured_mm ? counted(row.readings.size(), "reading") : "", bold},
      result,
      {row.welders(), row.date()}};
}

Flow::Row event_row(const Event& event) {
  return {{event.stamp.date.empty() ? "undated" : event.stamp.date},
          {std::string(event.kind_name()), "", bold},
          {event.subject},
          {event.detail, event.checksum_text()}};
}

}  // namespace

Printed log_pages(const Report& report) {
  const std::vector<WeldRow>& welds = report.welds;
  Flow flow(page_box(report), "Weld log",
            fmt::format(
                "{} of {} made, {} gauged, {} failing  ·  {}  ·  {:.1f} m", report.verdict.made,
                counted(welds.size(), "weld"),
                std::ranges::count_if(welds, [](const WeldRow& row) { return row.measured_mm.has_value(); }),
                report.verdict.failing, counted(report.string().size(), "pipe"), report.length_m()));
  for (const std::string& warning : report.findings->warnings) flow.remark(warning, true);
  for (const std::string& alert : {breach_verdict(report), shortness_verdict(report)})
    if (!alert.empty()) flow.remark(alert, true);

  std::vector<Flow::Row> rows;
  rows.reserve(welds.size());
  for (const WeldRow& row : welds) rows.push_back(weld_row(report, row));
  flow.table("Welds, with hi-lo in mm",
             {{"Weld", 0.07},
              {"Stalk", 0.06},
              {"Fixed end", 0.16},
              {"Loose end", 0.16},
              {"Revision", 0.09},
              {"Predicted", 0.095},
              {"Measured", 0.095},
              {"Result", 0.12},
              {"Welder, date", 0.15}},
             rows);
  add_wall_figures(flow, welds);
  add_counterbores(flow, report, [](std::size_t) { return true; });
  rows.clear();
  for (const Event& event : report.findings->history) rows.push_back(event_row(event));
  flow.table("History", {{"Date", 0.12}, {"Event", 0.11}, {"Of", 0.2}, {"Detail", 0.57}}, rows);
  return bind_pages(report, "Weld log", flow.pages());
}

}  // namespace pipefit
