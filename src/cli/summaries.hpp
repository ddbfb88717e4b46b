#pragma once

// Parts of what several subcommands print.

#include <span>

#include "workflow/comparison.hpp"

namespace pipefit {

/// What the readings and the cuts have shown.
void print_alerts(const Report& report);
void print_changes(const Report& report);
void print_comparison(const PlanOptions& options, const Comparisons& found);
void print_choices(std::span<const Choice> choices);

}  // namespace pipefit
