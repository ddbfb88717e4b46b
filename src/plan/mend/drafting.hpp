#pragma once

#include <vector>

#include "plan/mend/judge.hpp"

namespace pipefit::planning {

/// The best drafts that chains lead to from these strings, in order. Seams are not rolled yet.
std::vector<Draft> find_drafts(Judge& judge, std::vector<Entries> starts);

}  // namespace pipefit::planning
