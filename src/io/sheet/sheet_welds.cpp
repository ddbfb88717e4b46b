#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/sheet/figures.hpp"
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
  std::string_view without_tape;  ///< The detail then.
  double share;                   ///< Of the page's width, without the seam's column.
  PangoAlignment align;
};

constexpr std::array<Heading, field_count> headings{{
    {"Weld", "", "", 0.09, PANGO_ALIGN_LEFT},
    {"Fixed pipe", "on the string", "on the string", 0.16, PANGO_ALIGN_LEFT},
    {"Loose pipe", "to be added", "to be added", 0.18, PANGO_ALIGN_LEFT},
    {"Mark", "tape mm, angle", "angle, clock", 0.105, PANGO_ALIGN_RIGHT},
    {"Window", "tape mm, angle", "angle", 0.175, PANGO_ALIGN_CENTER},
    {"Loose seam", "at tape, gap", "at angle, gap", 0.125, PANGO_ALIGN_CENTER},
    {"Hi-lo mm", "worst at tape, angle", "worst at angle, clock", 0.13, PANGO_ALIGN_CENTER},
    {"Result", "", "", 0.07, PANGO_ALIGN_CENTER},
    {"As built", "mm", "mm", 0.09, PANGO_ALIGN_CENTER},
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
  const bool zoned =
      !report.options().zones.empty() ||
      std::ranges::count(welds, report.options().limit_mm, &WeldRow::limit_mm) < std::ssize(welds);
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
        return zoned &&
               (last.kind != weld || last.weld->zone != row->zone || last.weld->limit_mm != row->limit_mm);
      };
      if (room < (starts_a_zone() ? first_weld : row_height)) add({continued_stalk, number});
      if (starts_a_zone()) add({zone, number, &*row});
      add({weld, number, &*row});
    }
  }
  return pages;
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
    pdf_.label({page_.x, page_.y}, page_.width,
               measuring_phrase(report_) + ", as you face the fixed end and look into it.",
               {9.5, Ink::blue, true});
    y_ = page_.y + head_height - row_height;
    for (std::size_t i = 0; i < field_count; ++i)
      cell(static_cast<Field>(i), headings.at(i).name, {9, Ink::black, true},
           i == result && report_.options().has_errors() ? "judged"
           : report_.first_tape()                        ? headings.at(i).detail
                                                         : headings.at(i).without_tape);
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
    std::string text = fmt::format("{}, {}", counted(report_.pipes(stalk), "pipe"),
                                   length_phrase(report_, report_.length_m(stalk)));
    if (line.kind == Line::Kind::continued_stalk)
      text += "  ·  continued";
    else
      text += fmt::format(
          "  ·  start with {}, {} end forward{}", isolated(report_.lot().short_name(tail.pipe())),
          report_.lot().side_name(tail.other()),
          tail.side() == Side::south && !report_.lot().is_item(tail.pipe()) ? " (TURN it end for end)" : "");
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
    const std::string title = zone == nullptr ? (report_.options().zones.empty() ? "" : "Outside the zones")
                              : zone->name.empty()
                                  ? "Zone " + zone->span()
                                  : fmt::format("Zone {} ({})", isolated(zone->name), zone->span());
    const TextStyle style{9, zone != nullptr ? Ink::white : Ink::black, true};
    pdf_.fill({page_.x, y_ + 2, page_.width, zone_height - 3}, zone != nullptr ? Ink::grey : Ink::shade);
    pdf_.label({page_.x + 3, y_ + 3.5}, page_.width - 110, title, style);
    pdf_.label({page_.right() - 103, y_ + 3.5}, 100, fmt::format("limit {} mm", row.limit_mm),
               {style.size, style.ink, true, PANGO_ALIGN_RIGHT});
  }

  /// Where the loose pipe's seam lands, on the same tape as the mark.
  void draw_seam(const WeldRow& row, Ink ink) {
    const double angle = row.mark->mark_deg - report_.lot().seam_deg(row.loose);
    const std::string reading = place_text(row.tape, angle).first;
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

    cell(weld, row.tag.text(), {10, ink, true}, row.made ? "made" : row.changed ? "CHANGED" : "", loud);
    const auto end_cell = [&](Field field, std::size_t side, const std::string& remark) {
      const bool is_cut = row.cuts.at(side).pending_mm() > 0;
      cell(field, isolated(lot.short_name(row.end(side).pipe())), {10, ink, field == loose},
           fmt::format("{}{}{}", lot.side_name(row.end(side)), is_cut ? ", BORE" : "", remark),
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
    const auto [mark, lesser] = place_text(row.tape, row.mark->mark_deg);
    cell(tape, mark, {12.5, row.made ? ink : Ink::blue, true}, (row.by_hand ? "by hand " : "") + lesser);
    const auto [readings, angles] = window_text(row.figures(), row.mark->mark_deg);
    const auto [worst_at, worst_lesser] = place_text(row.tape, row.mark->worst_at_deg);
    cell(window, readings, {9.5, ink}, angles);
    if (row.mark->seam_gap_deg) draw_seam(row, ink);
    cell(hilo, hilo_text(row.mark->hilo_mm, row.limit_mm), {10, row.fails() ? Ink::red : ink, row.fails()},
         fmt::format("at {}, {}", worst_at, worst_lesser));
    const bool fails = row.fails();
    const bool is_tight = row.is_tight() && !row.made;
    const Box badge{lefts_[result] + 2, y_ + 3, lefts_[as_built] - lefts_[result] - 4, 12.5};
    if (fails) pdf_.fill(badge, Ink::red);
    if (is_tight || row.result() == Result::awaiting) pdf_.outline(badge, Ink::black, 0.8);
    cell(result, result_word(row), {9, fails ? Ink::white : ink, !row.passes() || is_tight},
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

Pages weld_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk) {
  Pages pages;
  for (const std::vector<Line>& lines : paginate(report, page.height - head_height, only_stalk))
    pages.emplace_back([=, &report](Pdf& pdf) { WeldTable(pdf, page, report).draw_page(lines); });
  return pages;
}

}  // namespace pipefit
