#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/sheet/figures.hpp"
#include "io/sheet/parts.hpp"
#include "report/verdicts.hpp"
#include "text/phrases.hpp"

namespace pipefit {

using enum Flow::Cell::Look;

void add_counterbores(Flow& flow, const Report& report, const std::function<bool(std::size_t)>& wanted) {
  std::vector<Flow::Row> rows;
  for (const Counterbore& cut : report.counterbores)
    if (wanted(cut.weld))
      rows.push_back({{end_text(report, cut.end),
                       cut.caveat.empty() ? rack_place(report.project.surveyed(cut.end.pipe()))
                                          : std::string(cut.caveat),
                       bold},
                      {report.welds[cut.weld].tag.text()},
                      {fmt::format("{:g}", cut.diameter_mm), "", bold},
                      {fmt::format("{:.2f}", cut.depth_mm)},
                      {fmt::format("{:.0f}", cut.metal_mm2)},
                      {fmt::format("{:.2f}", std::floor(100 * cut.wall_left_mm + 0.005) / 100)},
                      {fmt::format("{:.0f}%", 100 * cut.clean_up)},
                      {}});
  if (rows.empty()) return;
  flow.remark(
      fmt::format("Cut each about {}. {}",
                  report.project.scan_options.as_measured ? "the centre that its scan was taken from"
                                                          : "the centre of its bore's least-squares circle",
                  scan_again_advice),
      true);
  flow.table("Counterbores, in mm",
             {{"End", 0.22},
              {"Weld", 0.08},
              {"Diameter", 0.12},
              {"Depth", 0.1},
              {"Metal, mm²", 0.12},
              {"Wall left", 0.11},
              {"Clean-up", 0.11},
              {"Scanned again", 0.14}},
             rows);
}

void add_wall_figures(Flow& flow, std::span<const WeldRow> welds) {
  constexpr std::size_t side_by_side = 2;
  std::vector<Flow::Row> rows;
  for (const WeldRow& row : welds) {
    if (!row.mark || !row.mark->wall) continue;
    if (rows.empty() || rows.back().size() == 4 * side_by_side) rows.emplace_back();
    rows.back().insert(rows.back().end(), {{row.tag.text(), "", row.mark->keeps_wall ? bold : alarm},
                                           {fmt::format("{:.2f}", row.mark->wall->outside_hilo_mm)},
                                           {fmt::format("{:.2f}", row.mark->wall->midwall_offset_mm)},
                                           {fmt::format("{:.3f}", row.mark->wall->scf)}});
  }
  if (rows.empty()) return;
  rows.back().resize(4 * side_by_side);
  std::vector<Flow::Column> columns;
  for (std::size_t k = 0; k < side_by_side; ++k)
    columns.insert(columns.end(),
                   {{"Weld", 0.08}, {"Outside hi-lo", 0.14}, {"Mid-wall offset", 0.15}, {"SCF", 0.13}});
  flow.table("The whole wall at each mark, in mm", columns, rows);
  flow.remark(
      "The stress concentration factor is an estimate by DNV-RP-C203, section 2.10.1: the greatest of 1 + 3 "
      "e/t exp(−√(t/D)) round the weld, with e the mid-wall offset, t the thinner wall and D the outside "
      "diameter. No allowance is deducted.");
}

Pages machinist_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk) {
  const auto is_wanted = [&](std::size_t at) {
    return report.welds[at].stalk == only_stalk.value_or(report.welds[at].stalk);
  };
  const auto cuts = std::ranges::count_if(report.counterbores, is_wanted, &Counterbore::weld);
  if (cuts == 0) return {};
  Flow flow(page, "For the machinist",
            counted(static_cast<std::size_t>(cuts), "end") + " to counterbore before welding");
  add_counterbores(flow, report, is_wanted);
  return flow.pages();
}

}  // namespace pipefit
