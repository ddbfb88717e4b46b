#include "io/sheet/sheet_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/sheet/sheet_chart.hpp"
#include "io/sheet/sheet_welds.hpp"
#include "project/diagnosis.hpp"
#include "project/plan_phrases.hpp"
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
Headline bound_headline(const Project& project) {
  const Plan& plan = *project.plan;
  const bool proved = plan.proved_optimal();
  const auto caption = [&](const char* otherwise) {
    return !project.prepared->warnings.empty() ? "bound: see the WARNING"
           : proved                            ? "bound: proved optimal"
                                               : otherwise;
  };
  if (plan.welded == plan.welds.size() || plan.awaiting() > 0) return {"none", "bound on the worst weld"};
  if (plan.options.counterbore) return {counted(plan.least_cuts, "end"), caption("bound on counterbores")};
  if (plan.options.goal == PlanGoal::passing)
    return {fmt::format("{} failing", plan.failing_bound()), caption("bound on failing welds")};
  if (plan.lower_bound_mm == 0 && !proved) return {"none", "bound on the worst weld"};
  if (!plan.options.zones.empty())
    return {fmt::format("{:.1f}%", std::floor(1000 * plan.share_bound()) / 10),
            caption("bound, of a weld's limit")};
  return {fmt::format("{:.3f} mm", plan.lower_bound_mm), caption("bound on the worst weld")};
}

void draw_headlines(Pdf& pdf, const Box& strip, const Project& project) {
  const Plan& plan = *project.plan;
  const Ink verdict = plan.failing() > 0 ? Ink::red : Ink::black;
  const std::array<Headline, 4> headlines{{
      {fmt::format("{} of {}", plan.passing(), plan.welds.size()),
       plan.options.zones.empty() ? fmt::format("welds within {:g} mm", plan.options.limit_mm)
                                  : "welds within their limits",
       verdict},
      {fmt::format("{:.3f} mm", plan.worst_judged_mm()),
       plan.options.has_errors() ? "worst hi-lo, with errors" : "worst hi-lo", verdict},
      {fmt::format("{:.3f} mm", plan.mean_mm()), "mean hi-lo"},
      bound_headline(project),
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
double draw_instructions(Pdf& pdf, const Box& page, double top, const Project& project) {
  const SheetOptions& options = project.sheet_options;
  draw_tape_diagram(pdf, {page.x + 78, top + 67}, options.tape_diameter_mm.has_value());
  const std::array<std::string, 4> steps{
      "Stand in front of the fixed end, the one already on the string, and look into its bore.",
      fmt::format(
          "Lay the tape {}. Measure the tape distance counter-clockwise from the datum, and paint the mark.",
          tape_seat(options)),
      "Bring up the loose pipe with the listed end facing the string. Pipes go in North end first, unless "
      "the row says TURN: swing those end for end.",
      fmt::format("Roll the loose pipe until its datum meets the mark; anywhere in the window passes{}. "
                  "Gauge the hi-lo where the row says it is worst, and write it under As built.",
                  project.plan->options.has_seam_rule()
                      ? " for hi-lo, but check the seams if you are off the mark"
                      : "")};
  const double left = page.x + 150;
  double y = top + 4;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    pdf.label({left, y}, 14, std::to_string(i + 1), {9.5, Ink::blue, true});
    y += pdf.paragraph({left + 14, y}, page.right() - left - 14, steps.at(i), {9.5}) + 6;
  }
  return std::max(y, top + 118);
}

std::string names_of(const Lot& lot, std::span<const Pipe> pipes) {
  std::vector<std::string> names;
  for (const Pipe pipe : pipes) names.push_back(lot.names[pipe]);
  return pipes.empty() ? "None" : fmt::format("{}: {}", counted(pipes.size(), "pipe"), listed(names, 200));
}

std::string describe_bound(const Plan& plan, const Lot& lot) {
  if (plan.welded == plan.welds.size()) return "All welds are made.";
  const PlanOptions& options = plan.options;
  if (options.goal == PlanGoal::passing || options.only_passing || options.counterbore ||
      !options.zones.empty() || plan.awaiting() > 0)
    return bound_verdict(plan);
  const std::string_view worst = plan.made_count() > 0 ? "worst remaining weld" : "worst weld";
  if (plan.lower_bound_mm == 0 && !plan.proved_optimal()) return "None is known for this plan.";
  std::string text =
      fmt::format("No string under the same options has a {} below {:.3f} mm{}.", worst, plan.lower_bound_mm,
                  plan.proved_optimal() ? ", so this one is optimal" : "");
  std::vector<std::string> ends;
  ends.reserve(plan.limiting_ends.size());
  for (const End end : plan.limiting_ends) ends.push_back(lot.label(end));
  return ends.empty() ? text : fmt::format("{} Set by {}.", text, listed(ends, 8));
}

using Facts = std::vector<std::pair<std::string_view, std::string>>;

/// What the crew must not miss about these welds.
Facts weld_facts(const Project& project, std::span<const WeldFigures> welds) {
  Facts facts;
  if (const auto& warnings = project.prepared->warnings; !warnings.empty())
    facts.emplace_back("WARNING", fmt::format("Check the scans: {}.", fmt::join(warnings, "; ")));
  for (const std::string& warning : reading_warnings(project)) facts.emplace_back("WARNING", warning);
  const auto add = [&](std::string_view title, const auto& holds, std::string_view advice) {
    std::vector<std::string> tags;
    for (const WeldFigures& row : welds)
      if (std::invoke(holds, row)) tags.push_back(row.tag);
    if (!tags.empty()) facts.emplace_back(title, fmt::format("{}. {}", listed(tags, 30), advice));
  };
  if (const std::string failing = failing_tags(welds); !failing.empty())
    facts.emplace_back("Failing welds", failing);
  add("Gauged over", &WeldFigures::measures_over, "");
  add(
      "Awaiting a scan", [](const WeldFigures& row) { return row.weld.awaiting_scan; },
      "They have no marks yet.");
  add("Machine first", &WeldFigures::awaits_machining, "Their ends marked BORE are on the machinist's page.");
  add(
      "Over on the wall", [](const WeldFigures& row) { return !row.keeps_wall && !row.weld.awaiting_scan; },
      "");
  add("Changed welds", [](const WeldFigures& row) { return row.weld.changed; }, "Paint out their old marks.");
  return facts;
}

Facts facts_of(const Project& project, std::span<const WeldFigures> welds) {
  const Plan& plan = *project.plan;
  const Lot& lot = project.lot();
  Facts facts = weld_facts(project, welds);
  if (const std::string shortness = shortness_verdict(plan); !shortness.empty())
    facts.emplace_back("Length", shortness);
  facts.emplace_back("Bound", describe_bound(plan, lot));
  if (plan.options.has_errors()) facts.emplace_back("Errors", error_verdict(plan));
  if (const std::string rules = rules_verdict(plan); !rules.empty())
    facts.emplace_back(
        "Rules", rules + (plan.options.seam_within ? " Left and right are as you face the fixed end." : ""));
  if (const std::string wall = wall_verdict(welds); !wall.empty()) facts.emplace_back("Wall", wall);
  facts.emplace_back("Missed marks", miss_verdict(failing_at_misses(lot, plan)));
  if (plan.made_count() > 0)
    facts.emplace_back("Made", plan.has_made_ahead() ? "Numbers " + made_ranges(plan)
                                                     : "Up to weld " + welds[plan.welded - 1].tag);
  facts.emplace_back("Spares", names_of(lot, plan.spares));
  if (!plan.held.empty()) facts.emplace_back("On hold", names_of(lot, plan.held));
  if (!plan.rejected.empty()) facts.emplace_back("Rejected", names_of(lot, plan.rejected));
  std::string scans = fmt::format("{} points an end, {}", lot.points,
                                  project.scan_options.as_measured ? "as measured" : "centred and cleaned");
  for (const std::string& note : project.prepared->notes)
    if (std::ranges::count(project.prepared->warnings, note) == 0) scans += "; " + note;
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
        inputs[i].is_tally ? inputs[i].name : fmt::format("{}, {}", inputs[i].name, direction_of(inputs[i])),
        {8});
    pdf.label({box.right() - checksum_width, y}, checksum_width, inputs[i].sha256, small_print_right);
  }
}

}  // namespace

std::string tape_seat(const SheetOptions& options) {
  return options.tape_diameter_mm ? fmt::format("on the outside (Ø {:g} mm)", *options.tape_diameter_mm)
                                  : "inside the bore";
}

void draw_stalk_summary(Pdf& pdf, const Box& page, const Project& project, std::span<const WeldFigures> welds,
                        std::uint32_t stalk) {
  const Plan& plan = *project.plan;
  const auto own = std::ranges::equal_range(welds, stalk, {}, &WeldFigures::stalk);
  pdf.label({page.x, page.y - 4}, page.width, fmt::format("Marking sheet, stalk {}", stalk),
            {22, Ink::black, true});
  pdf.label({page.x, page.y + 24}, page.width,
            fmt::format("{}  ·  {:.1f} m  ·  {} of {} within the limit",
                        counted(plan.stalks[stalk - 1].count, "pipe"), plan.stalks[stalk - 1].length_m,
                        std::ranges::count_if(own, &WeldFigures::passes), counted(own.size(), "weld")),
            {10, Ink::grey});
  Facts facts = weld_facts(project, own);
  if (plan.options.has_errors()) facts.emplace_back("Errors", error_verdict(plan));
  if (const std::string rules = rules_verdict(plan); !rules.empty()) facts.emplace_back("Rules", rules);
  double y = draw_instructions(pdf, page, heading(pdf, page, page.y + 50, "How to measure a mark"), project);
  if (facts.empty()) return;
  y = heading(pdf, page, y + 8, "Take care");
  draw_facts(pdf, {page.x, y, page.width, page.bottom() - y}, facts);
}

void draw_summary(Pdf& pdf, const Box& page, const Project& project, std::span<const WeldFigures> welds) {
  const Plan& plan = *project.plan;
  pdf.label({page.x, page.y - 4}, page.width, "Marking sheet", {22, Ink::black, true});
  pdf.label({page.x, page.y + 24}, page.width,
            fmt::format("A {} of {}  ·  {}  ·  {:.1f} m  ·  {} order", plan.options.ring ? "ring" : "string",
                        counted(plan.string().size(), "pipe"), counted(plan.stalks.size(), "stalk"),
                        plan.length_m(), name_of(plan.options.method)),
            {10, Ink::grey});
  draw_headlines(pdf, {page.x, page.y + 44, page.width, 45}, project);

  double y = heading(
      pdf, page, page.y + 102,
      plan.options.has_errors() ? "Judged hi-lo of each weld, mm" : "Predicted hi-lo of each weld, mm");
  const auto facts = facts_of(project, welds);
  const double chart_height =
      std::max(page.height * 0.21 - 15 * std::max(static_cast<double>(facts.size()) - 5, 0.0), 56.0);
  pdf.label({page.x, page.y + 106}, page.width, "red: over the limit  ·  grey: made  ·  arrow: changed",
            small_print_right);
  draw_chart(pdf, {page.x, y, page.width, chart_height}, plan, welds);
  y = heading(pdf, page, y + chart_height + 10, "How to measure a mark");
  y = heading(pdf, page, draw_instructions(pdf, page, y, project) + 8, "The plan");

  const auto& inputs = project.survey->inputs;
  const double inputs_top =
      page.bottom() - 22 - 11 * static_cast<double>(std::min<std::size_t>(inputs.size(), 5));
  y = draw_facts(pdf, {page.x, y, page.width, inputs_top - 8 - y}, facts);
  y = heading(pdf, page, std::min(y + 8, inputs_top), "Inputs and their SHA-256 checksums");
  draw_inputs(pdf, {page.x, y, page.width, page.bottom() - y}, inputs);
}

}  // namespace pipefit
