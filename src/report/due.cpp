#include "report/due.hpp"

#include <algorithm>

#include "report/phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {

std::vector<Due> what_is_due(const Report& report) {
  constexpr std::size_t most = 12;
  const Lot& lot = report.lot();
  std::vector<Due> due;
  const auto add = [&](std::string_view what, std::string_view advice, const std::string& list) {
    if (!list.empty()) due.push_back({what, fmt::format("{}: {}", advice, list)});
  };
  const auto welds = [&](const auto& holds) { return tags_of(report.welds, holds, most); };
  add("cut-out", "Cut out the failed welds, or withdraw their readings if those are wrong",
      welds([](const WeldRow& row) { return row.made && row.fails(); }));
  add("mend", "Mend the failing welds", welds([](const WeldRow& row) { return !row.made && row.fails(); }));
  if (!report.breaches.empty()) {
    const Breach& breach = report.breaches.front();
    const auto weld = std::ranges::find(report.welds, breach.place, &WeldRow::number);
    const bool is_welded =
        breach.rule >= Breach::Rule::seam_apart && weld != report.welds.end() && weld->made;
    add("rules",
        is_welded        ? "Cut out the weld, or change the rule"
        : breach.is_fact ? "Change the rule"
                         : "Mend the string, or change the rule",
        describe(breach, lot, report.options()));
  }
  if (report.lacking_m() > 0)
    add("fill", "Bring in more pipes, and mend",
        (report.options().keep ? counted(*report.options().keep - report.pipes(), "pipe")
                               : fmt::format("{:.2f} m", report.lacking_m())) +
            " short");
  if (report.verdict.made < report.verdict.welds)
    add("issue", "Issue a revision",
        report.changes.since == nullptr ? "the crew has none"
        : report.changes.empty()        ? ""
                                        : changes_phrase(report.changes));
  const std::set<End>& void_scans = report.project.ledger.void_scans;
  add("scan", "Scan again", listed(lot.labels(std::vector(void_scans.begin(), void_scans.end())), most));
  add("gauge", "Gauge the welds that were made on counterbores", welds(&WeldRow::awaits_gauge));
  add("machine", "Machine the ends of the welds", welds(&WeldRow::awaits_machining));
  add("hold", "Restore or reject the pipes on hold", listed(lot.names_of(report.held), most));
  if (const auto next = std::ranges::find(report.welds, false, &WeldRow::made); next != report.welds.end())
    add("weld", fmt::format("Make weld {} next", next->tag.text()),
        fmt::format("{} to go", report.verdict.welds - report.verdict.made));
  return due;
}

}  // namespace pipefit
