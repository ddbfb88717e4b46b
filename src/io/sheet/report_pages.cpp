// The engineer's report.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/sheet/flow.hpp"
#include "io/sheet/parts.hpp"
#include "io/sheet/sheet.hpp"
#include "project/settings.hpp"
#include "report/phrases.hpp"
#include "report/verdicts.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

struct Headline {
  std::string figure, caption;
  Ink ink = Ink::black;
};

/// Of the goal's first key.
Headline bound_headline(const Report& report) {
  const bool proved = report.verdict.proved_optimal;
  const auto caption = [&](const char* otherwise) {
    return !report.project.prepared->warnings.empty() ? "bound: see the WARNING"
           : proved                                   ? "bound: proved optimal"
                                                      : otherwise;
  };
  if (report.verdict.made == report.verdict.welds || report.verdict.unmarked > 0)
    return {"none", "bound on the worst weld"};
  if (report.options().counterbore)
    return {counted(report.bound().cuts, "end"), caption("bound on counterbores")};
  if (report.options().goal == PlanGoal::passing)
    return {fmt::format("{} failing", report.verdict.failing_bound), caption("bound on failing welds")};
  if (report.bound().worst_mm == 0 && !proved) return {"none", "bound on the worst weld"};
  if (!report.options().zones.empty())
    return {fmt::format("{:.1f}%", std::floor(1000 * report.verdict.share_bound) / 10),
            caption("bound, of a weld's limit")};
  return {fmt::format("{:.3f} mm", report.bound().worst_mm), caption("bound on the worst weld")};
}

void draw_headlines(Pdf& pdf, const Box& strip, const Report& report) {
  const Ink verdict = report.verdict.passing < report.verdict.welds ? Ink::red : Ink::black;
  const WeldRow& worst = *std::ranges::max_element(report.welds, {}, &WeldRow::decisive_mm);
  const std::array<Headline, 4> headlines{{
      {fmt::format("{} of {}", report.verdict.passing, report.verdict.welds),
       "within " + limits_phrase(report), verdict},
      {fmt::format("{:.3f} mm", worst.decisive_mm()),
       worst.measures_over()           ? "worst hi-lo, as gauged"
       : report.options().has_errors() ? "worst hi-lo, with errors"
                                       : "worst hi-lo",
       verdict},
      {fmt::format("{:.3f} mm", report.verdict.mean_mm), "mean hi-lo"},
      bound_headline(report),
  }};
  Box tile{strip.x, strip.y, (strip.width - 24) / 4, strip.height};
  for (const Headline& headline : headlines) {
    pdf.fill(tile, Ink::shade);
    pdf.label({tile.x + 9, tile.y + 7}, tile.width - 14, headline.figure, {16, headline.ink, true});
    pdf.label({tile.x + 9, tile.y + 28}, tile.width - 14, headline.caption, {8.5, Ink::grey});
    tile.x += tile.width + 8;
  }
}

Facts facts_of(const Report& report) {
  Facts facts = weld_facts(report, report.welds);
  for (const auto& [title, text] : Facts{{"Bound", bound_verdict(report) + ' ' + limiting_verdict(report)},
                                         {"Errors", error_verdict(report)},
                                         {"Rules", rules_verdict(report)},
                                         {"Wall", wall_verdict(report)},
                                         {"Counterbores", machining_verdict(report)},
                                         {"Missed marks", miss_verdict(report)}})
    if (!text.empty()) facts.emplace_back(title, text);
  std::ranges::move(stock_facts(report), std::back_inserter(facts));
  std::string scans =
      fmt::format("{} points an end, {}", report.lot().points,
                  report.project.scan_options.as_measured ? "as measured" : "centred and cleaned");
  for (const std::string& note : report.project.prepared->notes)
    if (std::ranges::count(report.project.prepared->warnings, note) == 0) scans += "; " + note;
  facts.emplace_back("Scans", scans);
  facts.emplace_back(
      "Assumed",
      "The ends are rigid, and are lined up on their centres. A line-up clamp moves and rounds them.");
  return facts;
}

void draw_summary(Pdf& pdf, const Box& page, const Report& report) {
  draw_title(pdf, page, "Engineer's report",
             fmt::format("A {} of {}  ·  {}  ·  {}  ·  {} order", report.options().ring ? "ring" : "string",
                         counted(report.pipes(), "pipe"), counted(report.string().stalks.size(), "stalk"),
                         length_phrase(report, report.length_m()), name_of(report.options().method)));
  draw_headlines(pdf, {page.x, page.y + 44, page.width, 45}, report);
  double y = draw_heading(pdf, page, page.y + 102,
                          std::ranges::any_of(report.welds, &WeldRow::measures_over)
                              ? "Hi-lo of each weld, mm, as gauged where that fails"
                          : report.options().has_errors() ? "Judged hi-lo of each weld, mm"
                                                          : "Predicted hi-lo of each weld, mm");
  pdf.label({page.x, page.y + 106}, page.width, "dark: fails  ·  hollow: made  ·  arrow: changed",
            small_print_right);
  const double chart_height = page.height * 0.26;
  draw_chart(pdf, {page.x, y, page.width, chart_height}, report);
  y = draw_heading(pdf, page, y + chart_height + 10, "The plan");
  draw_facts(pdf, {page.x, y, page.width, page.bottom() - y}, facts_of(report));
}

void add_comparison(Flow& flow, std::span<const ComparedOrder> comparison) {
  std::vector<Flow::Row> rows;
  for (const auto& [key, title, verdict] : comparison)
    rows.push_back({{title},
                    {fmt::format("{:.3f}", verdict.worst_mm)},
                    {fmt::format("{:.3f}", verdict.mean_mm)},
                    {fmt::format("{} of {}", verdict.passing, verdict.welds)},
                    {fmt::format("{:.1f}%", 100 * verdict.worst_share)},
                    {std::to_string(verdict.turns)}});
  flow.table("Other orders of the same pipes",
             {{"Order", 0.3},
              {"Worst, mm", 0.14},
              {"Mean, mm", 0.14},
              {"Welds passing", 0.16},
              {"Worst of limit", 0.16},
              {"Turns", 0.1}},
             rows);
}

void add_origins(Flow& flow, const Project& project) {
  std::vector<Flow::Row> rows;
  const Settings settings = settings_of(project);
  for (const Setting& setting : all_settings())
    if (setting.name == "limit" || setting.differs(settings, {}))
      rows.push_back({{std::string(setting.name)}, {setting.in_a_line(settings)}});
  flow.table("Settings", {{"Name", 0.3}, {"Value", 0.7}}, rows);
  rows.clear();
  for (const Input& input : project.survey->inputs)
    rows.push_back(
        {{isolated(input.name), input.is_tally ? "tally" : std::string(input.direction())}, {input.sha256}});
  flow.table("Inputs", {{"File", 0.36}, {"SHA-256", 0.64}}, rows);
}

}  // namespace

Printed engineers_report(const Report& report, std::span<const ComparedOrder> comparison, ScreenPage only) {
  const Box page = page_box(report);
  Flow flow(page, "What it rests on", "");
  add_comparison(flow, comparison);
  add_origins(flow, report.project);
  add_counterbores(flow, report, [](std::size_t) { return true; });
  add_wall_figures(flow, report.welds);
  Pages pages{[&](Pdf& pdf) { draw_summary(pdf, page, report); }};
  std::ranges::move(flow.pages(), std::back_inserter(pages));
  return bind_pages(report, "Engineer's report", pages, only);
}

}  // namespace pipefit
