#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/sheet/figures.hpp"
#include "io/sheet/parts.hpp"
#include "report/free_ends.hpp"
#include "report/phrases.hpp"
#include "report/verdicts.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// The fixed end from the front, with its datum at the top and the tape running to a mark.
void draw_tape_diagram(Pdf& pdf, Spot centre, const std::optional<Tape>& taped) {
  constexpr double bore = 39, wall = 7, mark = 115;
  const auto at = [&](double degrees, double radius) {
    const double angle = degrees * std::numbers::pi / 180;
    return Spot{centre.x - radius * std::sin(angle), centre.y - radius * std::cos(angle)};
  };
  pdf.arc(centre, bore + wall / 2, 0, 360, Ink::rule, wall);
  for (const double radius : {bore, bore + wall}) pdf.arc(centre, radius, 0, 360, Ink::grey, 0.6);
  const double tape = !taped || taped->is_outside ? bore + wall + 3.5 : bore - 3.5;
  pdf.arc(centre, tape, 0, mark - 10, Ink::blue, 2.2);
  pdf.fill({at(mark, tape), at(mark - 13, tape - 3.5), at(mark - 13, tape + 3.5)}, Ink::blue);
  pdf.line(at(0, bore - 7), at(0, bore + wall + 8), Ink::black, 1.8);
  pdf.line(at(mark, bore - 7), at(mark, bore + wall + 8), Ink::red, 1.8);
  pdf.label({centre.x - 30, centre.y - bore - wall - 20}, 60, "datum",
            {8.5, Ink::black, true, PANGO_ALIGN_CENTER});
  const Spot paint = at(mark, bore + wall + 9);
  pdf.label({paint.x - 40, paint.y}, 40, "mark", {8.5, Ink::red, true, PANGO_ALIGN_RIGHT});
  const Spot along = at(50, bore + wall + 10);
  pdf.label({along.x - 40, along.y - 8}, 40, taped ? "tape" : "angle",
            {8.5, Ink::blue, true, PANGO_ALIGN_RIGHT});
  pdf.paragraph({centre.x - 28, centre.y - 9}, 56, "fixed end, from the front", small_print_centred);
}

/// Gives the bottom.
double draw_instructions(Pdf& pdf, const Box& page, double top, const Report& report) {
  const std::optional<Tape> tape = report.first_tape();
  const Lot& lot = report.lot();
  const auto lettered = std::ranges::count(lot.is_lettered, true);
  draw_tape_diagram(pdf, {page.x + 78, top + 67}, tape);
  const std::array<std::string, 4> steps{
      "Stand in front of the fixed end, the one already on the string, and look into its bore.",
      fmt::format("{}. Measure {}, and paint the mark.", measuring_phrase(report),
                  tape ? "the row's millimetres" : "the row's angle"),
      fmt::format("Bring up the loose pipe with the listed end facing the string. Pipes go in {} end first, "
                  "unless the row says TURN: swing those end for end.",
                  lettered == 0             ? "North"
                  : lettered == lot.pipes() ? "A"
                                            : "North or A"),
      "Roll the loose pipe until its datum meets the mark; anywhere in the window passes. Gauge the hi-lo "
      "where the row says it is worst, and write it under As built."};
  const double left = page.x + 150;
  double y = top + 4;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    pdf.label({left, y}, 14, std::to_string(i + 1), {9.5, Ink::blue, true});
    y += pdf.paragraph({left + 14, y}, page.right() - left - 14, steps.at(i), {9.5}) + 6;
  }
  return std::max(y, top + 118);
}

std::string names_of(const Lot& lot, std::span<const Pipe> pipes) {
  std::vector<std::string> names(pipes.size());
  std::ranges::transform(pipes, names.begin(), [&](Pipe pipe) { return isolated(lot.short_name(pipe)); });
  return pipes.empty() ? "None" : fmt::format("{}: {}", counted(pipes.size(), "pipe"), listed(names, 200));
}

}  // namespace

double draw_heading(Pdf& pdf, const Box& page, double top, std::string_view text) {
  pdf.label({page.x, top}, page.width, text, {11, Ink::black, true});
  pdf.line({page.x, top + 15}, {page.right(), top + 15}, Ink::rule, 0.6);
  return top + 22;
}

Facts weld_facts(const Report& report, std::span<const WeldRow> welds) {
  Facts facts;
  if (const auto& warnings = report.project.prepared->warnings; !warnings.empty())
    facts.emplace_back("WARNING", fmt::format("Check the scans: {}.", fmt::join(warnings, "; ")));
  for (const std::string& warning : report.findings->warnings) facts.emplace_back("WARNING", warning);
  if (!report.breaches.empty()) facts.emplace_back("WARNING", breach_verdict(report));
  const auto add = [&](std::string_view title, const auto& holds, std::string_view advice) {
    if (const std::string tags = tags_of(welds, holds, 30); !tags.empty())
      facts.emplace_back(
          title,
          fmt::format("Weld{} {}. {}", std::ranges::count_if(welds, holds) > 1 ? "s" : "", tags, advice));
  };
  add("Failing", &WeldRow::fails, "");
  add("Gauged over", &WeldRow::measures_over, "");
  add("Awaiting a scan", [](const WeldRow& row) { return !row.mark; }, "Do not weld: there is no mark yet.");
  add("Gauge", &WeldRow::awaits_gauge, "Nothing has measured the counterbore.");
  add("Machine first", &WeldRow::awaits_machining, "The ends marked BORE are on the machinist's page.");
  add("Over on the wall", [](const WeldRow& row) { return row.mark && !row.mark->keeps_wall; }, "");
  add(
      "Seams", [](const WeldRow& row) { return row.mark && row.mark->window_ignores_seams && !row.made; },
      "The window is for hi-lo alone, so check the seams if you are off the mark.");
  add("Changed", &WeldRow::changed, "Use the figures of this sheet, and paint out any mark that differs.");
  return facts;
}

Facts stock_facts(const Report& report) {
  const Lot& lot = report.lot();
  Facts facts;
  if (const std::string shortness = shortness_verdict(report); !shortness.empty())
    facts.emplace_back("Length", shortness);
  if (report.verdict.made > 0) facts.emplace_back("Made", made_ranges(report));
  facts.emplace_back("Spares", names_of(lot, report.spares));
  if (!report.held.empty()) facts.emplace_back("On hold", names_of(lot, report.held));
  if (!report.rejected.empty()) facts.emplace_back("Rejected", names_of(lot, report.rejected));
  return facts;
}

void draw_facts(Pdf& pdf, const Box& box, const Facts& facts) {
  double y = box.y;
  for (std::size_t i = 0; i < facts.size(); ++i) {
    // Each fact leaves room for those after it: two lines each, unless there are many.
    const double room =
        box.bottom() - y - (facts.size() > 7 ? 16 : 25) * static_cast<double>(facts.size() - 1 - i);
    pdf.label({box.x, y}, 76, facts[i].first, {9, Ink::grey});
    y += pdf.paragraph({box.x + 78, y}, box.width - 78, facts[i].second, {9}, room) + 3.5;
  }
}

void draw_cover(Pdf& pdf, const Box& page, const Report& report, std::optional<std::uint32_t> stalk) {
  const String& string = report.string();
  const std::span<const WeldRow> own =
      stalk ? std::span(std::ranges::equal_range(report.welds, *stalk, {}, &WeldRow::stalk)) : report.welds;
  const Stalk pipes = stalk ? string.stalks[*stalk - 1] : Stalk{0, string.size()};
  draw_title(
      pdf, page, stalk ? fmt::format("Marking sheet, stalk {}", *stalk) : "Marking sheet",
      fmt::format("{}{}  ·  {}  ·  {} of {} within {}", counted(report.pipes(pipes), "pipe"),
                  stalk              ? ""
                  : string.is_ring() ? " in a ring"
                                     : " in " + counted(string.stalks.size(), "stalk"),
                  length_phrase(report, report.length_m(pipes)), std::ranges::count_if(own, &WeldRow::passes),
                  counted(own.size(), "weld"), limits_phrase(report)));
  Facts facts = weld_facts(report, own);
  if (const std::string rules = rules_verdict(report); !rules.empty()) facts.emplace_back("Rules", rules);
  if (report.options().seam_within)
    facts.emplace_back("Seams",
                       "Left and right are as you face the fixed end. Misses add up along the string, so see "
                       "that each seam lies where its row says.");
  if (const std::string tips = free_ends_verdict(report); !tips.empty() && !stalk)
    facts.emplace_back("Free ends", tips);
  if (!stalk) std::ranges::move(stock_facts(report), std::back_inserter(facts));
  double y =
      draw_instructions(pdf, page, draw_heading(pdf, page, page.y + 50, "How to measure a mark"), report);
  if (facts.empty()) return;
  y = draw_heading(pdf, page, y + 8, "Take care");
  draw_facts(pdf, {page.x, y, page.width, page.bottom() - y}, facts);
}

}  // namespace pipefit
