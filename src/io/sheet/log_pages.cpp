// The hand-over record.

#include "io/sheet/binding.hpp"
#include "io/sheet/flow.hpp"
#include "io/sheet/sheet.hpp"
#include "io/sheet/sheet_wall.hpp"
#include "io/sheet/sheet_welds.hpp"
#include "project/as_built.hpp"
#include "project/diagnosis.hpp"
#include "project/plan_phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

using enum Flow::Cell::Look;

Flow::Row weld_row(const Project& project, const WeldFigures& row, const Gauged& gauged) {
  const auto end_cell = [&](End end) {
    const std::string& heat = project.surveyed(end.pipe()).heat;
    return Flow::Cell{project.lot().label(end), heat.empty() ? "" : "heat " + heat};
  };
  const Revision* revision = revision_of(project, row.weld);
  const std::string_view state = row.state();
  return {{row.tag, row.tag == std::to_string(row.number) ? "" : fmt::format("no. {}", row.number), bold},
          {std::to_string(row.stalk), row.tie_in ? "tie-in" : ""},
          end_cell(row.weld.fixed),
          end_cell(row.weld.loose),
          {revision != nullptr ? revision->name : "none"},
          {row.weld.awaiting_scan ? "void" : hilo_text(row.weld.fit.hilo, row.limit_mm),
           fmt::format("limit {}", row.limit_mm)},
          {row.measured_mm ? hilo_text(*row.measured_mm, row.limit_mm) : "",
           row.measured_mm ? counted(gauged.readings.size(), "reading") : "", bold},
          {std::string(state), "", row.measures_over() ? alarm : plain},
          {gauged.welders, gauged.date}};
}

Flow::Row event_row(const Event& event) {
  const std::size_t checksum = std::min(event.detail.rfind("SHA-256 "), event.detail.size());
  return {{event.stamp.date.empty() ? "undated" : event.stamp.date},
          {std::string(event.kind_name()), "", bold},
          {event.subject},
          {event.detail.substr(0, checksum), event.detail.substr(checksum)}};
}

}  // namespace

Printed log_pages(const Project& project) {
  const Plan& plan = *project.plan;
  const std::vector<WeldFigures> welds = weld_figures(project);
  const std::vector<Gauged> gauged = gauged_welds(project);
  Flow flow(page_box(project), "Weld log",
            fmt::format("{} of {} made, {} gauged, {} over the limit  ·  {}  ·  {:.1f} m", plan.made_count(),
                        counted(welds.size(), "weld"),
                        std::ranges::count_if(
                            welds, [](const WeldFigures& row) { return row.measured_mm.has_value(); }),
                        std::ranges::count_if(welds, &WeldFigures::measures_over),
                        counted(plan.string().size(), "pipe"), plan.length_m()));
  for (const std::string& warning : reading_warnings(project)) flow.remark(warning, true);
  if (const std::string shortness = shortness_verdict(plan); !shortness.empty()) flow.remark(shortness, true);

  std::vector<Flow::Row> rows;
  rows.reserve(welds.size());
  for (const WeldFigures& row : welds) rows.push_back(weld_row(project, row, gauged[row.number - 1]));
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
  add_counterbores(flow, project, [](std::size_t) { return true; });
  rows.clear();
  for (const Event& event : project.history()) rows.push_back(event_row(event));
  flow.table("History", {{"Date", 0.12}, {"Event", 0.11}, {"Of", 0.2}, {"Detail", 0.57}}, rows);
  return bind_pages(project, "Weld log", flow.pages());
}

}  // namespace pipefit
