#include "io/sheet/sheet.hpp"

#include <algorithm>
#include <iterator>

#include "io/sheet/binding.hpp"
#include "io/sheet/sheet_picks.hpp"
#include "io/sheet/sheet_summary.hpp"
#include "io/sheet/sheet_wall.hpp"
#include "io/sheet/sheet_welds.hpp"

namespace pipefit {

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
