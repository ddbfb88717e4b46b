#pragma once

#include <deque>

#include "project/project.hpp"

namespace pipefit {

/// A few words for what led from one state of a project to the next, such as "turning weld 7". Both have
/// plans.
std::string step_name(const Project& before, const Project& after);

/// The states of the project before and after the present one.
class History {
 public:
  enum class Way { back, forth };

  static constexpr std::size_t depth = 200;

  void record(Project before);
  /// Null if there is none.
  const Project* neighbour(Way way) const { return states(way).empty() ? nullptr : &states(way).back(); }
  /// Call it once the project has taken that state.
  void step(Way way, Project left);

 private:
  const std::deque<Project>& states(Way way) const { return way == Way::back ? past_ : future_; }

  std::deque<Project> past_;
  std::deque<Project> future_;
};

}  // namespace pipefit
