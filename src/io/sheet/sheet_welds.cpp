#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/sheet/parts.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

// In points.
constexpr double head_height = 52;
constexpr double stalk_height = 24;
constexpr double zone_height = 17;
constexpr double row_height = 27;

enum Field { weld, fixed, loose, tape, window, seam, hilo, result, as_built, field_count };

struct Heading {
  std::string_view name;
  std::string_view detail;
  double share;  ///< Of the page's width, without the seam's column.
  PangoAlignment align;
};

constexpr std::array<Heading, field_count> headings{{
    {"Weld", "tag, number", 0.09, PANGO_ALIGN_LEFT},
    {"Fixed pipe", "on the string", 0.16, PANGO_ALIGN_LEFT},
    {"Loose pipe", "to be added", 0.18, PANGO_ALIGN_LEFT},
    {"Mark", "tape mm, angle", 0.105, PANGO_ALIGN_RIGHT},
    {"Window", "tape mm, angle", 0.175, PANGO_ALIGN_CENTER},
    {"Loose seam", "at tape, gap", 0.125, PANGO_ALIGN_CENTER},
    {"Hi-lo mm", "worst at tape, angle", 0.13, PANGO_ALIGN_CENTER},
    {"Result", "", 0.07, PANGO_ALIGN_CENTER},
    {"As built", "mm", 0.09, PANGO_ALIGN_CENTER},
}};

struct Line {
  enum class Kind { stalk, continued_stalk, zone, weld };
  Kind kind = Kind::weld;
  std::uint32_t stalk = 0;        ///< From 1.
  const WeldRow* weld = nullptr;  ///< For a zone, the one that follows.

  double height() const {
    return kind == Kind::weld ? row_height : kind == Kind::zone ? zone_height : stalk_height;
  }
};

/// Every page starts with the headings of its stalk and zone, and none is left alone at the foot of one.
std::vector<std::vector<Line>> paginate(const Report& report, double height,
                                        std::optional<std::uint32_t> only_stalk) {
  const std::vector<WeldRow>& welds = report.welds;
  using enum Line::Kind;
  const bool zoned = !report.options().zones.empty();
  const double first_weld = row_height + (zoned ? zone_height : 0);
  std::vector<std::vector<Line>> pages;
  double room = 0;
  const auto add = [&](const Line& line) {
    if (line.kind != zone && line.kind != weld && room < stalk_height + first_weld) {
      pages.emplace_back();
      room = height;
    }
    pages.back().push_back(line);
    room -= line.height();
  };
  auto row = std::ranges::lower_bound(welds, only_stalk.value_or(1), {}, &WeldRow::stalk);
  for (std::uint32_t number = only_stalk.value_or(1);
       number <= only_stalk.value_or(report.string().stalks.size()); ++number) {
    add({stalk, number});
    for (; row != welds.end() && row->stalk == number; ++row) {
      const auto starts_a_zone = [&] {
        const Line& last = pages.back().back();
        return zoned && (last.kind != weld || last.weld->zone != row->zone);
      };
      if (room < (starts_a_zone() ? first_weld : row_height)) add({continued_stalk, number});
      if (starts_a_zone()) add({zone, number, &*row});
      add({weld, number, &*row});
    }
  }
  return pages;
}

std::string end_name(End end) {
  return end.side() == Side::north ? "North" : "South";
}

class WeldTable {
 public:
  WeldTable(Pdf& pdf, const Box& page, const Report& report) : pdf_(pdf), page_(page), report_(report) {
    const bool seams = report.options().has_seam_rule();
    const double unit = page.width / (1 + (seams ? headings[seam].share : 0));
    lefts_[0] = page.x;
    for (std::size_t i = 0; i < field_count; ++i)
      lefts_.at(i + 1) = lefts_.at(i) + (i != seam || seams ? headings.at(i).share * unit : 0);
  }

  void draw_page(std::span<const Line> lines) {
    pdf_.label(
        {page_.x, page_.y}, page_.width,
        fmt::format("Tape {}, counter-clockwise from the datum, as you face the fixed end and look into it.",
                    tape_seat(report_.project.sheet_options)),
        {9.5, Ink::blue, true});
    y_ = page_.y + head_height - row_height;
    for (std::size_t i = 0; i < field_count; ++i)
      cell(static_cast<Field>(i), headings.at(i).name, {9, Ink::black, true},
           i == result && report_.options().has_errors() ? "judged" : headings.at(i).detail);
    y_ += row_height;
    for (const Line& line : lines) {
      if (line.kind == Line::Kind::weld)
        draw_weld(*line.weld);
      else if (line.kind == Line::Kind::zone)
        draw_zone(*line.weld);
      else
        draw_stalk(line);
      y_ += line.height();
    }
  }

 private:
  /// A figure, with a smaller one under it.
  void cell(Field field, std::string_view main, TextStyle style, std::string_view detail = {},
            TextStyle under = {7.5, Ink::grey}) {
    const double left = lefts_.at(field) + 3;
    const double width = lefts_.at(field + 1) - left - 3;
    if (width <= 0) return;
    style.align = under.align = headings.at(field).align;
    pdf_.label({left, y_ + 12.5 - 0.93 * style.size}, width, main, style);
    if (!detail.empty()) pdf_.label({left, y_ + 15.5}, width, detail, under);
  }

  void draw_stalk(const Line& line) {
    const String& string = report_.string();
    const Stalk& stalk = string.stalks[line.stalk - 1];
    // A stalk's first pipe has no row of its own here, so its heading says which way it lies.
    const End tail = string.entry_at(stalk.first);
    std::string text = fmt::format("{}, {:.1f} m", counted(stalk.count, "pipe"), report_.length_m(stalk));
    if (line.kind == Line::Kind::continued_stalk)
      text += "  ·  continued";
    else
      text += fmt::format("  ·  start with {}, {} end forward{}", report_.lot().names[tail.pipe()],
                          end_name(tail.other()), tail.side() == Side::south ? " (TURN it end for end)" : "");
    if (line.kind == Line::Kind::stalk && report_.options().seam_within)
      text += ", seam " + seam_place(string.seam_rolls_deg(report_.lot())[stalk.first]);
    pdf_.fill({page_.x, y_ + 4, page_.width, stalk_height - 4}, Ink::shade);
    pdf_.line({page_.x, y_ + 4}, {page_.right(), y_ + 4}, Ink::black, 1);
    pdf_.label({page_.x + 3, y_ + 8}, 90, fmt::format("Stalk {} of {}", line.stalk, string.stalks.size()),
               {10, Ink::black, true});
    pdf_.label({page_.x + 96, y_ + 9}, page_.width - 99, text, {9});
  }

  void draw_zone(const WeldRow& row) {
    const Zone* zone = row.zone ? &report_.options().zones[*row.zone] : nullptr;
    const std::string title = zone == nullptr      ? "Outside the zones"
                              : zone->name.empty() ? "Zone " + zone->span()
                                                   : fmt::format("Zone {} ({})", zone->name, zone->span());
    const TextStyle style{9, zone != nullptr ? Ink::white : Ink::black, true};
    pdf_.fill({page_.x, y_ + 2, page_.width, zone_height - 3}, zone != nullptr ? Ink::grey : Ink::shade);
    pdf_.label({page_.x + 3, y_ + 3.5}, page_.width - 110, title, style);
    pdf_.label({page_.right() - 103, y_ + 3.5}, 100, fmt::format("limit {} mm", row.limit_mm),
               {style.size, style.ink, true, PANGO_ALIGN_RIGHT});
  }

  /// Where the loose pipe's seam lands, on the same tape as the mark.
  void draw_seam(const WeldRow& row, Ink ink) {
    const double angle = row.mark->mark_deg - report_.lot().seam_deg(row.loose);
    const std::string reading = fmt::format("{:.0f}", row.tape_mm(std::fmod(angle + 720, 360)));
    const std::string gap = fmt::format("gap {:.0f}°", *row.mark->seam_gap_deg);
    if (row.mark->seam_deg)
      cell(seam, seam_place(*row.mark->seam_deg), {9.5, ink}, fmt::format("at {}, {}", reading, gap));
    else
      cell(seam, "at " + reading, {9.5, ink}, gap);
  }

  void draw_weld(const WeldRow& row) {
    const Lot& lot = report_.lot();
    const Ink ink = row.made ? Ink::grey : Ink::black;
    const TextStyle loud{7.5, ink, true};
    if (row.changed) {
      pdf_.fill({page_.x, y_, page_.width, row_height}, Ink::amber);
      pdf_.fill({page_.x - 4, y_, 3, row_height}, Ink::black);  // For printers without colour.
    }
    if (const std::string number = std::to_string(row.number); number != row.tag.text())
      pdf_.label({lefts_[fixed] - 25, y_ + 6}, 22, number, {6.5, Ink::grey, false, PANGO_ALIGN_RIGHT});
    cell(weld, row.tag.text(), {10, ink, true}, row.made ? "made" : row.changed ? "CHANGED" : "", loud);
    const auto end_cell = [&](Field field, std::size_t side, const std::string& remark) {
      const bool is_cut = row.cuts.at(side).pending_mm() > 0;
      cell(field, lot.names[row.end(side).pipe()], {10, ink, field == loose},
           end_name(row.end(side)) + (is_cut ? ", BORE" : "") + remark,
           {7.5, ink, is_cut || !remark.empty()});
    };
    end_cell(fixed, 0, row.tie_in ? fmt::format(", TIE-IN to {}", row.stalk + 1) : "");
    end_cell(loose, 1, !row.turn() ? "" : row.cuts[1].pending_mm() > 0 ? ", TURN" : ", TURN end for end");
    pdf_.line({page_.x, y_ + row_height}, {page_.right(), y_ + row_height}, Ink::rule, 0.5);
    if (row.mark) return draw_figures(row, ink);
    const Box band{lefts_[tape] + 10, y_ + 6, page_.right() - lefts_[tape] - 12, 15};
    pdf_.fill(band, Ink::black);
    pdf_.label({band.x, band.y + 2}, band.width, "AWAITING SCAN: no mark, do not weld",
               {9, Ink::white, true, PANGO_ALIGN_CENTER});
  }

  void draw_figures(const WeldRow& row, Ink ink) {
    cell(tape, fmt::format("{:.0f}", row.tape_mm(row.mark->mark_deg)),
         {12.5, row.made ? ink : Ink::blue, true},
         fmt::format("{}{:.1f}°", row.by_hand ? "by hand " : "", row.mark->mark_deg));
    const auto [readings, angles] = window_text(row);
    cell(window, readings, {9.5, ink}, angles);
    if (row.mark->seam_gap_deg) draw_seam(row, ink);
    cell(hilo, hilo_text(row.mark->hilo_mm, row.limit_mm), {10, row.passes() ? ink : Ink::red, !row.passes()},
         fmt::format("at {:.0f}, {:.0f}°", row.tape_mm(row.mark->worst_at_deg), row.mark->worst_at_deg));
    const bool fails = row.fails();
    const bool is_tight = row.is_tight() && !row.made;
    const Box badge{lefts_[result] + 2, y_ + 3, lefts_[as_built] - lefts_[result] - 4, 12.5};
    if (fails) pdf_.fill(badge, Ink::red);
    if (is_tight) pdf_.outline(badge, Ink::black, 0.8);
    cell(result,
         fails      ? "FAIL"
         : is_tight ? "TIGHT"
                    : "pass",
         {9, fails ? Ink::white : ink, fails || is_tight},
         row.measures_over()              ? "gauged"
         : report_.options().has_errors() ? hilo_text(row.mark->judged_mm, row.limit_mm)
         : is_tight                       ? "pass"
                                          : "");
    const Box blank{lefts_[as_built] + 3, y_ + 3.5, page_.right() - lefts_[as_built] - 5, row_height - 7};
    pdf_.fill(blank, Ink::white);
    pdf_.outline(blank, Ink::grey, 0.5);
    if (row.measured_mm)
      pdf_.label({blank.x, blank.y + 4}, blank.width, hilo_text(*row.measured_mm, row.limit_mm),
                 {10, Ink::black, true, PANGO_ALIGN_CENTER});
  }

  Pdf& pdf_;
  Box page_;
  const Report& report_;

  std::array<double, field_count + 1> lefts_{};
  double y_ = 0;  ///< The top of the row being drawn.
};

}  // namespace

std::string hilo_text(float hilo_mm, float limit_mm) {
  int decimals = 2;
  while (decimals < 6 && !passes(hilo_mm, limit_mm) && hilo_mm - limit_mm < std::pow(10, -decimals))
    ++decimals;
  return fmt::format("{:.{}f}", hilo_mm, decimals);
}

std::pair<std::string, std::string> window_text(const WeldRow& row) {
  if (!row.mark->window) return {"none", ""};
  if (row.mark->window->any) return {"any rotation", ""};
  const double from = row.mark->mark_deg - row.mark->window->below_deg;
  const double to = row.mark->mark_deg + row.mark->window->above_deg;
  const auto reading = [&](double degrees) { return row.tape_mm(std::fmod(degrees + 360, 360)); };
  return {fmt::format("{:.0f} to {:.0f}", reading(from), reading(to)),
          fmt::format("−{:.1f}° +{:.1f}°{}", row.mark->window->below_deg, row.mark->window->above_deg,
                      from < 0 || to >= 360 ? " via datum" : "")};
}

std::string rack_place(const SurveyedPipe& pipe) {
  return pipe.rack + (pipe.rack.empty() || pipe.slot.empty() ? "" : " / ") + pipe.slot;
}

Pages weld_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk) {
  Pages pages;
  for (const std::vector<Line>& lines : paginate(report, page.height - head_height, only_stalk))
    pages.emplace_back([=, &report](Pdf& pdf) { WeldTable(pdf, page, report).draw_page(lines); });
  return pages;
}

}  // namespace pipefit
