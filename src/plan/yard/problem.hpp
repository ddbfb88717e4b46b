#pragma once

// What the yard asks at each place of the string that is still to be laid. Place `at` is the one after `at`
// other pipes of the stock, and has the weld that leads into it.

#include <tuple>

#include "core/limits.hpp"
#include "core/plan.hpp"
#include "plan/yard/pair_cache.hpp"
#include "plan/yard/seam_sector.hpp"

namespace pipefit::planning {

/// Of the welds still to be made.
struct Score {
  std::uint32_t failing = 0;
  std::uint32_t changed = 0;
  double worst = 0;  ///< The greatest share of its limit that a weld takes.
  double sum_mm = 0;

  void add(float hilo, float limit, bool is_changed) {
    failing += passes(hilo, limit) ? 0 : hilo < unweldable_mm ? 1 : limits::max_pipes;
    changed += is_changed ? 1 : 0;
    worst = std::max(worst, double{hilo} / limit);
    sum_mm += hilo;
  }
};

/// A string that keeps every rule.
struct Candidate {
  Order order;
  std::vector<std::uint32_t>
      rolls;  ///< With a seam sector: the made welds' last pipe's, if any, then each pipe's.
  Score score;
};

class Problem {
 public:
  /// `count` pipes of the stock are to follow the plan's made welds, under its options, which must have been
  /// checked. Welds that are `painted` are to be changed as little as may be.
  Problem(const Lot& lot, const Plan& plan, const Stock& stock, std::uint32_t count,
          std::span<const Weld> painted = {});

  /// Pins the pipes of the welds that are made ahead where the plan has them, the way round that they lie.
  /// False if they do not fit the places that are left.
  bool lock(const Plan& plan);

  const Stock& stock() const { return *stock_; }
  PairCache& cache() const { return cache_; }
  std::uint32_t points() const { return lot_->points; }
  std::uint32_t count() const { return count_; }
  /// The free end of the made welds, or no_node.
  Node anchor() const { return stock_->shape().anchor ? stock_->lead() : no_node; }

  /// Lower is better.
  using Rank = std::tuple<std::uint32_t, std::uint32_t, double, double>;
  Rank rank(const Score& score) const {
    return {counts_failing() ? score.failing : 0, score.changed, score.worst, score.sum_mm};
  }
  bool counts_failing() const { return is_mend() || options_->goal == PlanGoal::passing; }
  bool is_mend() const { return !painted_.empty(); }
  bool is_new(Node a, Node b) const { return is_mend() && painted_[a].mate != b; }
  /// These two are of the weld that was painted on a fixed end.
  Node painted_mate(Node a) const { return painted_[a].mate; }
  std::uint32_t painted_mark(Node a) const { return painted_[a].mark; }

  /// The limit of the weld into a place, after `metres` of the stock.
  float limit(std::uint32_t at, double metres) const {
    return options_->limit_in(options_->zone_at(made_pipes_ + at, made_m_ + metres));
  }
  std::vector<float> limits(const Order& order) const;
  bool limits_move() const { return std::ranges::any_of(options_->zones, &Zone::in_metres); }
  float usual_limit() const { return options_->limit_mm; }
  float greatest_limit() const { return options_->greatest_limit(); }
  double length_m(Node node) const { return lot_->lengths_m[stock_->end_of(node).pipe()]; }

  /// The pipe of the stock that must take the place, or no_node.
  std::uint32_t pinned(std::uint32_t at) const { return pinned_[at]; }
  bool is_pinned(std::uint32_t pipe) const { return is_pinned_[pipe]; }
  /// The node by which a place must be entered, or no_node.
  Node locked(std::uint32_t at) const { return at < locked_.size() ? locked_[at] : no_node; }
  /// The turns that the places up to this one may take, as locked pipes need the rest.
  std::uint32_t turns_up_to(std::uint32_t at) const {
    return turns_left_ - (at < owed_turns_.size() ? owed_turns_[at] : 0);
  }
  std::uint32_t turns_left() const { return turns_left_; }
  bool limits_turns() const { return turns_left_ < count_; }
  /// The stock's pipes, the nearest first. Those of made welds come last, and are always within reach.
  std::span<const std::uint32_t> rack() const { return rack_; }
  std::uint32_t reach() const { return reach_; }
  bool limits_reach() const { return reach_ < stock_->pipes(); }

  const std::optional<SeamSector>& sector() const { return sector_; }
  /// Those of the pipe that is entered by this node.
  StepRun rolls(Node entered) const { return rolls_[entered]; }
  /// Those that the made welds' last pipe may have.
  std::span<const std::uint32_t> anchor_rolls() const { return anchor_rolls_; }
  /// The roll of the seam of the whole string's first pipe.
  double first_seam_deg(const Candidate& candidate) const;

  /// The order with its pins in place, as many pipes as are needed, and no more turns than are allowed.
  Order conformed(Order order) const;
  bool keeps_order_rules(const Order& order) const;

 private:
  struct Painted {
    Node mate = no_node;
    std::uint32_t mark = 0;
  };

  void find_anchor_rolls(const Plan& plan);

  const Lot* lot_;
  const PlanOptions* options_;
  const Stock* stock_;
  mutable PairCache cache_;
  std::uint32_t count_;
  std::uint32_t made_pipes_;
  double made_m_ = 0;
  std::vector<Painted> painted_;
  std::vector<std::uint32_t> pinned_;
  std::vector<bool> is_pinned_;
  std::vector<bool> is_built_;  ///< Of the lot's pipes.
  std::vector<Node> locked_;
  std::vector<std::uint32_t> owed_turns_;  ///< By the locked places after each.
  std::uint32_t turns_left_;
  std::vector<std::uint32_t> rack_;
  std::uint32_t reach_;
  std::optional<SeamSector> sector_;
  std::vector<StepRun> rolls_;
  std::vector<std::uint32_t> anchor_rolls_;
  std::optional<End> first_end_;  ///< The first fixed end, once a weld is made.
  std::uint32_t made_roll_ = 0;   ///< What the made welds add.
};

}  // namespace pipefit::planning
