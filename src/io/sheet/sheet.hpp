#pragma once

#include <set>
#include <string>

#include "report/report.hpp"

namespace pipefit {

/// A PDF.
struct Printed {
  std::string bytes;
  std::set<std::string> unprintable;  ///< Texts with characters that no installed font has.
};

/// For the crew: how to measure, the welds, and any lists for the machinist and the rack; or those of one
/// stalk, counted from 1.
Printed marking_sheet(const Report& report, std::optional<std::uint32_t> stalk = {});

/// For the engineer: the bound, the comparison, the settings, the wall and the inputs.
Printed engineers_report(const Report& report, std::span<const ComparedOrder> comparison);

/// Old marks beside new.
Printed changes_page(const Report& report, const Changes& changes);

/// The hand-over record.
Printed log_pages(const Report& report);

}  // namespace pipefit
