#pragma once

// Each end's figures, against tolerances that the user gives. No standard's are built in.

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "clean/prepared_lot.hpp"
#include "core/plan_options.hpp"

namespace pipefit {

struct Tolerances {
  std::optional<Range> bore_mm;  ///< Diameters.
  std::optional<Range> outside_mm;
  std::optional<double> out_of_roundness_mm;
  std::optional<double> outside_out_of_roundness_mm;
  std::optional<double> max_wall_mm;
  std::optional<double> min_wall_mm;

  static Tolerances of(const PlanOptions& options) {
    return {options.bore_range_mm,
            options.outside_range_mm,
            options.max_out_of_roundness_mm,
            options.max_outside_out_of_roundness_mm,
            options.max_wall_mm,
            options.min_wall_mm};
  }

  bool any() const { return *this != Tolerances{}; }

  friend bool operator==(const Tolerances&, const Tolerances&) = default;
};

/// One figure that every end has, or every end with an outside.
struct EndFigure {
  std::string_view key;  ///< As in the outputs.
  std::string_view title;
  bool needs_outside;
  /// To a hundredth of a micrometre, as it is printed and judged.
  double (*of)(const PreparedLot&, End);
  /// Infinite where there is none.
  Range (*limits)(const Tolerances&);

  bool is_known(const Lot& lot, End end) const { return !needs_outside || lot.has_outside(end); }
};

std::span<const EndFigure> end_figures();

/// The keys of the figures that fail. Equal passes, and a figure that the end lacks fails.
std::vector<std::string_view> out_of_tolerance(const PreparedLot& prepared, End end,
                                               const Tolerances& tolerances);

/// Why a pipe is to be held, such as "P0007 S: least wall 17.9 mm, under 18"; empty if it is not. An end
/// with no outside is not held for the minimum wall, which every plan with counterbores has.
std::string reason_to_hold(const PreparedLot& prepared, Pipe pipe, const Tolerances& tolerances);

/// Throws InputError, naming the option, if one needs an outside and no end has one.
void check_tolerances(const Lot& lot, const Tolerances& tolerances);

}  // namespace pipefit
