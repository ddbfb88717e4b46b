#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "io/project.hpp"

namespace pipefit {

struct Remeasured {
  Project project;
  std::vector<End> replaced;
  std::vector<Pipe> added;
  std::string summary;  ///< The same in a sentence, for the user.
};

/// Puts fresh scans in place of a project's own, and adds the pipes that are new. The lot keeps its point
/// count and its pipes their indices. No weld of the plan keeps a figure from an old scan: one that is made
/// or set by hand is measured again at its rotation, any other takes its best rotation and is marked as
/// changed if that moves its mark. New pipes become spares, and the bound falls to 0 until the next plan.
/// Throws InputError if a fresh scan is bad.
Remeasured remeasure(const Project& project, Survey fresh, const std::stop_token& stop = {});

}  // namespace pipefit
