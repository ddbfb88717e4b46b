#pragma once

// Is sorting worth it, and what do the yard's rules cost? Each function throws Cancelled.

#include <future>

#include "report/report.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {

/// Finding a larger lot's partners again would take longer than its plan did.
inline constexpr std::uint32_t most_matched_again = 1000;

struct Summary {
  /// Open strings of the usable pipes, stopped at the length of the plan's: in delivery order at rotation 0,
  /// the same at the best rotations, and in greedy order. Then the best string. One is null if it cannot keep
  /// the yard's rules, and the last if it is the plan itself.
  std::array<std::shared_ptr<const Report>, 4> orders;
  Verdict best;
  bool is_as_built = false;  ///< That is the plan of a job under way, and so may be the best no longer.
};

/// Lays a summary's simple strings on another thread while a plan is made, as that leaves most cores idle.
class Summariser {
 public:
  Summariser() = default;
  Summariser(const Summariser&) = delete;
  Summariser& operator=(const Summariser&) = delete;
  ~Summariser() { stop_.request_stop(); }

  /// Optional, and needs the partners. Does nothing unless the options are for a first plan whose count of
  /// pipes is
  /// known, with no limit on the wall.
  void begin(const Project& project, const PlanOptions& options, const Pairs& pairs);
  /// For a plan in greedy or delivery order this makes the best plan too.
  Summary finish(const Report& report, Pairs& pairs, const std::stop_token& stop = {});

 private:
  Pairs::Partners partners_;  ///< From which the strings come.
  std::stop_source stop_;
  std::future<Summary> begun_;
};

/// Those that keep the yard's rules.
std::vector<ComparedOrder> compared_orders(const Summary& summary);

/// What it would take for every weld still to be made to pass.
struct Shortfall {
  float reachable_limit_mm = 0;  ///< The limit that the plan meets: its worst weld still to be made.
  bool proved = false;           ///< No string under the plan's options meets the present limit.
  std::optional<std::uint32_t> set_aside;  ///< See pipes_to_set_aside().
};

/// None if every weld still to be made passes. Costs about as much as a plan.
std::optional<Shortfall> find_shortfall(const Report& report, Pairs& pairs, const std::stop_token& stop = {});

std::string shortfall_verdict(const PlanOptions& options, const Shortfall& shortfall);

/// Of a string that a short search found, so the true gain is at least as large.
struct RuleCost {
  std::string_view rule;  ///< The setting's name.
  Verdict without;        ///< With all the other rules.
};

/// What a short search finds under the goal that the plan does not have.
struct OtherGoal {
  PlanGoal goal = PlanGoal::worst;
  Verdict verdict;
};

/// What short searches find under other options.
struct Alternatives {
  std::vector<RuleCost> rule_costs;  ///< One for each rule that the plan has.
  /// None unless welds that are still to be made fail, and the goal decides which.
  std::optional<OtherGoal> other_goal;
};

/// The searches run side by side.
Alternatives find_alternatives(const Report& report, Pairs& pairs, const std::stop_token& stop = {});

std::string other_goal_verdict(const OtherGoal& other);

struct ReachRow {
  std::uint32_t reach = 0;
  Verdict verdict;
};

/// What has been found out about a plan so far.
struct Comparisons {
  std::optional<Summary> summary;
  std::optional<Shortfall> shortfall;
  Alternatives alternatives;
  std::vector<ReachRow> reaches;  ///< On request.

  /// The other orders and the other goal, then the plan without each rule, then each reach.
  std::vector<ComparedOrder> rows() const;
};

/// The plan's other options under a reach of 1, 5, 10 and 20, of which those are left out that pins or made
/// welds do not allow. Throws InputError for a ring or only_passing.
std::vector<ReachRow> reach_rows(const Report& report, Pairs& pairs, const std::stop_token& stop = {});

}  // namespace pipefit
