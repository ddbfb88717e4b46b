// The page that takes a crew from one sheet to the next.

#include <algorithm>

#include "io/sheet/parts.hpp"
#include "report/phrases.hpp"

namespace pipefit {
namespace {

using enum Flow::Cell::Look;

/// What to paint out, and what to paint.
Flow::Row weld_row(const Report& report, const Tag& tag, const std::optional<Mark>& was, const WeldRow* now) {
  const Lot& lot = report.lot();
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
    row[2] = was->was_missing ? Flow::Cell{"none"}
                              : Flow::Cell{fmt::format("{:.0f}", report.tape_mm(*was)),
                                           fmt::format("{:.1f}°", degrees), struck};
  }
  if (now == nullptr) return row;
  row[3] = {lot.label(now->fixed), now->tie_in ? fmt::format("TIE-IN to stalk {}", now->stalk + 1) : "",
            bold};
  row[4] = {lot.label(now->loose), now->turn() ? "TURN end for end" : "", bold};
  if (!now->mark) {
    row[5] = {"no mark", "do not weld", bold};
    row[6] = {"AWAITS SCAN", "", alarm};
    return row;
  }
  const double degrees = now->mark->mark_deg;
  row[5] = {fmt::format("{:.0f}", now->tape_mm(degrees)), fmt::format("{:.1f}°", degrees), bold};
  const auto [result, look] = now->fails()      ? std::pair("FAIL", alarm)
                              : now->is_tight() ? std::pair("TIGHT", bold)
                                                : std::pair("pass", plain);
  row[6] = {fmt::format("{} {}", hilo_text(now->decisive_mm(), now->limit_mm), result),
            "window " + window_text(*now).first, look};
  return row;
}

Flow::Row pipe_row(const Report& report, const Changes::OfPipe& change) {
  const auto is_in = [&](const std::vector<Pipe>& pipes) {
    return std::ranges::count(pipes, change.pipe) > 0;
  };
  const SurveyedPipe& pipe = report.project.surveyed(change.pipe);
  return {{pipe.name, "", bold},
          {change.was ? fmt::format("stalk {}", *change.was + 1) : "not in the string"},
          {change.now               ? fmt::format("stalk {}", *change.now + 1)
           : is_in(report.rejected) ? "REJECTED"
           : is_in(report.held)     ? "ON HOLD"
                                    : "spare",
           "", bold},
          {rack_place(pipe)}};
}

std::vector<Flow::Row> stalk_rows(const Report& report) {
  const std::vector<WeldRow>& welds = report.welds;
  std::vector<Flow::Row> rows;
  for (const Stalk& stalk : report.string().stalks) {
    const std::size_t last = stalk.first + stalk.count - 1;
    rows.push_back({{std::to_string(rows.size() + 1), "", bold},
                    {report.lot().names[report.string().entry_at(stalk.first).pipe()]},
                    {report.lot().names[report.string().entry_at(last).pipe()]},
                    {fmt::format("{} pipes, {:.1f} m", stalk.count, report.length_m(stalk))},
                    {last < welds.size() && welds[last].tie_in ? "weld " + welds[last].tag.text() : ""}});
  }
  return rows;
}

void add_walls(Flow& flow, const Report& report, const Changes& changes) {
  std::vector<WeldRow> changed;
  for (const Changes::OfWeld& change : changes.welds) {
    if (!change.is_repainted()) continue;
    const std::optional<Mark>& was = change.was;
    if (change.now) changed.push_back(report.welds[*change.now]);
    for (std::size_t side = 0; was && side < 2; ++side) {
      const End end = side == 0 ? was->fixed : was->loose;
      if (was->cut_mm.at(side) > 0 && std::ranges::none_of(report.string().welds, [&](const Weld& weld) {
            return weld.cut_of(end).radius_mm == was->cut_mm.at(side);
          }))
        flow.remark(fmt::format("Do not cut {} to Ø {:g}. If that is done, scan the end again.",
                                report.lot().label(end), 2 * was->cut_mm.at(side)),
                    true);
    }
  }
  add_counterbores(flow, report,
                   [&](std::size_t at) { return std::ranges::count(changed, at + 1, &WeldRow::number) > 0; });
  add_wall_figures(flow, changed);
}

}  // namespace

Printed changes_page(const Report& report, const Changes& changes) {
  Flow flow(page_box(report),
            changes.since != nullptr ? "Changes since revision " + changes.since->name : "Changes so far",
            changes_phrase(changes));
  if (!changes.empty())
    flow.remark(
        fmt::format("Paint out each old mark, and paint the new one on the fixed end: tape {}, "
                    "counter-clockwise from the datum as you face that end. Every other weld stays as it is.",
                    tape_seat(report.project.sheet_options)));
  if (changes.first_seam_moved)
    flow.remark(fmt::format("Roll the first pipe, {}, until its seam lies {}.",
                            report.lot().names[report.string().entry_at(0).pipe()],
                            seam_place(report.string().first_seam_deg)),
                true);
  for (const std::string& alert : {breach_verdict(report), shortness_verdict(report)})
    if (!alert.empty()) flow.remark(alert, true);
  if (const std::string failing = tags_of(report.welds, &WeldRow::fails, 30); !failing.empty())
    flow.remark(fmt::format("Failing welds: {}.", failing), true);

  std::vector<Flow::Row> rows;
  rows.reserve(changes.welds.size());
  for (const auto& [kind, tag, was, now] : changes.welds)
    rows.push_back(weld_row(report, tag, was, now ? &report.welds[*now] : nullptr));
  flow.table("Welds",
             {{"Weld", 0.09},
              {"Was", 0.19},
              {"Old mark", 0.1},
              {"Fixed end now", 0.18},
              {"Loose end now", 0.18},
              {"New mark", 0.1},
              {"Hi-lo mm", 0.16}},
             rows);
  add_walls(flow, report, changes);
  rows.clear();
  for (const Changes::OfPipe& change : changes.pipes) rows.push_back(pipe_row(report, change));
  flow.table("Pipes that move", {{"Pipe", 0.28}, {"Was", 0.24}, {"Now", 0.24}, {"Rack / slot", 0.24}}, rows);
  if (report.string().stalks.size() > 1 && (!changes.pipes.empty() || !changes.welds.empty()))
    flow.table("The stalks now",
               {{"Stalk", 0.09},
                {"First pipe", 0.25},
                {"Last pipe", 0.25},
                {"Length", 0.24},
                {"Tie-in to the next", 0.17}},
               stalk_rows(report));
  return bind_pages(report, "Changes", flow.pages());
}

}  // namespace pipefit
