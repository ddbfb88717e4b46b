#pragma once

// Is sorting worth it?

#include <array>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/pair_source.hpp"
#include "core/plan.hpp"

namespace pipefit {

/// How a way of ordering the pipes turns out.
struct Outcome {
  float worst_mm = 0;
  double mean_mm = 0;
  std::uint32_t passing = 0;
  std::uint32_t welds = 0;
  std::uint32_t turns = 0;
  float worst_judged_mm = 0;
  double worst_share = 0;  ///< Of its limit.

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

Outcome outcome_of(const Plan& plan);

/// The first three are open strings of the pipes not rejected, stopped at the length of the plan's string.
/// One that cannot keep the yard's rules is left out.
struct Summary {
  std::optional<Outcome> unrotated;  ///< Delivery order, each pipe at rotation 0.
  std::optional<Outcome> delivery;   ///< Delivery order, each pipe at its best rotation.
  std::optional<Outcome> greedy;
  Outcome best;  ///< The plan itself, if its method is best.
  /// The four strings in that order, to be looked at; null for one left out, and for the plan itself.
  std::array<std::shared_ptr<const Plan>, 4> strings;
};

/// The first three strings of a summary, with all that they take from the plan.
struct SimpleStrings {
  Plan blank;
  std::uint32_t pipes = 0;
  std::array<std::shared_ptr<const Plan>, 3> strings;
};

/// Of the plan's length, or of all the stock if it has no welds. Throws Cancelled.
SimpleStrings simple_strings(const Lot& lot, PairSource& pairs, const Plan& plan,
                             const std::stop_token& stop);

/// For a plan in greedy or delivery order this makes the best plan too. It takes the strings that are
/// `known`, which must be of the same lot and pairs, if they suit the plan. Throws Cancelled.
Summary summarise(const Lot& lot, PairSource& pairs, const Plan& plan, const std::stop_token& stop = {},
                  const std::optional<SimpleStrings>& known = {});

/// What it would take for every weld still to be made to pass.
struct Shortfall {
  float reachable_limit_mm = 0;  ///< The limit that the plan meets: its worst weld still to be made.
  bool proved = false;           ///< No string under the plan's options meets the present limit.
  /// Meeting the present limit was found to need a string this many pipes shorter; 0 if a better order is
  /// enough. None if no weld passes, if no such ring was found, or under rules that depend on the place.
  std::optional<std::uint32_t> set_aside;
};

/// None if every weld still to be made passes. Costs about as much as a plan. Throws Cancelled.
std::optional<Shortfall> find_shortfall(const Lot& lot, PairSource& pairs, const Plan& plan,
                                        const std::stop_token& stop = {});

}  // namespace pipefit
