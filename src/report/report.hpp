#pragma once

// What follows from a project's lot, options, string and ledger. Every paper, key and panel reads this, and
// judges nothing for itself.

#include "core/breach.hpp"
#include "report/changes.hpp"
#include "report/gauging.hpp"
#include "report/weld_row.hpp"

namespace pipefit {

/// The welds that could fail if the crew missed every mark by up to an angle.
struct Miss {
  double degrees = 0;
  std::uint32_t failing = 0;
};

/// The string as a whole. Welds on void scans are in no figure but the counts.
struct Verdict {
  std::uint32_t welds = 0;
  std::uint32_t passing = 0;
  std::uint32_t failing = 0;
  std::uint32_t awaiting = 0;
  std::uint32_t unmarked = 0;  ///< Those of them that are on void scans.
  std::uint32_t made = 0;
  std::uint32_t welded = 0;  ///< The run of made welds from the first.
  std::uint32_t turns = 0;
  std::uint32_t cuts = 0;        ///< The ends still to be counterbored.
  std::uint32_t worst_weld = 0;  ///< The index of the first that takes the greatest share of its limit.
  float worst_mm = 0;
  float worst_judged_mm = 0;
  double worst_share = 0;
  double mean_mm = 0;
  std::array<Miss, 2> misses{{{2}, {5}}};

  // Of the welds still to be made.
  std::uint32_t failing_remaining = 0;
  float worst_remaining_mm = 0;
  double worst_remaining_share = 0;

  // What no string with the same options and made welds can beat.
  std::uint32_t failing_bound = 0;
  double share_bound = 0;
  bool proved_optimal = false;  ///< In the first key of its goal.
};

/// One line of the machinist's list.
struct Counterbore : CutFigures {
  End end;
  std::uint32_t weld = 0;   ///< Its index.
  std::string_view caveat;  ///< Why it is not to be cut now; empty if it is.
};

/// What takes long to find, and is the same for all marks of one string.
struct Findings {
  std::vector<Comparison> readings;
  std::vector<std::string> warnings;  ///< Where those contradict the scans.
  std::vector<Event> history;
};

struct Report {
  Project project;
  std::vector<WeldRow> welds;
  std::vector<WeldRow> welds_aside;  ///< Made, in sections that are held or rejected. Only the log has them.
  std::vector<std::uint32_t> weld_numbers;  ///< By end; 0 for one that is in no weld.
  Verdict verdict;
  Changes changes;                        ///< From what the crew holds.
  std::vector<Counterbore> counterbores;  ///< The cuts that no scan shows yet, along the string.
  std::vector<Breach>
      breaches;  ///< The rules that the string breaks, since something that happened broke them.
  std::shared_ptr<const Findings> findings;
  bool is_draft = false;  ///< No saved project holds it, so its papers name no revision.

  // The pipes outside the string, ascending.
  std::vector<Pipe> spares;
  std::vector<Pipe> unscanned;  ///< Those of the spares that await a scan.
  std::vector<Pipe> held;
  std::vector<Pipe> rejected;
  std::vector<bool> is_built;  ///< For each of the lot's pipes, whether a weld on it is made.

  std::vector<Pipe> rack;  ///< The usable pipes that are not, the nearest first.

  const Lot& lot() const { return project.lot(); }
  const PlanOptions& options() const { return project.plan->options; }
  const String& string() const { return project.plan->string; }
  const Bound& bound() const { return project.plan->bound; }
  /// Those of the string, or of a stalk, without any end item.
  std::uint32_t pipes() const { return string().without_items(lot()).count; }
  std::uint32_t pipes(const Stalk& stalk) const { return string().without_items(lot(), stalk).count; }
  /// By how much the string is shorter than it is to be; 0 if it is not.
  double lacking_m() const;
  /// Those of the string, and then those that are set aside.
  std::vector<const WeldRow*> logged_welds() const;

  double length_m() const { return string().length_m(lot()); }
  double length_m(const Stalk& stalk) const { return string().length_m(lot(), stalk); }
  /// The pipes that are still on the rack when the weld at this index wants its loose one.
  std::vector<Pipe> rack_at(std::size_t weld) const;
  /// That which an old mark was printed for.
  std::optional<Tape> tape_of(const Mark& mark) const {
    return mark.figures ? mark.figures->tape : project.tape(mark.fixed);
  }
  /// Where that mark lay on it.
  std::optional<double> tape_mm(const Mark& mark) const;
  /// That of the first weld that has one.
  std::optional<Tape> first_tape() const;
  bool has_nominal_lengths() const;
  /// The last; null for a draft.
  const Revision* revision() const { return is_draft ? nullptr : project.ledger.revision(); }
  /// For papers that no saved project holds.
  Report as_draft() const;
};

/// Another string of the same pipes.
struct ComparedOrder {
  std::string key;
  std::string title;
  Verdict verdict;
};

/// What an output shows of a plan.
struct Papers {
  enum class Kind {
    plan,
    changes,  ///< Since the baseline.
    changes_by_last_issue,
    log,
    report,  ///< The engineer's.
    counterbores
  };

  Kind kind = Kind::plan;
  std::optional<std::uint32_t> stalk;     ///< From 1. Only of a plan.
  std::vector<ComparedOrder> comparison;  ///< Only for a report.
};

/// One way to mend a string.
struct Choice {
  Report report;
  /// The narrower side of the narrowest window of the welds that it touches; none if one fails, or there are
  /// none.
  std::optional<double> least_window_deg;
};

/// The project must have a plan. The report of an `earlier` state saves measuring the welds that are the
/// same.
Report evaluate(Project project, const Report* earlier = nullptr);

/// For a string that is only compared with the plan: the same, with no findings.
Report evaluate_welds(Project project, const Report* earlier = nullptr);

/// Two ends tried together, judged as the plan would judge them: in the zone of the weld between the same
/// ends, if there is one, and with the cuts that are planned for them. The report is null if there is no
/// plan.
WeldRow evaluate_trial(const Project& project, const Report* report, const Weld& trial, float limit_mm);

}  // namespace pipefit
