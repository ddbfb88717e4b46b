#pragma once

#include "project/project.hpp"

namespace pipefit {

/// What keeps the welds and stalks from being one string of the lot; nothing if they are one.
std::optional<std::string> find_string_fault(const Plan& plan, const Lot& lot);

/// The first made weld that the plan does not have at its mark and in its stalks, or null.
const MadeWeld* find_lost_weld(const Project& project);

/// Those two, and any other way in which the plan contradicts the lot or the ledger. No project that has such
/// a fault is kept, saved or opened.
std::optional<std::string> find_fault(const Project& project);

}  // namespace pipefit
