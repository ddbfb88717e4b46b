#pragma once

// The one walk along a string that checks the yard's rules. Searches may keep a rule by their own means, but
// whatever they return is judged here.

#include "core/rules.hpp"

namespace pipefit {

struct Breach {
  enum class Rule { sections, pin, turns, reach, seam_apart, seam_within, outside_limit, max_scf };

  Rule rule = Rule::pin;
  Pipe pipe = 0;            ///< For a rule about a weld, its loose pipe.
  std::uint32_t place = 0;  ///< Where that pipe is or, if it is pinned, should be.
  /// What was found, in the rule's own unit: a count, a depth, degrees, mm or a factor.
  double found = 0;
  /// How far the order is from keeping the rule, to guide a search.
  std::uint32_t distance = 1;
  /// Something that has happened in the yard is the cause, so no solver is to blame.
  bool is_fact = false;

  /// The distance of an order that no small change will mend.
  static constexpr std::uint32_t hopeless = 1'000'000;
};

struct Walk {
  std::vector<Breach> breaches;
  std::uint64_t work = 0;  ///< What it took to follow the rack.

  /// The sum over the breaches that are no facts.
  std::uint32_t distance() const;
  /// The first of those, or null.
  const Breach* first_fault() const;
};

/// The rules for the order alone: sections, pins, turns and reach.
Walk walk(const Rules& rules, std::span<const End> entries);

/// Those, and the rules for the marks. To check the wall takes as long as to measure every weld, and the
/// rules' lot must then have the string's counterbores cut.
Walk walk(const Rules& rules, const String& string, bool checks_wall = true);

/// How one weld, into this place, breaks a limit on the wall.
std::optional<Breach> wall_breach(const Rules& rules, const Weld& weld, std::uint32_t place);

/// The option that sets the rule.
std::string_view option_of(const Breach& breach, const PlanOptions& options);

/// A clause that names the pipe, the figure and the option.
std::string describe(const Breach& breach, const Lot& lot, const PlanOptions& options);

}  // namespace pipefit
