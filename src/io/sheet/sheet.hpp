#pragma once

// The project must have a plan.

#include <string>

#include "io/sheet/printed.hpp"
#include "project/changes.hpp"

namespace pipefit {

/// For the crew: a summary page, the welds, and any picking list; or those of one stalk, counted from 1.
Printed marking_sheet(const Project& project, std::optional<std::uint32_t> stalk = {});

/// Old marks beside new.
Printed changes_page(const Project& project, const Changes& changes);

/// The hand-over record.
Printed log_pages(const Project& project);

}  // namespace pipefit
