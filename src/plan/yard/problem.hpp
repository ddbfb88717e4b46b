#pragma once

// The rules as the yard's searches need them, at each place that is still to be filled. Place `at` is the one
// after `at` other pieces of the stock, and has the weld that leads into it.

#include "core/score.hpp"
#include "plan/search/pieces.hpp"
#include "plan/yard/pair_cache.hpp"

namespace pipefit::planning {

/// An order that keeps every rule.
struct Candidate {
  Order order;
  /// With a seam sector: that of the anchor's pipe, if any, and then that of each piece's last pipe.
  std::vector<std::uint32_t> rolls;
  Score score;  ///< Of the welds still to be made.
};

class Problem {
 public:
  /// `count` pieces of the stock are to be laid. Welds that are `painted` are to be changed as little as may
  /// be. Call place_sections() before any search.
  Problem(const Rules& rules, const Stock& stock, std::uint32_t count, std::span<const Weld> painted = {});

  /// Puts the first pipes of the sections ahead at these places of the whole string, and the pinned pipes at
  /// theirs. False if they do not all fit.
  bool place_sections(std::span<const std::uint32_t> firsts);
  /// The same, at the places that they have now.
  bool place_sections();

  const Stock& stock() const { return *stock_; }
  PairCache& cache() const { return cache_; }
  CutBook& cut_book() const { return cut_book_; }
  /// For another thread.
  std::unique_ptr<Gauge> make_gauge() const {
    return std::make_unique<Gauge>(*stock_, rules_->lot(), *options_);
  }
  std::uint32_t points() const { return rules_->lot().points; }
  std::uint32_t count() const { return count_; }
  /// The free end of the section that the string starts with, or no_node.
  Node anchor() const { return stock_->shape().anchor ? stock_->lead() : no_node; }

  bool counts_failing() const { return is_mend() || options_->counts_failing(); }
  void add(Score& score, Joint joint, float limit, bool is_changed) const {
    score.add_weld(joint.hilo, limit, counts_failing(), is_changed);
    score.cuts += joint.cuts;
  }

  /// Whether failing welds are counterbored. A mend is cut afterwards.
  bool cuts() const { return cut_book_.cuts(); }
  /// Whether no cut that would do is missed.
  bool cuts_exactly() const { return !cuts() || is_priced_exactly(rules_->lot(), *options_); }
  /// For a pair with this hi-lo at its best mark.
  Joint joint(Node fixed, Node loose, float hilo, float limit) const {
    if (!cuts()) return {hilo};
    const Joint found = cut_book_.joint(*gauge_, fixed, loose, hilo, limit);
    stock_->effort().spend(gauge_->take_work());
    return found;
  }
  /// The same for a pair with this hi-lo at a mark, as by_mark() counts them.
  Joint joint_at(Node fixed, Node loose, std::uint32_t mark, float hilo, float limit) const;
  bool is_mend() const { return !painted_.empty(); }
  bool is_new(Node a, Node b) const { return is_mend() && painted_[a].mate != b; }
  /// These two are of the weld that was painted on a fixed end.
  Node painted_mate(Node a) const { return painted_[a].mate; }
  std::uint32_t painted_mark(Node a) const { return painted_[a].mark; }

  /// The limit of the weld into a place, after `metres` of the stock.
  float limit(std::uint32_t at, double metres) const {
    return options_->limit_in(options_->zone_at(string_places_[at], lead_m_ + metres));
  }
  std::vector<float> limits(const Order& order) const;
  bool limits_move() const { return std::ranges::any_of(options_->zones, &Zone::in_metres); }
  float greatest_limit() const { return options_->greatest_limit(); }
  double length_m(Node node) const { return lengths_m_[node / 2]; }

  /// The piece that must take the place, or no_node.
  std::uint32_t pinned(std::uint32_t at) const { return pinned_[at]; }
  bool is_pinned(std::uint32_t piece) const { return is_pinned_[piece]; }
  /// The node by which a place must be entered, as a section lies there, or no_node.
  Node locked(std::uint32_t at) const {
    return at < count_ && pinned_[at] != no_node && stock_->section_of(2 * pinned_[at]) ? 2 * pinned_[at]
                                                                                        : no_node;
  }
  std::uint32_t turns_left() const { return rules_->turns_left(); }
  bool limits_turns() const { return options_->most_turns() && turns_left() < count_; }
  /// The stock's pieces, the nearest first. Sections come last, and are always within reach.
  std::span<const std::uint32_t> rack() const { return rack_; }
  std::uint32_t reach() const { return reach_; }
  bool limits_reach() const { return reach_ < single_pipes(); }
  /// The pipes that can be reached before any is taken.
  std::vector<std::uint32_t> first_in_reach() const { return {rack_.begin(), rack_.begin() + reach_}; }
  /// The one that can be once so many have been taken from the rack, whichever they were; or no_node.
  std::uint32_t coming_in_reach(std::uint32_t taken) const {
    return reach_ + taken <= single_pipes() ? rack_[reach_ + taken - 1] : no_node;
  }
  /// Whether the pins let a pipe from the rack take a place.
  bool may_take(std::uint32_t at, std::uint32_t pipe) const {
    return pinned_[at] == no_node ? !is_pinned_[pipe] : pinned_[at] == pipe;
  }

  bool has_sector() const { return options_->seam_within.has_value(); }
  /// Whether no string is lost by the rolls that are tried.
  bool rolls_exactly() const { return rolls_exactly_; }
  /// Those of the piece that is entered by this node.
  StepRun rolls(Node entered) const { return rolls_[entered]; }
  std::span<const std::uint32_t> anchor_rolls() const { return anchor_rolls_; }
  /// The judged hi-lo by what the weld and its loose piece add to the roll, which for a pipe is the mark. It
  /// lasts until the next call.
  std::span<const float> by_mark(Node fixed, Node loose) const;
  /// What the welds inside a piece add to the roll.
  std::uint32_t inner_roll(Node entered) const;
  /// That of the weld into a place. Needs rolls, and a weld.
  std::uint32_t mark_of(const Candidate& candidate, std::uint32_t at) const;
  /// Under a sector, turns the welds of the candidate's string, and its first pipe, to the candidate's rolls.
  void roll(String& string, const Candidate& candidate) const;

  /// The order with its pins in place, as many pieces as are needed, and no more turns than are allowed.
  Order conformed(Order order) const;
  bool keeps_order_rules(const Order& order) const;

 private:
  struct Painted {
    Node mate = no_node;
    std::uint32_t mark = 0;
  };

  std::uint32_t single_pipes() const { return static_cast<std::uint32_t>(rules_->yard().rack.size()); }
  /// Of the whole string.
  std::uint32_t places() const { return count_ + rules_->usable_pipes() - stock_->pipes(); }
  void find_rolls();

  const Rules* rules_;
  const PlanOptions* options_;
  const Stock* stock_;
  std::unique_ptr<Gauge> gauge_;
  mutable PairCache cache_;
  mutable CutBook cut_book_;
  mutable std::vector<float> shifted_curve_;
  std::uint32_t count_;
  double lead_m_ = 0;
  std::vector<double> lengths_m_;
  std::vector<Painted> painted_;
  std::vector<std::uint32_t> string_places_;  ///< Of the first pipe of the piece at each place.
  std::vector<std::uint32_t> pinned_;
  std::vector<bool> is_pinned_;
  std::vector<std::uint32_t> rack_;
  std::uint32_t reach_;
  bool rolls_exactly_ = false;
  std::vector<StepRun> rolls_;
  std::vector<std::uint32_t> anchor_rolls_;
  std::vector<std::uint32_t> section_rolls_;  ///< What each section ahead adds.
};

}  // namespace pipefit::planning
