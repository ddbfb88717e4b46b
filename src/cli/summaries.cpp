#include "cli/summaries.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "report/phrases.hpp"
#include "report/verdicts.hpp"
#include "text/phrases.hpp"

namespace pipefit {

void print_alerts(const Report& report) {
  for (const std::string& warning : report.findings->warnings) print("Warning: {}\n", warning);
  for (const std::string& line : line_verdicts(report)) print("{}\n", line);
}

void print_changes(const Report& report) {
  const Lot& lot = report.lot();
  const Changes& changes = report.changes;
  if (changes.empty()) return;
  print("\n{}: {}.\n", changes.since != nullptr ? "Since revision " + changes.since->name : "So far",
        changes_phrase(changes));
  std::vector<std::vector<std::string>> rows{{"weld", "was", "now", "hi-lo"}};
  for (const Changes::OfWeld& change : changes.welds) {
    const auto [was, now] = change_phrases(report, change);
    rows.push_back(
        {change.tag.text(), was, now, change.now ? step_phrase(report.welds[*change.now], 4) : ""});
  }
  if (rows.size() > 1) print_table(rows, 3);
  std::vector<std::string> moves;
  for (const Changes::OfPipe& pipe : changes.pipes)
    if (pipe.moves())
      moves.push_back(fmt::format("{} from {} to {}", lot.names[pipe.pipe], *pipe.was + 1, *pipe.now + 1));
  if (!moves.empty()) print("To another stalk: {}.\n", listed(moves, 12));
}

void print_comparison(const PlanOptions& options, const Comparisons& found) {
  const bool with_turns = !found.reaches.empty() || options.max_turns;
  const bool with_share = options.has_errors() || !options.zones.empty();
  std::vector<std::vector<std::string>> rows{{"order", "worst, mm", "mean, mm", "welds passing"}};
  if (with_share) rows[0].emplace_back("worst of limit");
  if (with_turns) rows[0].emplace_back("turns");
  if (options.counterbore) rows[0].emplace_back("ends cut");
  for (const auto& [key, title, verdict] : found.rows()) {
    rows.push_back({title, fmt::format("{:.4f}", verdict.worst_mm), fmt::format("{:.4f}", verdict.mean_mm),
                    fmt::format("{} of {}", verdict.passing, verdict.welds)});
    if (with_share) rows.back().push_back(fmt::format("{:.1f}%", 100 * verdict.worst_share));
    if (with_turns) rows.back().push_back(std::to_string(verdict.turns));
    if (options.counterbore) rows.back().push_back(std::to_string(verdict.cuts));
  }
  print("\n");
  print_table(rows);
}

void print_choices(std::span<const Choice> choices) {
  std::vector<std::vector<std::string>> rows{{"choice", "welds", "their loose ends", "changed", "failing",
                                              "worst to make, mm", "least window, deg", "pipes", "length, m",
                                              "pipes to other stalks"}};
  const bool cuts = choices.front().report.options().counterbore;
  if (cuts) rows[0].emplace_back("ends to cut");
  for (const auto& [report, window] : choices) {
    std::vector<std::string> ends;
    for (const WeldRow& row : report.welds)
      if (row.changed) ends.push_back(report.lot().label(row.loose));
    rows.push_back({std::to_string(rows.size()), tags_of(report.welds, &WeldRow::changed, 4), listed(ends, 4),
                    std::to_string(ends.size()), std::to_string(report.verdict.failing),
                    fmt::format("{:.4f}", report.verdict.worst_remaining_mm),
                    window ? fmt::format("{:.1f}", *window) : "none", std::to_string(report.pipes()),
                    fmt::format("{:.1f}", report.length_m()),
                    std::to_string(std::ranges::count_if(report.changes.pipes, &Changes::OfPipe::moves))});
    if (cuts) rows.back().push_back(std::to_string(report.verdict.cuts));
  }
  print_table(rows, 3);
}

}  // namespace pipefit
