#pragma once

#include <vector>

#include "plan/mend/judge.hpp"

namespace pipefit::planning {

/// Whether a draft may have fewer pipes than that which it comes from.
enum class Length { may_shrink, kept };

/// The best drafts that chains lead to from these strings, in order. Seams are not rolled yet.
std::vector<Draft> find_drafts(Judge& judge, std::vector<Entries> starts, Length length);

}  // namespace pipefit::planning
