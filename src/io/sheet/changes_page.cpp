// The page that takes a crew from one sheet to the next.

#include <algorithm>
#include <set>

#include "io/sheet/figures.hpp"
#include "io/sheet/parts.hpp"
#include "report/phrases.hpp"
#include "report/verdicts.hpp"

namespace pipefit {
namespace {

using enum Flow::Cell::Look;

/// A weld's ends, mark, window and limit.
using Terms = std::array<std::string, 5>;

Terms terms_of(const Report& report, const Mark& mark) {
  Terms terms{end_text(report, mark.fixed), end_text(report, mark.loose), "no mark"};
  if (mark.figures) terms[4] = fmt::format("{}", mark.figures->limit_mm);
  const std::optional<double> degrees = mark.printed_deg(report.lot().points);
  if (!degrees) return terms;
  const auto [place, lesser] = place_text(report.tape_of(mark), *degrees);
  terms[2] = fmt::format("{} ({})", place, lesser);
  if (!mark.figures) return terms;
  const auto [edges, angles] = window_text(*mark.figures, *degrees);
  terms[3] = edges + (angles.ends_with("datum") ? " via 0" : "");
  return terms;
}

/// What differs is bold, with the old under it.
Flow::Row weld_row(const Report& report, const Issued& present, const Changes::OfWeld& change) {
  const Terms was = change.was ? terms_of(report, *change.was) : Terms{};
  Flow::Row row{{change.tag.text(), "removed", bold}};
  if (!change.now) {
    for (const std::string& term : was) row.push_back({term, "", struck});
    row.emplace_back();
    return row;
  }
  const WeldRow& weld = report.welds[*change.now];
  row[0].detail = weld.made ? "made" : fmt::format("{}stalk {}", change.was ? "" : "new, ", weld.stalk);
  const Terms now = terms_of(report, present.marks[*change.now]);
  for (std::size_t at = 0; at < now.size(); ++at)
    row.push_back({now.at(at), was.at(at).empty() || was.at(at) == now.at(at) ? "" : "was " + was.at(at),
                   was.at(at) == now.at(at) ? plain : bold});
  if (weld.tie_in) row[1].main += ", TIE-IN";
  if (weld.turn()) row[2].main += ", TURN";
  if (weld.mark)
    row.push_back({fmt::format("{} {}", hilo_text(weld.decisive_mm(), weld.limit_mm), result_word(weld)),
                   weld.awaits_machining() ? "BORE first" : "", weld.fails() ? alarm : plain});
  else
    row.push_back({"AWAITS SCAN", "do not weld", alarm});
  return row;
}

Flow::Row pipe_row(const Report& report, const Changes::OfPipe& change) {
  const auto is_in = [&](const std::vector<Pipe>& pipes) {
    return std::ranges::count(pipes, change.pipe) > 0;
  };
  const SurveyedPipe& pipe = report.project.surveyed(change.pipe);
  return {{isolated(report.lot().short_name(change.pipe)), "", bold},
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
                    {isolated(report.lot().short_name(report.string().entry_at(stalk.first).pipe()))},
                    {isolated(report.lot().short_name(report.string().entry_at(last).pipe()))},
                    {fmt::format("{} pipes, {}", stalk.count, length_phrase(report, report.length_m(stalk)))},
                    {last < welds.size() && welds[last].tie_in ? "weld " + welds[last].tag.text() : ""}});
  }
  return rows;
}

void add_cuts(Flow& flow, const Report& report, const Changes& changes) {
  std::set<std::size_t> changed;
  for (const Changes::OfWeld& change : changes.welds) {
    if (!change.is_repainted()) continue;
    const std::optional<Mark>& was = change.was;
    if (change.now) changed.insert(*change.now);
    for (std::size_t side = 0; was && side < 2; ++side) {
      const End end = side == 0 ? was->fixed : was->loose;
      if (was->cut_mm.at(side) > 0 && std::ranges::none_of(report.string().welds, [&](const Weld& weld) {
            return weld.cut_of(end).radius_mm == was->cut_mm.at(side);
          }))
        flow.remark(fmt::format("Do not cut {} to Ø {:g}. If that is done, scan the end again.",
                                end_text(report, end), 2 * was->cut_mm.at(side)),
                    true);
    }
  }
  add_counterbores(flow, report, [&](std::size_t at) { return changed.contains(at); });
}

}  // namespace

Printed changes_page(const Report& report, const Changes& changes, ScreenPage only) {
  Flow flow(page_box(report), since_phrase(report, changes), changes_phrase(changes));
  if (!changes.empty())
    flow.remark(fmt::format(
        "What differs is in bold, with the old under it. Where a mark differs, paint out the old one and "
        "paint the new on the fixed end. {}, as you face that end. Every other weld stays as it is.",
        measuring_phrase(report)));
  if (changes.first_seam_moved)
    flow.remark(fmt::format("Roll the first pipe, {}, until its seam lies {}.",
                            isolated(report.lot().short_name(report.string().entry_at(0).pipe())),
                            seam_place(report.string().first_seam_deg)),
                true);
  for (const std::string& alert : {breach_verdict(report), shortness_verdict(report)})
    if (!alert.empty()) flow.remark(alert, true);
  if (const std::string failing = tags_of(report.welds, &WeldRow::fails, 30); !failing.empty())
    flow.remark(report.verdict.failing == 1 ? fmt::format("Weld {} fails.", failing)
                                            : fmt::format("Welds {} fail.", failing),
                true);

  std::vector<Flow::Row> rows;
  rows.reserve(changes.welds.size());
  const Issued present = issued_of(report);
  for (const Changes::OfWeld& change : changes.welds) rows.push_back(weld_row(report, present, change));
  flow.table("Welds",
             {{"Weld", 0.09},
              {"Fixed end", 0.165},
              {"Loose end", 0.165},
              {report.first_tape() ? "Mark, mm" : "Mark", 0.165},
              {"Window", 0.2},
              {"Limit", 0.08},
              {"Hi-lo, mm", 0.135}},
             rows);
  add_cuts(flow, report, changes);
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
  return bind_pages(report, "Changes", flow.pages(), only);
}

}  // namespace pipefit
