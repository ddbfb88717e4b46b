#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/sheet/parts.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Gives the top of what goes under the heading.
double heading(Pdf& pdf, const Box& page, double top, std::string_view text) {
  pdf.label({page.x, top}, page.width, text, {11, Ink::black, true});
  pdf.line({page.x, top + 15}, {page.right(), top + 15}, Ink::rule, 0.6);
  return top + 22;
}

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
  if (report.verdict.made == report.verdict.welds || report.verdict.awaiting > 0)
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
       report.options().zones.empty() ? fmt::format("welds within {:g} mm", report.options().limit_mm)
                                      : "welds within their limits",
       verdict},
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

/// The fixed end from the front, with its datum at the top and the tape running to a mark.
void draw_tape_diagram(Pdf& pdf, Spot centre, bool outside) {
  constexpr double bore = 39, wall = 7, mark = 115;
  const auto at = [&](double degrees, double radius) {
    const double angle = degrees * std::numbers::pi / 180;
    return Spot{centre.x - radius * std::sin(angle), centre.y - radius * std::cos(angle)};
  };
  pdf.arc(centre, bore + wall / 2, 0, 360, Ink::rule, wall);
  for (const double radius : {bore, bore + wall}) pdf.arc(centre, radius, 0, 360, Ink::grey, 0.6);
  const double tape = outside ? bore + wall + 3.5 : bore - 3.5;
  pdf.arc(centre, tape, 0, mark - 10, Ink::blue, 2.2);
  pdf.fill({at(mark, tape), at(mark - 13, tape - 3.5), at(mark - 13, tape + 3.5)}, Ink::blue);
  pdf.line(at(0, bore - 7), at(0, bore + wall + 8), Ink::black, 1.8);
  pdf.line(at(mark, bore - 7), at(mark, bore + wall + 8), Ink::red, 1.8);
  pdf.label({centre.x - 30, centre.y - bore - wall - 20}, 60, "datum",
            {8.5, Ink::black, true, PANGO_ALIGN_CENTER});
  const Spot paint = at(mark, bore + wall + 9);
  pdf.label({paint.x - 40, paint.y}, 40, "mark", {8.5, Ink::red, true, PANGO_ALIGN_RIGHT});
  const Spot along = at(50, bore + wall + 10);
  pdf.label({along.x - 40, along.y - 8}, 40, "tape", {8.5, Ink::blue, true, PANGO_ALIGN_RIGHT});
  pdf.paragraph({centre.x - 28, centre.y - 9}, 56, "fixed end, from the front", small_print_centred);
}

/// Gives the bottom.
double draw_instructions(Pdf& pdf, const Box& page, double top, const Report& report) {
  const SheetOptions& options = report.project.sheet_options;
  draw_tape_diagram(pdf, {page.x + 78, top + 67}, options.tape_diameter_mm.has_value());
  const std::array<std::string, 4> steps{
      "Stand in front of the fixed end, the one already on the string, and look into its bore.",
      fmt::format(
          "Lay the tape {}. Measure the tape distance counter-clockwise from the datum, and paint the mark.",
          tape_seat(options)),
      "Bring up the loose pipe with the listed end facing the string. Pipes go in North end first, unless "
      "the row says TURN: swing those end for end.",
      fmt::format(
          "Roll the loose pipe until its datum meets the mark; anywhere in the window passes{}. "
          "Gauge the hi-lo where the row says it is worst, and write it under As built.",
          report.options().has_seam_rule() ? " for hi-lo, but check the seams if you are off the mark" : "")};
  const double left = page.x + 150;
  double y = top + 4;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    pdf.label({left, y}, 14, std::to_string(i + 1), {9.5, Ink::blue, true});
    y += pdf.paragraph({left + 14, y}, page.right() - left - 14, steps.at(i), {9.5}) + 6;
  }
  return std::max(y, top + 118);
}

std::string names_of(const Lot& lot, std::span<const Pipe> pipes) {
  return pipes.empty()
             ? "None"
             : fmt::format("{}: {}", counted(pipes.size(), "pipe"), listed(lot.names_of(pipes), 200));
}

using Facts = std::vector<std::pair<std::string_view, std::string>>;

/// What the crew must not miss about these welds.
Facts weld_facts(const Report& report, std::span<const WeldRow> welds) {
  Facts facts;
  if (const auto& warnings = report.project.prepared->warnings; !warnings.empty())
    facts.emplace_back("WARNING", fmt::format("Check the scans: {}.", fmt::join(warnings, "; ")));
  for (const std::string& warning : report.findings->warnings) facts.emplace_back("WARNING", warning);
  if (!report.breaches.empty()) facts.emplace_back("WARNING", breach_verdict(report));
  const auto add = [&](std::string_view title, const auto& holds, std::string_view advice) {
    if (const std::string tags = tags_of(welds, holds, 30); !tags.empty())
      facts.emplace_back(title, fmt::format("{}. {}", tags, advice));
  };
  add("Failing welds", &WeldRow::fails, "");
  add("Gauged over", &WeldRow::measures_over, "");
  add("Awaiting a scan", [](const WeldRow& row) { return !row.mark; }, "They have no marks yet.");
  add("Machine first", &WeldRow::awaits_machining, "Their ends marked BORE are on the machinist's page.");
  add("Over on the wall", [](const WeldRow& row) { return row.mark && !row.mark->keeps_wall; }, "");
  add("Changed welds", &WeldRow::changed, "Paint out their old marks.");
  return facts;
}

Facts facts_of(const Report& report) {
  const Lot& lot = report.lot();
  Facts facts = weld_facts(report, report.welds);
  if (const std::string shortness = shortness_verdict(report); !shortness.empty())
    facts.emplace_back("Length", shortness);
  facts.emplace_back("Bound", bound_verdict(report) + ' ' + limiting_verdict(report));
  if (report.options().has_errors()) facts.emplace_back("Errors", error_verdict(report));
  if (const std::string rules = rules_verdict(report); !rules.empty())
    facts.emplace_back(
        "Rules",
        rules + (report.options().seam_within ? " Left and right are as you face the fixed end." : ""));
  if (const std::string wall = wall_verdict(report); !wall.empty()) facts.emplace_back("Wall", wall);
  facts.emplace_back("Missed marks", miss_verdict(report));
  if (report.verdict.made > 0)
    facts.emplace_back("Made", report.verdict.made > report.verdict.welded
                                   ? "Numbers " + made_ranges(report)
                                   : "Up to weld " + report.welds[report.verdict.welded - 1].tag.text());
  facts.emplace_back("Spares", names_of(lot, report.spares));
  if (!report.held.empty()) facts.emplace_back("On hold", names_of(lot, report.held));
  if (!report.rejected.empty()) facts.emplace_back("Rejected", names_of(lot, report.rejected));
  std::string scans =
      fmt::format("{} points an end, {}", lot.points,
                  report.project.scan_options.as_measured ? "as measured" : "centred and cleaned");
  for (const std::string& note : report.project.prepared->notes)
    if (std::ranges::count(report.project.prepared->warnings, note) == 0) scans += "; " + note;
  facts.emplace_back("Scans", scans);
  return facts;
}

/// Gives the bottom.
double draw_facts(Pdf& pdf, const Box& box, const Facts& facts) {
  double y = box.y;
  for (std::size_t i = 0; i < facts.size(); ++i) {
    // Each fact leaves room for those after it: two lines each, unless there are many.
    const double room =
        box.bottom() - y - (facts.size() > 7 ? 16 : 25) * static_cast<double>(facts.size() - 1 - i);
    pdf.label({box.x, y}, 76, facts[i].first, {9, Ink::grey});
    y += pdf.paragraph({box.x + 78, y}, box.width - 78, facts[i].second, {9}, room) + 3.5;
  }
  return y;
}

void draw_inputs(Pdf& pdf, const Box& box, std::span<const Input> inputs) {
  constexpr double checksum_width = 270;
  double y = box.y;
  for (std::size_t i = 0; i < inputs.size(); ++i, y += 11) {
    if (i + 1 < inputs.size() && y + 22 > box.bottom()) {
      pdf.label({box.x, y}, box.width, fmt::format("and {} more, which a JSON plan lists", inputs.size() - i),
                small_print);
      return;
    }
    pdf.label(
        {box.x, y}, box.width - checksum_width - 8,
        inputs[i].is_tally ? inputs[i].name : fmt::format("{}, {}", inputs[i].name, inputs[i].direction()),
        {8});
    pdf.label({box.right() - checksum_width, y}, checksum_width, inputs[i].sha256, small_print_right);
  }
}

}  // namespace

std::string tape_seat(const SheetOptions& options) {
  return options.tape_diameter_mm ? fmt::format("on the outside (Ø {:g} mm)", *options.tape_diameter_mm)
                                  : "inside the bore";
}

void draw_stalk_summary(Pdf& pdf, const Box& page, const Report& report, std::uint32_t stalk) {
  const auto own = std::ranges::equal_range(report.welds, stalk, {}, &WeldRow::stalk);
  const Stalk& pipes = report.string().stalks[stalk - 1];
  draw_title(pdf, page, fmt::format("Marking sheet, stalk {}", stalk),
             fmt::format("{}  ·  {:.1f} m  ·  {} of {} within the limit", counted(pipes.count, "pipe"),
                         report.length_m(pipes), std::ranges::count_if(own, &WeldRow::passes),
                         counted(own.size(), "weld")));
  Facts facts = weld_facts(report, own);
  if (report.options().has_errors()) facts.emplace_back("Errors", error_verdict(report));
  if (const std::string rules = rules_verdict(report); !rules.empty()) facts.emplace_back("Rules", rules);
  double y = draw_instructions(pdf, page, heading(pdf, page, page.y + 50, "How to measure a mark"), report);
  if (facts.empty()) return;
  y = heading(pdf, page, y + 8, "Take care");
  draw_facts(pdf, {page.x, y, page.width, page.bottom() - y}, facts);
}

void draw_summary(Pdf& pdf, const Box& page, const Report& report) {
  draw_title(
      pdf, page, "Marking sheet",
      fmt::format("A {} of {}  ·  {}  ·  {:.1f} m  ·  {} order", report.options().ring ? "ring" : "string",
                  counted(report.string().size(), "pipe"), counted(report.string().stalks.size(), "stalk"),
                  report.length_m(), name_of(report.options().method)));
  draw_headlines(pdf, {page.x, page.y + 44, page.width, 45}, report);

  double y = heading(pdf, page, page.y + 102,
                     std::ranges::any_of(report.welds, &WeldRow::measures_over)
                         ? "Hi-lo of each weld, mm, as gauged where that fails"
                     : report.options().has_errors() ? "Judged hi-lo of each weld, mm"
                                                     : "Predicted hi-lo of each weld, mm");
  const auto facts = facts_of(report);
  const double chart_height =
      std::max(page.height * 0.21 - 15 * std::max(static_cast<double>(facts.size()) - 5, 0.0), 56.0);
  pdf.label({page.x, page.y + 106}, page.width, "red: over the limit  ·  grey: made  ·  arrow: changed",
            small_print_right);
  draw_chart(pdf, {page.x, y, page.width, chart_height}, report);
  y = heading(pdf, page, y + chart_height + 10, "How to measure a mark");
  y = heading(pdf, page, draw_instructions(pdf, page, y, report) + 8, "The plan");

  const auto& inputs = report.project.survey->inputs;
  const double inputs_top =
      page.bottom() - 22 - 11 * static_cast<double>(std::min<std::size_t>(inputs.size(), 5));
  y = draw_facts(pdf, {page.x, y, page.width, inputs_top - 8 - y}, facts);
  y = heading(pdf, page, std::min(y + 8, inputs_top), "Inputs and their SHA-256 checksums");
  draw_inputs(pdf, {page.x, y, page.width, page.bottom() - y}, inputs);
}

}  // namespace pipefit
