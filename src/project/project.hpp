#pragma once

#include <array>
#include <memory>
#include <optional>
#include <set>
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
  /// What the tape goes round. Without it, that is each end's own outside, where that is known.
  std::optional<double> tape_diameter_mm;
  bool tapes_bore = false;  ///< The tape lies in the bore instead.
  std::string job;          ///< Its title.

  friend bool operator==(const SheetOptions&, const SheetOptions&) = default;
};

/// Options of `pipefit lift`, as names and values.
using LiftOptions = std::vector<std::pair<std::string, std::string>>;

/// A lot with a plan's counterbores cut.
struct Machined {
  std::shared_ptr<const PreparedLot> prepared;
  std::map<End, float> cuts;
  bool is_centred = false;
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
  LiftOptions lift;                        ///< Empty until a lift is set up in the window.
  std::set<std::string> settings_sha256s;  ///< Of the specifications and tables of zones that it was given.
  MachinedCache machined;

  /// As it will be welded: with the plan's counterbores cut.
  const Lot& lot() const {
    return machined.latest && machined.latest->prepared == prepared ? machined.latest->lot : prepared->lot;
  }
  std::shared_ptr<const Lot> shared_lot() const;
  /// As it was scanned. Partners and the matrix are of this.
  const Lot& scanned() const { return prepared->lot; }
  const SurveyedPipe& surveyed(Pipe pipe) const { return survey->pipes[prepared->surveyed[pipe]]; }
  const Scan& scan(End end) const { return survey->scan(prepared->in_survey(end)); }

  /// None if the end's outside is not known, and no other place was asked for.
  std::optional<Tape> tape(End end) const;
  /// Throws InputError if there is none.
  Tape need_tape(End end) const;
  /// Whether the pipe's length is one that nobody measured.
  bool has_nominal_length(Pipe pipe) const { return !surveyed(pipe).length_m && !surveyed(pipe).is_item; }
  /// Throws InputError unless every pipe that may be used has the seam and the length that these rules need.
  void check_facts(const PlanOptions& options) const;
  /// Whether the same papers would be printed from both, but for their title and their size.
  bool prints_as(const Project& other) const;
  /// Throws InputError for a tape diameter that cannot be the outside of the string's pipes. Needs a plan.
  void check_tape() const;
  /// Works out anew what follows from the survey and the options for scans. No profile changes.
  void review();

  /// These options on the lot as it was scanned, in the yard as the ledger has it.
  Rules rules(const PlanOptions& options) const;
  /// The plan's own, on the lot as it will be welded. Needs a plan.
  Rules rules_as_welded() const;
  /// Those of the string, and then those that are set aside.
  std::vector<Weld> made_welds() const;

  /// Whether it records something that planning again would not bring back.
  bool has_yard_work() const;
  /// For something that happens now.
  Stamp next_stamp() const;
  /// Inputs, events and revisions, in order of time.
  std::vector<Event> history() const;
  /// The plan's, or plain hi-lo if there is none.
  WeldRule rule() const { return plan ? WeldRule(lot(), plan->options) : WeldRule(lot(), PairRule{}); }
  /// The median diameter of the pipes' bores.
  double median_bore_mm() const;
  /// The options, with the diameter that angles given as lengths are taped on: the one that is stated, or
  /// else the median outside, or else the median bore. Throws InputError where that last would loosen a rule.
  PlanOptions taped(PlanOptions options) const;

  /// Scans are equal if they are shared.
  friend bool operator==(const Project&, const Project&) = default;
};

/// Prepares the survey's lot; see prepare_lot().
Project new_project(Survey survey, const ScanOptions& options, const std::stop_token& stop = {});
/// A generated lot as it stands, bit for bit, with its seams on its datums. `origin` says on the papers where
/// it came from.
Project new_project(const Lot& lot, const std::string& origin, std::optional<double> wall_mm = {});

}  // namespace pipefit
