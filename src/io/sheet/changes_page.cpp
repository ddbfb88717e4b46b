// The page that takes a crew from one sheet to the next.

#include <algorithm>
#include <numbers>

#include "io/sheet/binding.hpp"
#include "io/sheet/flow.hpp"
#include "io/sheet/sheet.hpp"
#include "io/sheet/sheet_summary.hpp"
#include "io/sheet/sheet_wall.hpp"
#include "io/sheet/sheet_welds.hpp"
#include "project/plan_phrases.hpp"

namespace pipefit {
namespace {

using enum Flow::Cell::Look;

/// What to paint out, and what to paint.
Flow::Row weld_row(const Project& project, const Tag& tag, const std::optional<Mark>& was,
                   const WeldFigures* now) {
  const Lot& lot = project.lot();
  Flow::Row row(7);
  row[0] = {tag.text(),
            now == nullptr ? "removed"
            : now->made    ? "made"
                           : fmt::format("stalk {}", now->stalk),
            bold};
  row[1].main = was ? "" : "new weld";
  if (was) {
    const double degrees = mark_deg(was->step, lot.points);
    row[1] = {lot.label(was->fixed), "to " + lot.label(was->loose)};
    row[2] = was->was_missing
                 ? Flow::Cell{"none"}
                 : Flow::Cell{fmt::format("{:.0f}", std::numbers::pi * tape_diameter(project, was->fixed) *
                                                        degrees / 360),
                              fmt::format("{:.1f}°", degrees), struck};
  }
  if (now == nullptr) return row;
  row[3] = {lot.label(now->weld.fixed), now->tie_in ? fmt::format("TIE-IN to stalk {}", now->stalk + 1) : "",
            bold};
  row[4] = {lot.label(now->weld.loose), now->turn ? "TURN end for end" : "", bold};
  if (now->weld.awaiting_scan) {
    row[5] = {"no mark", "do not weld", bold};
    row[6] = {"AWAITS SCAN", "", alarm};
    return row;
  }
  row[5] = {fmt::format("{:.0f}", now->tape_mm(now->mark_deg)), fmt::format("{:.1f}°", now->mark_deg), bold};
  row[6] = {fmt::format("{} {}", hilo_text(now->weld.judged_mm(), now->limit_mm),
                        !now->passes      ? "FAIL"
                        : now->is_tight() ? "TIGHT"
                                          : "pass"),
            "window " + window_text(*now).first,
            !now->passes      ? alarm
            : now->is_tight() ? bold
                              : plain};
  return row;
}

Flow::Row pipe_row(const Project& project, const Changes::OfPipe& change) {
  const Plan& plan = *project.plan;
  const auto is_in = [&](const std::vector<Pipe>& pipes) {
    return std::ranges::count(pipes, change.pipe) > 0;
  };
  const SurveyedPipe& pipe = project.surveyed(change.pipe);
  return {{pipe.name, "", bold},
          {change.was ? fmt::format("stalk {}", *change.was + 1) : "not in the string"},
          {change.now             ? fmt::format("stalk {}", *change.now + 1)
           : is_in(plan.rejected) ? "REJECTED"
           : is_in(plan.held)     ? "ON HOLD"
                                  : "spare",
           "", bold},
          {rack_place(pipe)}};
}

std::vector<Flow::Row> stalk_rows(const Project& project, std::span<const WeldFigures> welds) {
  const Plan& plan = *project.plan;
  std::vector<Flow::Row> rows;
  for (const Stalk& stalk : plan.stalks) {
    const std::size_t last = stalk.first + stalk.count - 1;
    rows.push_back({{std::to_string(rows.size() + 1), "", bold},
                    {project.lot().names[plan.entry_at(stalk.first).pipe()]},
                    {project.lot().names[plan.entry_at(last).pipe()]},
                    {fmt::format("{} pipes, {:.1f} m", stalk.count, stalk.length_m)},
                    {last < welds.size() && welds[last].tie_in ? "weld " + welds[last].tag : ""}});
  }
  return rows;
}

void add_walls(Flow& flow, const Project& project, std::span<const WeldFigures> welds,
               const Changes& changes) {
  std::vector<WeldFigures> changed;
  for (const auto& [tag, was, now] : changes.welds) {
    if (now) changed.push_back(welds[*now]);
    for (std::size_t side = 0; was && side < 2; ++side) {
      const End end = side == 0 ? was->fixed : was->loose;
      if (was->cut_mm.at(side) > 0 && std::ranges::none_of(welds, [&](const WeldFigures& row) {
            return row.weld.cut_of(end).radius_mm == was->cut_mm.at(side);
          }))
        flow.remark(fmt::format("Do not cut {} to Ø {:g}. If that is done, scan the end again.",
                                project.lot().label(end), 2 * was->cut_mm.at(side)),
                    true);
    }
  }
  add_counterbores(flow, project, [&](std::size_t at) {
    return std::ranges::count(changed, at + 1, &WeldFigures::number) > 0;
  });
  add_wall_figures(flow, changed);
}

}  // namespace

Printed changes_page(const Project& project, const Changes& changes) {
  const Plan& plan = *project.plan;
  const std::vector<WeldFigures> welds = weld_figures(project);
  Flow flow(page_box(project),
            changes.since != nullptr ? "Changes since revision " + changes.since->name : "Changes so far",
            changes_phrase(changes));
  if (!changes.empty())
    flow.remark(
        fmt::format("Paint out each old mark, and paint the new one on the fixed end: tape {}, "
                    "counter-clockwise from the datum as you face that end. Every other weld stays as it is.",
                    tape_seat(project.sheet_options)));
  if (changes.first_seam_moved)
    flow.remark(fmt::format("Roll the first pipe, {}, until its seam lies {}.",
                            project.lot().names[plan.entry_at(0).pipe()], seam_place(plan.first_seam_deg)),
                true);
  if (const std::string shortness = shortness_verdict(plan); !shortness.empty()) flow.remark(shortness, true);
  if (const std::string failing = failing_tags(welds); !failing.empty())
    flow.remark(fmt::format("Failing welds: {}.", failing), true);

  std::vector<Flow::Row> rows;
  rows.reserve(changes.welds.size());
  for (const auto& [tag, was, now] : changes.welds)
    rows.push_back(weld_row(project, tag, was, now ? &welds[*now] : nullptr));
  for (const std::vector<std::uint32_t>* same : {&changes.suspended, &changes.resumed})
    for (const std::uint32_t at : *same) {
      const Weld& weld = plan.welds[at];
      rows.push_back(weld_row(project, plan.tag_at(at),
                              Mark{weld.tag, weld.fixed, weld.loose, weld.fit.step, !weld.awaiting_scan},
                              &welds[at]));
    }
  flow.table("Welds",
             {{"Weld", 0.09},
              {"Was", 0.19},
              {"Old mark", 0.1},
              {"Fixed end now", 0.18},
              {"Loose end now", 0.18},
              {"New mark", 0.1},
              {"Hi-lo mm", 0.16}},
             rows);
  add_walls(flow, project, welds, changes);
  rows.clear();
  for (const Changes::OfPipe& change : changes.pipes) rows.push_back(pipe_row(project, change));
  flow.table("Pipes that move", {{"Pipe", 0.28}, {"Was", 0.24}, {"Now", 0.24}, {"Rack / slot", 0.24}}, rows);
  if (plan.stalks.size() > 1 && (!changes.pipes.empty() || !changes.welds.empty()))
    flow.table("The stalks now",
               {{"Stalk", 0.09},
                {"First pipe", 0.25},
                {"Last pipe", 0.25},
                {"Length", 0.24},
                {"Tie-in to the next", 0.17}},
               stalk_rows(project, welds));
  return bind_pages(project, "Changes", flow.pages());
}

}  // namespace pipefit
