#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/weld_rule.hpp"

namespace pipefit {

enum class Method { best, greedy, delivery };

inline constexpr std::array<std::string_view, 3> method_names{"best", "greedy", "delivery"};

/// What the yard asks of a plan. docs/planning.md says which options combine.
struct PlanOptions {
  Method method = Method::best;
  float limit_mm = 0.5F;
  std::optional<std::uint32_t> keep;
  bool only_passing = false;
  bool no_flip = false;
  bool ring = false;
  std::optional<std::uint32_t> stalks;
  std::optional<double> stalk_length_m;

  friend bool operator==(const PlanOptions&, const PlanOptions&) = default;
};

struct Weld {
  End fixed;  ///< On the string.
  End loose;  ///< On the pipe being added.
  Fit fit;
  bool by_hand = false;  ///< A person turned it away from its best rotation. Nothing else sets this.
  bool changed = false;  ///< The last re-plan brought these two ends together.

  friend bool operator==(const Weld&, const Weld&) = default;
};

/// Consecutive pipes of the string. The weld between two stalks is a tie-in.
struct Stalk {
  std::uint32_t first = 0;  ///< A position in Plan::string().
  std::uint32_t count = 0;
  double length_m = 0;

  friend bool operator==(const Stalk&, const Stalk&) = default;
};

/// A string of pipes. Each weld's fixed end is the far end of the previous weld's loose pipe.
struct Plan {
  PlanOptions options;
  std::vector<Weld> welds;
  std::vector<Pipe> spares;
  std::vector<Pipe> rejected;
  std::vector<Stalk> stalks;  ///< They cover the string; there is one unless the options cut it.
  std::uint32_t welded = 0;   ///< The first welds are made and cannot change.

  /// No string under the same options has a smaller worst weld among those still to be made.
  float lower_bound_mm = 0;
  std::vector<End> limiting_ends;  ///< The ends that set the bound: those to machine or set aside.

  /// The pipes in order; a ring's first pipe stands once.
  std::vector<Pipe> string() const;
  /// The pipes of the made welds: one more than those, unless there are none or they close a ring.
  std::uint32_t welded_pipes() const {
    return welded == 0 || (options.ring && welded == welds.size()) ? welded : welded + 1;
  }
  /// Whether it records something that planning again would not bring back.
  bool has_yard_work() const;

  /// The first of the welds with the greatest hi-lo. Needs a weld.
  std::uint32_t worst_weld() const;

  float worst_mm() const;
  double mean_mm() const;
  /// The worst weld still to be made; 0 if all are made.
  float worst_remaining_mm() const;
  bool proved_optimal() const { return worst_remaining_mm() <= lower_bound_mm; }
  /// The hi-lo that the weld at this index may have, in mm.
  float limit_at(std::size_t /*weld*/) const { return options.limit_mm; }
  bool passes(std::size_t weld) const { return pipefit::passes(welds[weld].fit.hilo, limit_at(weld)); }
  std::uint32_t passing() const;

  friend bool operator==(const Plan&, const Plan&) = default;
};

std::string_view name_of(Method method);
/// Throws InputError, listing the methods.
Method parse_method(std::string_view name);

}  // namespace pipefit
