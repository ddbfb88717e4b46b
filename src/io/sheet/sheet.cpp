#include "io/sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/sheet/sheet_picks.hpp"
#include "io/sheet/sheet_summary.hpp"
#include "io/sheet/sheet_welds.hpp"
#include "text/checksum.hpp"

namespace pipefit {
namespace {

constexpr double margin = 36;  ///< Points.

/// Tells one printing of a job's sheet from the next.
std::string plan_mark(const Project& project) {
  Checksum checksum;
  for (const Weld& weld : project.plan->welds)
    checksum.add(fmt::format("{},{},{}\n", project.lot().label(weld.fixed), project.lot().label(weld.loose),
                             weld.fit.step));
  return checksum.finish().substr(0, 8);
}

}  // namespace

std::string marking_sheet(const Project& project) {
  const std::vector<WeldFigures> welds = weld_figures(project);
  const Spot paper = project.sheet_options.paper == Paper::a4 ? Spot{595.276, 841.89} : Spot{612, 792};
  const Box page{margin, margin, paper.x - 2 * margin, paper.y - 2 * margin - 14};
  Pages pages{[&](Pdf& pdf) { draw_summary(pdf, page, project, welds); }};
  std::ranges::move(weld_pages(page, project, welds), std::back_inserter(pages));
  std::ranges::move(picking_pages(page, project), std::back_inserter(pages));
  const auto& inputs = project.survey->inputs;
  const std::string footer =
      fmt::format("pipefit  ·  plan {}  ·  {}", plan_mark(project), inputs.empty() ? "" : inputs[0].name);

  Pdf pdf(paper.x, paper.y, "Marking sheet");
  for (std::size_t i = 0; i < pages.size(); ++i) {
    pages[i](pdf);
    pdf.label({page.x, page.bottom() + 10}, page.width - 80, footer, {7.5, Ink::grey});
    pdf.label({page.right() - 80, page.bottom() + 10}, 80, fmt::format("Page {} of {}", i + 1, pages.size()),
              {7.5, Ink::grey, false, PANGO_ALIGN_RIGHT});
    pdf.end_page();
  }
  return pdf.finish();
}

}  // namespace pipefit
