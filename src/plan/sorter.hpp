#pragma once

#include "plan/planner.hpp"

namespace pipefit::planning {

/// The best string found with the places that the rules want, cut where it needs to be, and in no stalks yet.
/// It knows nothing of a length in metres.
Solution sort_pieces(const Rules& rules, PairSource& pairs, const String& present,
                     const Searching& searching);

}  // namespace pipefit::planning
