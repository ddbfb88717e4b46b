#pragma once

#include "project/project.hpp"

namespace pipefit {

/// Makes the end items that these options name the lot's. A round bore joins the lot at its end, and stays
/// there, since old papers may name it. An item that has both its scans is a pipe again once it is not named.
/// No profile changes. Throws InputError.
void take_items(Project& project, const PlanOptions& options);

}  // namespace pipefit
