#include "io/sheet/sheet.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include <iterator>

#include "io/sheet/figures.hpp"
#include "io/sheet/parts.hpp"
#include "text/checksum.hpp"

namespace pipefit {
namespace {

constexpr double margin = 36;  ///< Points.

Spot paper_of(const Report& report) {
  return report.project.sheet_options.paper == Paper::a4 ? Spot{595.276, 841.89} : Spot{612, 792};
}

/// Tells one printing of a job's sheet from the next: it moves with all that a crew welds by.
std::string plan_mark(const Report& report) {
  Checksum checksum;
  for (const WeldRow& row : report.welds) {
    checksum.add(fmt::format("{},{},{},{},{},{},{},{}", row.tag.text(), row.stalk,
                             report.lot().label(row.fixed), report.lot().label(row.loose),
                             row.cuts[0].pending_mm(), row.cuts[1].pending_mm(), row.limit_mm,
                             row.tape ? row.tape->seat() : ""));
    if (row.mark)
      checksum.add(fmt::format(",{},{}\n", place_text(row.tape, row.mark->mark_deg),
                               window_text(row.figures(), row.mark->mark_deg)));
  }
  return checksum.finish().substr(0, 8);
}

}  // namespace

Box page_box(const Report& report) {
  const Spot paper = paper_of(report);
  return {margin, margin, paper.x - 2 * margin,
          paper.y - 2 * margin - (report.lot().short_names.empty() ? 24 : 34)};
}

Printed bind_pages(const Report& report, const std::string& title, const Pages& pages, ScreenPage only) {
  constexpr double pixels_per_point = 2.4;
  const Box page = page_box(report);
  const Revision* revision = report.revision();
  const std::string& name = report.project.sheet_options.job;
  const std::string heading =
      (name.empty() ? "" : isolated(name) + "  ·  ") +
      (report.is_draft ? "DRAFT"
       : revision == nullptr
           ? "No revision issued"
           : fmt::format("Revision {} of {}", isolated(revision->name), revision->stamp.date));
  const std::string alarm =
      report.is_draft ? "DRAFT: no saved project holds this plan"
      : revision != nullptr && !report.changes.empty()
          ? fmt::format("EDITED SINCE REVISION {}: these edits are not issued yet", isolated(revision->name))
          : "";
  const auto& inputs = report.project.survey->inputs;
  const std::string origin = fmt::format("pipefit  ·  printed {}  ·  plan {}  ·  {}", today(),
                                         plan_mark(report), inputs.empty() ? "" : isolated(inputs[0].name));
  Pdf pdf(paper_of(report).x, paper_of(report).y, title, only ? pixels_per_point : 0);
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (only && i != std::min(*only, pages.size() - 1)) continue;
    pages[i](pdf);
    if (!alarm.empty()) {
      const Box banner{page.right() - 270, page.y - 20, 270, 13};
      pdf.fill(banner, Ink::black);
      pdf.label({banner.x + 3, banner.y + 1.5}, banner.width - 6, alarm,
                {8, Ink::white, true, PANGO_ALIGN_CENTER});
    }
    const double y = page.bottom() + 13;
    pdf.label({page.x, y}, page.width - 220, heading, {9, Ink::black, true});
    pdf.label({page.right() - 210, y + 1}, 46, "Signature", {8, Ink::grey});
    pdf.line({page.right() - 172, y + 10}, {page.right(), y + 10}, Ink::black, 0.5);
    pdf.label({page.x, y + 13}, page.width - 80, origin, small_print);
    pdf.label({page.right() - 80, y + 13}, 80, fmt::format("Page {} of {}", i + 1, pages.size()),
              small_print_right);
    if (const Lot& lot = report.lot(); !lot.short_names.empty())
      pdf.label(
          {page.x, y + 23}, page.width,
          fmt::format("Names are shortened: {} is {}", isolated(lot.short_name(0)), isolated(lot.names[0])),
          small_print);
    pdf.end_page();
  }
  return {pdf.finish(), pdf.unprintable(), pages.size(),
          static_cast<int>(paper_of(report).x * pixels_per_point)};
}

std::string since_phrase(const Report& report, const Changes& changes) {
  if (changes.since == nullptr) return "Changes so far";
  return report.is_draft ? "Changes since the last issue"
                         : "Changes since revision " + isolated(changes.since->name);
}

Printed marking_sheet(const Report& report, std::optional<std::uint32_t> stalk, ScreenPage only) {
  const Box page = page_box(report);
  Pages pages{[&](Pdf& pdf) { draw_cover(pdf, page, report, stalk); }};
  std::ranges::move(weld_pages(page, report, stalk), std::back_inserter(pages));
  std::ranges::move(machinist_pages(page, report, stalk), std::back_inserter(pages));
  std::ranges::move(picking_pages(page, report, stalk), std::back_inserter(pages));
  return bind_pages(report, "Marking sheet", pages, only);
}

}  // namespace pipefit
