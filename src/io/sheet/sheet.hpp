#pragma once

#include <set>
#include <string>

#include "report/report.hpp"

namespace pipefit {

/// The one page, from 0, that is wanted as pixels for the screen. Without it, all are wanted as a PDF.
using ScreenPage = std::optional<std::size_t>;

struct Printed {
  std::string bytes;                  ///< See Pdf::finish().
  std::set<std::string> unprintable;  ///< Texts with characters that no installed font has.
  std::size_t pages = 0;
  int pixels_across = 0;  ///< Of a page for the screen.
};

/// For the crew: how to measure, the welds, and any lists for the machinist and the rack; or those of one
/// stalk, counted from 1.
Printed marking_sheet(const Report& report, std::optional<std::uint32_t> stalk = {}, ScreenPage only = {});

/// For the engineer: the bound, the comparison, the settings, the wall and the inputs.
Printed engineers_report(const Report& report, std::span<const ComparedOrder> comparison,
                         ScreenPage only = {});

/// Old marks beside new.
Printed changes_page(const Report& report, const Changes& changes, ScreenPage only = {});

/// The hand-over record.
Printed log_pages(const Report& report, ScreenPage only = {});

}  // namespace pipefit
