#pragma once

#include <array>
#include <memory>
#include <optional>
#include <stop_token>

#include "clean/prepared_lot.hpp"
#include "core/plan.hpp"

namespace pipefit {

enum class Paper { a4, letter };

inline constexpr std::array<std::string_view, 2> paper_names{"a4", "letter"};

std::string_view name_of(Paper paper);
/// Throws InputError, listing the sizes.
Paper parse_paper(std::string_view name);

struct SheetOptions {
  Paper paper = Paper::a4;
  std::optional<double> tape_diameter_mm;  ///< The outside diameter. Without it the tape lies in the bore.

  friend bool operator==(const SheetOptions&, const SheetOptions&) = default;
};

/// A job's whole state. The facts, which are the scans and what was made of them, lie beside the plan, where
/// undo does not reach. They are shared and never change, so a copy is a cheap snapshot.
struct Project {
  std::shared_ptr<const Survey> survey;
  ScanOptions scan_options;
  std::shared_ptr<const PreparedLot> prepared;
  SheetOptions sheet_options;
  std::optional<Plan> plan;

  const Lot& lot() const { return prepared->lot; }
  /// The plan's, or plain hi-lo if there is none.
  WeldRule rule() const { return plan ? WeldRule(lot(), plan->options) : WeldRule(lot(), PairRule{}); }
  /// The options, with the diameter that angles given as lengths are taped on: the outside, or the median
  /// bore.
  PlanOptions taped(PlanOptions options) const;

  /// Facts are equal if they are shared.
  friend bool operator==(const Project&, const Project&) = default;
};

/// Prepares the survey's lot; see prepare_lot().
Project new_project(Survey survey, const ScanOptions& options, const std::stop_token& stop = {});
/// A generated lot as it stands, bit for bit. `origin` says on the sheet where it came from.
Project new_project(const Lot& lot, const std::string& origin);

}  // namespace pipefit
