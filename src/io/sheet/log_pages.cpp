// The hand-over record.

#include "io/sheet/figures.hpp"
#include "io/sheet/parts.hpp"
#include "report/phrases.hpp"
#include "report/verdicts.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

using enum Flow::Cell::Look;

Flow::Row weld_row(const Report& report, const WeldRow& row) {
  const auto end_cell = [&](End end) {
    const std::string& heat = report.project.surveyed(end.pipe()).heat;
    if (report.lot().is_item(end.pipe())) return Flow::Cell{end_text(report, end), "end item"};
    return Flow::Cell{end_text(report, end), fmt::format("{:.2f} m{}", report.lot().lengths_m[end.pipe()],
                                                         heat.empty() ? "" : ", heat " + isolated(heat))};
  };

  const Flow::Cell result = row.fails()
                                ? Flow::Cell{"FAIL", std::string(row.state()), alarm}
                                : Flow::Cell{row.made && row.passes() ? "pass" : std::string(row.state()),
                                             row.made && row.passes() ? std::string(row.state()) : ""};
  return {
      {row.tag.text(),
       row.set_aside ? "set aside"
       : row.tie_in  ? "tie-in"
                     : fmt::format("stalk {}", row.stalk),
       bold},
      {row.set_aside ? "" : fmt::format("{:.1f}", row.at_m),
       row.zone ? isolated(report.options().zones[*row.zone].title()) : ""},
      end_cell(row.fixed),
      end_cell(row.loose),
      {row.revision != nullptr ? isolated(row.revision->name) : "none"},
      {row.mark ? hilo_text(row.mark->hilo_mm, row.limit_mm) : "void", fmt::format("limit {}", row.limit_mm)},
      {row.measured_mm ? hilo_text(*row.measured_mm, row.limit_mm) : "",
       row.measured_mm ? counted(row.readings.size(), "reading") : "", bold},
      result,
      {isolated(row.welders()), row.date()}};
}

Flow::Row event_row(const Event& event) {
  return {{event.stamp.date.empty() ? "undated" : event.stamp.date},
          {std::string(event.kind_name()), "", bold},
          {isolated(event.subject)},
          {event.detail, event.checksum_text()}};
}

}  // namespace

Printed log_pages(const Report& report, ScreenPage only) {
  const std::vector<WeldRow>& welds = report.welds;
  Flow flow(
      page_box(report), "Weld log",
      fmt::format(
          "{} of {} made, {} gauged, {} failing  ·  {}  ·  {}", report.verdict.made,
          counted(welds.size(), "weld"),
          std::ranges::count_if(welds, [](const WeldRow& row) { return row.measured_mm.has_value(); }),
          report.verdict.failing, counted(report.pipes(), "pipe"), length_phrase(report, report.length_m())));
  for (const std::string& warning : report.findings->warnings) flow.remark(warning, true);
  for (const std::string& alert : {breach_verdict(report), shortness_verdict(report)})
    if (!alert.empty()) flow.remark(alert, true);

  if (report.has_nominal_lengths())
    flow.remark("Lengths are nominal where no tally gives them, and so are the metres along the string.");
  std::vector<Flow::Row> rows;
  rows.reserve(welds.size());
  for (const WeldRow* row : report.logged_welds()) rows.push_back(weld_row(report, *row));
  flow.table("Welds, with hi-lo in mm",
             {{"Weld", 0.07},
              {"At m, zone", 0.1},
              {"Fixed end", 0.17},
              {"Loose end", 0.17},
              {"Revision", 0.08},
              {"Predicted", 0.09},
              {"Measured", 0.09},
              {"Result", 0.115},
              {"Welder, date", 0.115}},
             rows);
  add_wall_figures(flow, welds);
  add_counterbores(flow, report, [](std::size_t) { return true; });
  rows.clear();
  for (const Event& event : report.findings->history) rows.push_back(event_row(event));
  flow.table("History", {{"Date", 0.12}, {"Event", 0.11}, {"Of", 0.2}, {"Detail", 0.57}}, rows);
  return bind_pages(report, "Weld log", flow.pages(), only);
}

}  // namespace pipefit
