#pragma once

#include "plan/mend/judge.hpp"

namespace pipefit::planning {

/// The pipes in their places, brought to the wanted length whether or not the new welds pass. The spare that
/// fits best takes the place of each pipe that is no longer usable; the rest come, or go, at the end.
Entries refilled(Judge& judge, const Rules& rules, const Entries& entries);

}  // namespace pipefit::planning
