#pragma once

#include "workflow/edit.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {

/// After a sort that nobody asked for, changes still count from the marks that they counted from.
enum class Asked { no, yes };

/// Orders all but the made welds and the pipes set aside, and gives the rules that it kept.
Rules sort_project(Edit& edit, PlanOptions options, Asked asked, Pairs& pairs, const std::stop_token& stop);

}  // namespace pipefit
