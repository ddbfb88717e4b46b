#include "plan/sorter.hpp"

#include <algorithm>

#include "plan/counterbore.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/search/cheapen.hpp"
#include "plan/search/simple_orders.hpp"
#include "plan/simple_strings.hpp"
#include "plan/yard/failing_bound.hpp"
#include "plan/yard/rolls.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit::planning {
namespace {

/// Under a reach, the fewest cuts without it say little, and for more pipes they take long to find.
constexpr std::uint32_t most_bounded_in_cuts = 500;
/// For no more pieces, every string is tried for the fewest failing welds at the least worst.
constexpr std::uint32_t most_tried_for_ties = 9;
/// As a multiple of what the worst weld costs.
constexpr Cost failure_price = 16;

/// Where most pipes are welded already, an end's nearest partners are mostly gone.
void top_up_short_lists(Stock& stock, float threshold) {
  constexpr std::size_t short_list = 6;
  std::vector<Node> nodes;
  for (Node node = 0; node < stock.nodes(); ++node)
    if (stock.is_open(node, threshold) && stock.neighbours(node).size() < short_list) nodes.push_back(node);
  stock.widen(nodes, nodes.size());
}

Order turned_round(Order order) {
  std::ranges::reverse(order);
  for (Node& node : order) node = far_end(node);
  return order;
}

class Sorter {
 public:
  Sorter(const Rules& rules, PairSource& pairs, const String& present, const Searching& searching)
      : rules_(rules),
        options_(rules.options()),
        present_(present),
        budget_share_(searching.budget_share),
        effort_(searching),
        stock_(stock_of(rules, pairs, effort_)),
        count_(pieces_in(rules, rules.wanted_places())) {}

  Solution run() && {
    Solution solution = count_ > 0 && needs_yard_search(rules_) ? for_the_yard() : in_any_place();
    if (!options_.counterbore) return solution;
    solution.bound.cuts += solution.string.cut_ends();  // Those of the made welds.
    cut_failing_welds(solution.string, rules_);
    return solution;
  }

 private:
  Bound bound_at(std::size_t pieces, float worst_mm) const {
    return {worst_mm, limiting_ends(stock_, static_cast<std::uint32_t>(pieces), worst_mm)};
  }

  Solution in_any_place() {
    Bottleneck result;
    if (count_ > 0) result = options_.method == Method::best ? best_order(stock_) : simple_order();
    const bool fails = !result.order.empty() && !passes(stock_.worst(result.order), options_.limit_mm);
    if (fails && options_.counterbore) {
      if (options_.method != Method::best) return {string_of(rules_, stock_, result.order)};
      const CutOrder found = order_with_cuts(rules_, stock_, result.order);
      return {string_of(rules_, stock_, found.order), found.bound};
    }
    if (fails && options_.method == Method::best && !options_.ring && stock_.pipes() <= most_tried_for_ties)
      result.order = with_fewest_failing(result);
    Solution solution{string_of(rules_, stock_, result.order), bound_at(result.order.size(), result.bound)};
    solution.bound.length_is_proved = length_is_proved_ || (count_ == 0 && options_.only_passing);
    if (options_.seam_within) {  // Every weld is made, and only the whole string's roll is left to choose.
      const Problem problem(rules_, stock_, 0);
      problem.roll(solution.string, {.rolls = {problem.anchor_rolls().front()}});
    }
    return solution;
  }

  /// Without the rules that depend on the place. Empty if only passing welds are wanted and none passes.
  Bottleneck best_order(Stock& stock) {
    Order start = greedy_order(stock, count_, Greed::hasty);
    stock.learn(start);
    if (options_.only_passing)
      std::tie(start, length_is_proved_) = longest_passing(stock, start, options_.limit_mm);
    if (options_.only_passing && start.size() < (stock.shape().anchor ? 1 : 2)) return {};
    const float bound =
        bound_by_sizes(stock, rules_.lot(), options_.scan_error_mm, static_cast<std::uint32_t>(start.size()));
    Bottleneck best = least_worst(stock, {std::move(start), bound}, budget_share_);
    const float worst = stock.worst(best.order);
    const float limit = options_.greatest_limit();
    // Under a reach only its bound is of use.
    const bool is_out_of_reach = options_.reach && *options_.reach < rules_.yard().rack.size();
    if (worst == 0 || is_out_of_reach || (budget_share_ < 1 && passes(worst, limit))) return best;
    top_up_short_lists(stock, worst);
    best.order = cheapen(stock, best.order, worst,
                         {.at_threshold = full_cost,
                          .limit = limit,
                          .failure = passes(worst, limit) ? 0 : failure_price * full_cost});
    return best;
  }

  Order with_fewest_failing(const Bottleneck& best) const {
    Problem problem(rules_, stock_, count_);
    problem.place_sections();
    Bound floors{.worst_share = double{best.bound} / options_.limit_mm};
    return search_yard(problem, {&best.order, 1}, floors, budget_share_).value().order;
  }

  Bottleneck simple_order() {
    Order order = options_.method == Method::greedy ? greedy_order(stock_, stock_.pipes(), Greed::exact)
                                                    : delivery_order(stock_.pipes());
    stock_.learn(order);
    const float bound = prompt_bound(stock_, order);
    return {std::move(order), bound};
  }

  Candidate search(const Problem& problem, std::span<const Order> starts, Bound& floors) const {
    if (options_.method == Method::best) {
      if (auto found = search_yard(problem, starts, floors, budget_share_)) return std::move(*found);
      throw NoPlan(
          "no string was found that keeps every seam --seam-within its sector: widen that, or lower "
          "--seam-apart",
          "seam-within");
    }
    const bool has_welds_ahead = std::ranges::any_of(
        rules_.sections_ahead(), [](const Section& section) { return !section.welds.empty(); });
    const Order delivered = has_welds_ahead ? problem.conformed({}) : as_delivered(stock_, count_);
    if (auto found = options_.method == Method::greedy ? lay_greedily(problem) : lay(problem, delivered))
      return std::move(*found);
    const bool is_the_order = options_.method == Method::delivery && !problem.keeps_order_rules(delivered);
    throw NoPlan(fmt::format("--method {} cannot keep the rules for {}: use --method best",
                             name_of(options_.method), is_the_order ? "--pin and --reach" : "--seam-within"),
                 "method");
  }

  /// Without the rules that depend on the place, the best string is a bound, and often nearly the answer.
  struct Relaxed {
    Bottleneck free;
    std::vector<Order> starts;
    CutOrder with_cuts;
    Bound floors;
  };

  Relaxed relax(const Problem& problem) {
    Relaxed relaxed;
    auto& [free, starts, with_cuts, floors] = relaxed;
    const float limit = problem.greatest_limit();
    if (budget_share_ == 1 || !problem.limits_reach()) starts.push_back((free = best_order(stock_)).order);
    if (stock_.shape().is_closed) {  // With spares, that string may have left the end item out.
      const Node closing = stock_.tail() - 2;
      free.bound =
          std::max(free.bound, count_ > 1 || stock_.shape().anchor ? stock_.next_above(closing, -1) : 0);
    }
    if (problem.limits_turns() && !problem.limits_reach() && !stock_.shape().no_flip &&
        options_.method == Method::best) {
      Stock unturned = stock_.unturned();
      starts.push_back(best_order(unturned).order);
    }
    floors.worst_share = double{free.bound} / limit;
    if (problem.cuts() && !free.order.empty() && !passes(stock_.worst(free.order), limit) &&
        (!problem.limits_reach() || stock_.pipes() <= most_bounded_in_cuts)) {
      starts.push_back((with_cuts = order_with_cuts(rules_, stock_, free.order)).order);
      std::tie(floors.failing, floors.cuts) = std::tie(with_cuts.bound.failing, with_cuts.bound.cuts);
    } else if (problem.counts_failing() && !problem.cuts()) {
      floors.failing = std::max(fewest_failing(stock_, count_, limit), passes(free.bound, limit) ? 0U : 1U);
    }
    for (std::size_t at = 0, given = starts.size();
         stock_.shape().is_closed && !stock_.shape().anchor && at < given; ++at)
      starts.push_back(turned_round(starts[at]));
    if (budget_share_ < 1 || !rules_.sections_ahead().empty())
      starts.insert(starts.begin(), order_of(stock_, present_.entries()));
    return relaxed;
  }

  Solution for_the_yard() {
    Problem problem(rules_, stock_, count_);
    if (!problem.place_sections())
      throw NoPlan("the pins and the made welds do not fit into one string", "pin");
    const Relaxed relaxed = relax(problem);
    Bound floors = relaxed.floors;
    const Candidate best = search(problem, relaxed.starts, floors);
    Solution solution{string_of(rules_, stock_, best.order)};
    problem.roll(solution.string, best);
    Bound& bound = solution.bound;
    if (!problem.cuts()) bound = bound_at(count_, relaxed.free.bound);
    bound.failing = floors.failing;
    if (problem.cuts()) {
      if (best.score.failing <= std::max(floors.failing, relaxed.with_cuts.failing)) bound.cuts = floors.cuts;
      return solution;
    }
    if (floors.worst_share == relaxed.floors.worst_share) return solution;
    bound.worst_share = floors.worst_share;
    if (!options_.zones.empty()) return solution;
    // Every string was tried, so this one's worst weld is the bound.
    const std::vector<Joint> joints = joints_of(problem, best);
    const auto at =
        static_cast<std::size_t>(std::ranges::max_element(joints, {}, &Joint::hilo) - joints.begin());
    if (joints[at].hilo == 0) return solution;
    bound.worst_mm = joints[at].hilo;
    bound.limiting_ends = {stock_.end_of(stock_.node_before(best.order, at)), stock_.end_of(best.order[at])};
    return solution;
  }

  const Rules& rules_;
  const PlanOptions& options_;
  const String& present_;
  double budget_share_;
  Effort effort_;
  Stock stock_;
  std::uint32_t count_;  ///< Of the pieces to be laid.
  bool length_is_proved_ = false;
};

}  // namespace

Solution sort_pieces(const Rules& rules, PairSource& pairs, const String& present,
                     const Searching& searching) {
  return Sorter(rules, pairs, present, searching).run();
}

}  // namespace pipefit::planning
