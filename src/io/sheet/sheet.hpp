#pragma once

#include <string>

#include "io/sheet/printed.hpp"
#include "report/report.hpp"

namespace pipefit {

/// For the crew: a summary page, the welds, and any picking list; or those of one stalk, counted from 1.
Printed marking_sheet(const Report& report, std::optional<std::uint32_t> stalk = {});

/// Old marks beside new.
Printed changes_page(const Report& report, const Changes& changes);

/// The hand-over record.
Printed log_pages(const Report& report);

}  // namespace pipefit
