#include "io/sheet/sheet.hpp"

#include <algorithm>
#include <iterator>

#include "io/sheet/parts.hpp"
#include "text/checksum.hpp"

namespace pipefit {
namespace {

constexpr double margin = 36;  ///< Points.

Spot paper_of(const Report& report) {
  return report.project.sheet_options.paper == Paper::a4 ? Spot{595.276, 841.89} : Spot{612, 792};
}

/// Tells one printing of a job's sheet from the next.
std::string plan_mark(const Report& report) {
  Checksum checksum;
  for (const Weld& weld : report.string().welds)
    checksum.add(fmt::format(
        "{},{},{}{}\n", report.lot().label(weld.fixed), report.lot().label(weld.loose), weld.step,
        weld.cuts == Cuts{} ? "" : fmt::format(",{},{}", weld.cuts[0].radius_mm, weld.cuts[1].radius_mm)));
  return checksum.finish().substr(0, 8);
}

}  // namespace

Box page_box(const Report& report) {
  const Spot paper = paper_of(report);
  return {margin, margin, paper.x - 2 * margin, paper.y - 2 * margin - 24};
}

Printed bind_pages(const Report& report, const std::string& title, const Pages& pages) {
  const Box page = page_box(report);
  const Revision* revision = report.project.ledger.revision();
  const bool is_edited = revision != nullptr && !report.changes.empty();
  const std::string job =
      report.project.sheet_options.job.empty() ? "" : report.project.sheet_options.job + "  ·  ";
  const std::string heading =
      job + (revision == nullptr ? "No revision issued"
                                 : fmt::format("Revision {} of {}", revision->name, revision->stamp.date));
  const auto& inputs = report.project.survey->inputs;
  const std::string origin = fmt::format("pipefit  ·  printed {}  ·  plan {}  ·  {}", today(),
                                         plan_mark(report), inputs.empty() ? "" : inputs[0].name);
  Pdf pdf(paper_of(report).x, paper_of(report).y, title);
  for (std::size_t i = 0; i < pages.size(); ++i) {
    pages[i](pdf);
    if (is_edited) {
      const Box banner{page.right() - 270, page.y - 20, 270, 13};
      pdf.fill(banner, Ink::black);
      pdf.label({banner.x + 3, banner.y + 1.5}, banner.width - 6,
                fmt::format("EDITED SINCE REVISION {}: these edits are not issued yet", revision->name),
                {8, Ink::white, true, PANGO_ALIGN_CENTER});
    }
    const double y = page.bottom() + 13;
    pdf.label({page.x, y}, page.width - 220, heading, {9, Ink::black, true});
    pdf.label({page.right() - 210, y + 1}, 46, "Signature", {8, Ink::grey});
    pdf.line({page.right() - 172, y + 10}, {page.right(), y + 10}, Ink::black, 0.5);
    pdf.label({page.x, y + 13}, page.width - 80, origin, small_print);
    pdf.label({page.right() - 80, y + 13}, 80, fmt::format("Page {} of {}", i + 1, pages.size()),
              small_print_right);
    pdf.end_page();
  }
  return {pdf.finish(), pdf.unprintable()};
}

Printed marking_sheet(const Report& report, std::optional<std::uint32_t> stalk) {
  const Box page = page_box(report);
  Pages pages{[&](Pdf& pdf) {
    if (stalk) return draw_stalk_summary(pdf, page, report, *stalk);
    draw_summary(pdf, page, report);
  }};
  std::ranges::move(weld_pages(page, report, stalk), std::back_inserter(pages));
  std::ranges::move(wall_pages(page, report, stalk), std::back_inserter(pages));
  std::ranges::move(picking_pages(page, report, stalk), std::back_inserter(pages));
  return bind_pages(report, "Marking sheet", pages);
}

}  // namespace pipefit
