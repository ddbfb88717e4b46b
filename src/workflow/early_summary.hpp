#pragma once

#include <future>

#include "plan/summary.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {

/// A summary whose simple strings are laid on another thread while the plan is made, as that leaves most
/// cores idle.
class EarlySummary {
 public:
  EarlySummary() = default;
  EarlySummary(const EarlySummary&) = delete;
  EarlySummary& operator=(const EarlySummary&) = delete;
  ~EarlySummary() { stop_.request_stop(); }

  /// Needs the partners. Does nothing unless the options are for a first plan of the whole lot, with no rule
  /// that makes simple strings a search.
  void begin(const Project& project, const PlanOptions& options, const Pairs& pairs);
  /// What summarise() gives for the project's plan, whether or not it was begun.
  Summary finish(const Project& project, Pairs& pairs);

 private:
  Pairs::Partners partners_;  ///< From which the strings come.
  std::stop_source stop_;
  std::future<SimpleStrings> strings_;
};

}  // namespace pipefit
