#pragma once

// From the facts of an edit to a whole string again. Each function needs a plan, and throws as apply() does.

#include "workflow/edit.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {

/// Sees to what new scans and tallies have left pending, and says whether the string must be mended.
bool assess_damage(Edit& edit);

struct Mended {
  Project project;
  std::optional<double> least_window_deg;  ///< See Mend.
  /// Those that it keeps. None if no mend keeps them, so that the gaps were only closed.
  std::optional<Rules> rules;
};

/// From one to five, the best first.
std::vector<Mended> find_mended(const Edit& edit, Pairs& pairs, const std::stop_token& stop);

/// Takes the one that the edit has chosen, and gives its rules.
std::optional<Rules> mend_project(Edit& edit, Pairs& pairs, const std::stop_token& stop);

}  // namespace pipefit
