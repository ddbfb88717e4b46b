#pragma once

#include <array>
#include <memory>
#include <optional>
#include <stop_token>

#include "clean/prepared_lot.hpp"
#include "core/bound.hpp"
#include "line/ledger.hpp"

namespace pipefit {

enum class Paper { a4, letter };

inline constexpr std::array<std::string_view, 2> paper_names{"a4", "letter"};

/// Throws InputError, listing the sizes.
Paper parse_paper(std::string_view name);

struct SheetOptions {
  Paper paper = Paper::a4;
  std::optional<double> tape_diameter_mm;  ///< The outside diameter. Without it the tape lies in the bore.
  std::string job;                         ///< Its title.

  std::string_view tape_on() const { return tape_diameter_mm ? "outside" : "bore"; }

  friend bool operator==(const SheetOptions&, const SheetOptions&) = default;
};

/// Options of `pipefit lift`, as names and values.
using LiftOptions = std::vector<std::pair<std::string, std::string>>;

/// A lot with a plan's counterbores cut.
struct Machined {
  std::shared_ptr<const PreparedLot> prepared;
  std::map<End, float> cuts;
  Lot lot;
};

/// It follows from the rest of a project, so it makes no two differ. See apply_cuts().
struct MachinedCache {
  std::shared_ptr<const Machined> latest;

  friend bool operator==(const MachinedCache& /*a*/, const MachinedCache& /*b*/) { return true; }
};

/// What has been decided, under which options, and how good it is proved to be.
struct Plan {
  PlanOptions options;
  String string;
  Bound bound;

  friend bool operator==(const Plan&, const Plan&) = default;
};

/// A job's whole state: its scans, its plan and its ledger. All else follows from these; see
/// report/report.hpp. The large parts are shared and never change, so a copy is a cheap snapshot.
struct Project {
  std::shared_ptr<const Survey> survey;
  ScanOptions scan_options;
  std::shared_ptr<const PreparedLot> prepared;
  SheetOptions sheet_options;
  std::optional<Plan> plan;
  Ledger ledger;
  LiftOptions lift;  ///< Empty until a lift is set up in the window.
  MachinedCache machined;

  /// As it will be welded: with the plan's counterbores cut.
  const Lot& lot() const {
    return machined.latest && machined.latest->prepared == prepared ? machined.latest->lot : prepared->lot;
  }
  /// As it was scanned. Partners and the matrix are of this.
  const Lot& scanned() const { return prepared->lot; }
  const SurveyedPipe& surveyed(Pipe pipe) const { return survey->pipes[prepared->surveyed[pipe]]; }
  const Scan& scan(End end) const { return survey->scan(prepared->in_survey(end)); }

  /// What the tape lies on at an end.
  double tape_diameter_mm(End end) const;
  /// Throws InputError for a tape diameter that cannot be the outside of the string's pipes. Needs a plan.
  void check_tape() const;

  /// These options on the lot as it was scanned, in the yard as the ledger has it.
  Rules rules(const PlanOptions& options) const;
  /// The plan's own, on the lot as it will be welded. Needs a plan.
  Rules rules_as_welded() const;
  /// Whether it records something that planning again would not bring back.
  bool has_yard_work() const;
  /// For something that happens now.
  Stamp next_stamp() const;
  /// Inputs, events and revisions, in order of time.
  std::vector<Event> history() const;
  /// The plan's, or plain hi-lo if there is none.
  WeldRule rule() const { return plan ? WeldRule(lot(), plan->options) : WeldRule(lot(), PairRule{}); }
  /// The options, with the diameter that angles given as lengths are taped on: the outside, or the median
  /// bore.
  PlanOptions taped(PlanOptions options) const;

  /// Scans are equal if they are shared.
  friend bool operator==(const Project&, const Project&) = default;
};

/// Prepares the survey's lot; see prepare_lot().
Project new_project(Survey survey, const ScanOptions& options, const std::stop_token& stop = {});
/// A generated lot as it stands, bit for bit. `origin` says on the sheet where it came from.
Project new_project(const Lot& lot, const std::string& origin);

}  // namespace pipefit
