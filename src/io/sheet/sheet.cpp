#include "io/sheet/sheet.hpp"

#include <algorithm>
#include <iterator>

#include "io/sheet/binding.hpp"
#include "io/sheet/sheet_picks.hpp"
#include "io/sheet/sheet_summary.hpp"
#include "io/sheet/sheet_wall.hpp"
#include "io/sheet/sheet_welds.hpp"

namespace pipefit {

Printed marking_sheet(const Project& project, std::optional<std::uint32_t> stalk) {
  const std::vector<WeldFigures> welds = weld_figures(project);
  const Box page = page_box(project);
  Pages pages{[&](Pdf& pdf) {
    stalk ? draw_stalk_summary(pdf, page, project, welds, *stalk) : draw_summary(pdf, page, project, welds);
  }};
  std::ranges::move(weld_pages(page, project, welds, stalk), std::back_inserter(pages));
  std::ranges::move(wall_pages(page, project, welds, stalk), std::back_inserter(pages));
  std::ranges::move(picking_pages(page, project, stalk), std::back_inserter(pages));
  return bind_pages(project, "Marking sheet", pages);
}

}  // namespace pipefit
