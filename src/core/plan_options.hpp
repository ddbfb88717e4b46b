#pragma once

#include <optional>
#include <string>

#include "core/angle.hpp"
#include "core/end.hpp"
#include "core/names.hpp"

namespace pipefit {

enum class Method { best, greedy, delivery };
/// What a plan makes least first: the worst share of its limit that a weld takes, or the failing welds.
enum class PlanGoal { worst, passing };

inline constexpr std::array<std::string_view, 3> method_names{"best", "greedy", "delivery"};
inline constexpr std::array<std::string_view, 2> goal_names{"worst", "passing"};

/// Welds with a limit of their own.
struct Zone {
  static constexpr std::size_t most = 200;

  double from = 0;  ///< Weld numbers from 1, or metres. Both belong to the zone.
  double to = 0;
  bool in_metres = false;
  float limit_mm = 0;
  std::string name;

  /// Such as "1-30" or "730m-1040m".
  std::string span() const { return fmt::format("{0}{2}-{1}{2}", from, to, in_metres ? "m" : ""); }
  std::string title() const { return name.empty() ? span() : name; }
  /// The weld with this number, which lies `metres` along.
  bool holds(std::size_t number, double metres) const {
    const double place = in_metres ? metres : static_cast<double>(number);
    constexpr double slack = 1e-7;  // Lengths add with rounding.
    return place > from - slack && place < to + slack;
  }

  /// Throws InputError.
  void check() const {
    if (!(from >= (in_metres ? 0 : 1) && to >= from && to < 1e9) ||
        (!in_metres && (from != std::floor(from) || to != std::floor(to))))
      throw InputError(
          fmt::format(
              "the zone {} must run upwards, over weld numbers from 1 or over metres such as 730m-1040m",
              span()),
          "zone");
    if (!(limit_mm >= 1e-6F && limit_mm < 1e6F))
      throw InputError(fmt::format("the zone {} needs a limit above 0 mm", span()), "zone");
  }

  friend bool operator==(const Zone&, const Zone&) = default;
};

struct Pin {
  static constexpr std::uint32_t last = 0;

  std::string pipe;
  std::uint32_t place = 0;  ///< Among the string's pipes, from 1; or the last.

  std::string text() const {
    return fmt::format("{}@{}", pipe, place == last ? "last" : std::to_string(place));
  }

  friend bool operator==(const Pin&, const Pin&) = default;
};

/// What a string begins or ends at, such as a flange or a pup. It stands in the lot as a pipe of no length.
struct EndItem {
  std::string name;
  Side side = Side::north;  ///< Of the end that is welded.
  double round_mm = 0;      ///< The diameter of a round bore; 0 for an end that is scanned.

  friend bool operator==(const EndItem&, const EndItem&) = default;
};

struct Range {
  double least = 0;
  double most = 0;

  friend bool operator==(const Range&, const Range&) = default;
};

/// Marks that exceed these are forbidden.
struct WallLimits {
  std::optional<float> outside_mm;
  std::optional<double> scf;

  bool any() const { return outside_mm || scf; }

  friend bool operator==(const WallLimits&, const WallLimits&) = default;
};

/// What the yard asks of a plan. docs/planning.md, yard.md and wall.md say what each means, and which
/// combine.
struct PlanOptions {
  Method method = Method::best;
  float limit_mm = 0.5F;
  std::optional<std::uint32_t> keep;
  bool only_passing = false;
  bool no_flip = false;
  bool ring = false;
  std::optional<std::uint32_t> stalks;
  std::optional<double> stalk_length_m;
  PlanGoal goal = PlanGoal::worst;
  std::optional<double> length_m;

  // Rules for a pair of ends.
  Angle mark_error;
  float scan_error_mm = 0;
  Angle seam_apart;
  bool seams_on_datum = false;  ///< Where no tally says otherwise.

  // Rules that depend on the place in the string.
  std::optional<Angle> seam_within;
  std::vector<Zone> zones;
  std::vector<Pin> pins;
  std::optional<std::uint32_t> reach;
  std::optional<std::uint32_t> max_turns;
  std::optional<EndItem> start_with;
  std::optional<EndItem> end_with;

  // The wall.
  std::optional<float> outside_limit_mm;
  std::optional<double> max_scf;
  bool counterbore = false;
  std::optional<double> min_wall_mm;
  double diameter_step_mm = 0.1;
  std::vector<double> bore_sizes_mm;  ///< Ascending. If there are any, they take the place of the step.
  float counterbore_margin_mm = 0.05F;
  bool centre_cuts = true;  ///< A cut end is centred as its next scan will be.

  // Tolerances, besides the minimum wall. A pipe outside them is held.
  std::optional<Range> bore_range_mm;
  std::optional<Range> outside_range_mm;
  std::optional<double> max_out_of_roundness_mm;
  std::optional<double> max_outside_out_of_roundness_mm;
  std::optional<double> max_wall_mm;

  /// What angles that are lengths were taped on, when they were set; 0 if there are none.
  double angle_diameter_mm = 0;

  double degrees(Angle angle) const { return angle.degrees(angle_diameter_mm); }
  bool has_lengths() const {
    return mark_error.is_length || seam_apart.is_length || seam_within.value_or(Angle{}).is_length;
  }
  /// Between the seams of a weld at its mark, so that the rule holds when the mark is missed.
  double planned_gap_deg() const {
    return seam_apart.value > 0 ? degrees(seam_apart) + degrees(mark_error) : 0;
  }
  WallLimits wall_limits() const { return {outside_limit_mm, max_scf}; }
  bool has_errors() const { return mark_error.value > 0 || scan_error_mm > 0; }
  bool has_seam_rule() const { return seam_apart.value > 0 || seam_within; }
  std::optional<std::uint32_t> most_turns() const { return no_flip ? 0 : max_turns; }
  /// Whether a string may leave usable pipes out.
  bool chooses_pipes() const { return keep || length_m || only_passing; }
  bool has_items_of(const PlanOptions& other) const {
    return start_with == other.start_with && end_with == other.end_with;
  }
  std::vector<EndItem> items() const {
    std::vector<EndItem> all;
    for (const auto& item : {start_with, end_with})
      if (item) all.push_back(*item);
    return all;
  }
  /// The option of the first rule that depends on the place in the string; empty if there is none.
  std::string_view place_rule() const {
    return seam_within         ? "seam-within"
           : !zones.empty()    ? "zone"
           : !pins.empty()     ? "pin"
           : reach             ? "reach"
           : most_turns() > 0U ? "max-turns"
           : end_with          ? "end-with"
                               : "";
  }
  bool has_place_rule() const { return !place_rule().empty(); }
  /// Whether the fewest failing welds come first.
  bool counts_failing() const { return counterbore || goal == PlanGoal::passing; }
  /// Whether other limits would give another string.
  bool orders_by_limits() const { return only_passing || counts_failing() || !zones.empty(); }

  /// Of the zones that hold the weld with this number, which lies `metres` along, the one with the least
  /// limit.
  std::optional<std::uint32_t> zone_at(std::size_t number, double metres) const {
    std::optional<std::uint32_t> found;
    for (std::uint32_t at = 0; at < zones.size(); ++at)
      if (zones[at].holds(number, metres) && (!found || zones[at].limit_mm < zones[*found].limit_mm))
        found = at;
    return found;
  }
  float limit_in(std::optional<std::uint32_t> zone) const { return zone ? zones[*zone].limit_mm : limit_mm; }
  float greatest_limit() const {
    float greatest = limit_mm;
    for (const Zone& zone : zones) greatest = std::max(greatest, zone.limit_mm);
    return greatest;
  }

  float least_limit() const {
    float least = limit_mm;
    for (const Zone& zone : zones) least = std::min(least, zone.limit_mm);
    return least;
  }

  friend bool operator==(const PlanOptions&, const PlanOptions&) = default;
};

inline std::string_view name_of(Method method) {
  return name_in(method_names, method);
}

inline std::string_view name_of(PlanGoal goal) {
  return name_in(goal_names, goal);
}

/// Throws InputError, listing the methods.
inline Method parse_method(std::string_view name) {
  return parse_name<Method>(name, method_names, "method");
}

}  // namespace pipefit
