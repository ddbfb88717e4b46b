#pragma once

// The bytes of each PDF. The project must have a plan.

#include <string>

#include "project/changes.hpp"

namespace pipefit {

/// For the crew: a summary page, the welds, and any picking list; or those of one stalk, counted from 1.
std::string marking_sheet(const Project& project, std::optional<std::uint32_t> stalk = {});

/// Old marks beside new.
std::string changes_page(const Project& project, const Changes& changes);

/// The hand-over record.
std::string log_pages(const Project& project);

}  // namespace pipefit
