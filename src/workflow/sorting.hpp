#pragma once

#include "core/breach.hpp"
#include "workflow/edit.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {

/// A rule that a fact has broken stays, and is reported. One that is broken from the start is a mistake.
/// Throws InputError.
void refuse_rules_broken_at_once(const Rules& rules, const Walk& walked, const std::optional<Plan>& before);

/// After a sort that nobody asked for, changes still count from the marks that they counted from.
enum class Asked { no, yes };

/// Orders all but the made welds and the pipes set aside, and gives the rules that it kept.
Rules sort_project(Edit& edit, PlanOptions options, Asked asked, Pairs& pairs, const std::stop_token& stop);

}  // namespace pipefit
