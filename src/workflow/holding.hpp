#pragma once

#include "workflow/edit.hpp"

namespace pipefit {

/// Holds the pipes that lie outside these options' tolerances, and lets go those that were held for others
/// and now lie within. A welded pipe stays in the string. Throws InputError for a tolerance that cannot be
/// judged.
void screen_pipes(Edit& edit, const PlanOptions& options);

}  // namespace pipefit
