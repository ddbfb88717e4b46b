#include "plan/planner.hpp"

#include <algorithm>
#include <map>

#include "plan/counterbore.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/search/cheapen.hpp"
#include "plan/search/simple_orders.hpp"
#include "plan/simple_strings.hpp"
#include "plan/stalks.hpp"
#include "plan/yard/failing_bound.hpp"
#include "plan/yard/rolls.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit {
namespace {

using namespace planning;

/// Where most pipes are welded already, an end's nearest partners are mostly gone.
void top_up_short_lists(Stock& stock, float threshold) {
  constexpr std::size_t short_list = 6;
  std::vector<Node> nodes;
  for (Node node = 0; node < stock.nodes(); ++node)
    if (stock.is_open(node, threshold) && stock.neighbours(node).size() < short_list) nodes.push_back(node);
  stock.widen(nodes, nodes.size());
}

Bound bound_at(const Stock& stock, std::size_t pieces, float worst_mm) {
  return {worst_mm, limiting_ends(stock, static_cast<std::uint32_t>(pieces), worst_mm)};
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
        count_(
            pieces_in(rules, std::min(options_.keep.value_or(rules.usable_pipes()), rules.usable_pipes()))) {}

  Solution run() && {
    if (count_ > 0 && needs_yard_search(rules_)) return for_the_yard();
    Bottleneck result;
    if (count_ > 0) result = options_.method == Method::best ? best_order(stock_) : simple_order();
    if (options_.counterbore && count_ > 0 && !passes(stock_.worst(result.order), options_.limit_mm))
      return order_with_cuts(rules_, stock_, result.order);
    Solution solution{string_of(rules_, stock_, result.order),
                      bound_at(stock_, result.order.size(), result.bound)};
    solution.bound.cuts = options_.counterbore ? solution.string.cut_ends() : 0;
    solution.bound.length_is_proved = length_is_proved_ || (count_ == 0 && options_.only_passing);
    if (options_.seam_within) {  // Every weld is made, and only the whole string's roll is left to choose.
      const Problem problem(rules_, stock_, 0);
      problem.roll(solution.string, {.rolls = {problem.anchor_rolls().front()}});
    }
    return solution;
  }

 private:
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
    if (worst == 0 || budget_share_ < 1) return best;
    top_up_short_lists(stock, worst);
    best.order = cheapen(stock, best.order, worst, {.at_threshold = full_cost});
    return best;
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
    const Order delivered = rules_.sections_ahead().empty() ? delivery_order(count_) : problem.conformed({});
    if (auto found = options_.method == Method::greedy ? lay_greedily(problem) : lay(problem, delivered))
      return std::move(*found);
    const bool is_the_order = options_.method == Method::delivery && !problem.keeps_order_rules(delivered);
    throw NoPlan(fmt::format("--method {} cannot keep the rules for {}: use --method best",
                             name_of(options_.method), is_the_order ? "--pin and --reach" : "--seam-within"),
                 "method");
  }

  Solution for_the_yard() {
    Problem problem(rules_, stock_, count_);
    if (!problem.place_sections())
      throw NoPlan("the pins and the made welds do not fit into one string", "pin");
    std::vector<Order> starts;
    if (budget_share_ < 1 || !rules_.sections_ahead().empty())
      starts.push_back(order_of(stock_, present_.entries()));
    // Without the rules that depend on the place, the best string is a bound, and often nearly the answer.
    Bottleneck free;
    if (budget_share_ == 1 || !problem.limits_reach()) starts.push_back((free = best_order(stock_)).order);
    if (problem.limits_turns() && !problem.limits_reach() && !stock_.shape().no_flip &&
        options_.method == Method::best) {
      Stock unturned = stock_.unturned();
      starts.push_back(best_order(unturned).order);
    }
    const double free_share = double{free.bound} / problem.greatest_limit();
    Bound floors{
        .worst_share = free_share,
        .failing = problem.counts_failing() ? fewest_failing(stock_, count_, problem.greatest_limit()) : 0};
    if (problem.counts_failing() && !passes(free.bound, problem.greatest_limit()))
      floors.failing = std::max(floors.failing, 1U);

    const Candidate best = search(problem, starts, floors);
    Solution solution{string_of(rules_, stock_, best.order), bound_at(stock_, count_, free.bound)};
    problem.roll(solution.string, best);
    solution.bound.failing = floors.failing;
    if (floors.worst_share == free_share) return solution;
    solution.bound.worst_share = floors.worst_share;
    if (!options_.zones.empty()) return solution;
    // Every string was tried, so this one's worst weld is the bound.
    const std::vector<Joint> joints = joints_of(problem, best);
    const auto at =
        static_cast<std::size_t>(std::ranges::max_element(joints, {}, &Joint::hilo) - joints.begin());
    if (joints[at].hilo == 0) return solution;
    solution.bound.worst_mm = joints[at].hilo;
    solution.bound.limiting_ends = {stock_.end_of(stock_.node_before(best.order, at)),
                                    stock_.end_of(best.order[at])};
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

/// A weld that stays keeps a rotation that was set by hand, if the rules allow.
void keep_turns_by_hand(String& string, const String& present, const Rules& rules) {
  std::map<std::pair<End, End>, Step> steps;
  for (const Weld& weld : present.welds)
    if (weld.by_hand) steps[std::minmax(weld.fixed, weld.loose)] = weld.step;
  for (Weld& weld : string.welds) {
    const auto found = steps.find(std::minmax(weld.fixed, weld.loose));
    if (found == steps.end() || cut_ends(weld.cuts) > 0 || rules.made_weld(weld.fixed) != nullptr) continue;
    if (!rules.options().seam_within && rules.weld_rule().allows(weld.fixed, weld.loose, found->second))
      weld.step = found->second;
    weld.by_hand = weld.step == found->second;
  }
}

}  // namespace

Solution sort_string(const Rules& rules, PairSource& pairs, const String& present,
                     const Searching& searching) {
  Solution solution = Sorter(rules, pairs, present, searching).run();
  StalkCutter(rules, present).cut(solution.string);
  keep_turns_by_hand(solution.string, present, rules);
  solution.bound.rules = std::make_shared<const Rules>(rules);
  solution.bound.pipes = solution.string.size();
  return solution;
}

Bound bound_string(const Rules& rules, PairSource& pairs, const String& string, Bound known,
                   const std::stop_token& stop) {
  const bool is_begun_ring = rules.options().ring && !rules.yard().sections.empty();
  if (rules.options().counterbore || (is_begun_ring && !rules.sections_ahead().empty())) return known;
  // A ring that is partly made is bounded as an open string from the same free end, which it must contain.
  PlanOptions options = rules.options();
  options.ring = options.ring && !is_begun_ring;
  const Rules open = rules.with(options);
  Effort effort({stop});
  Stock stock = stock_of(open, pairs, effort);
  const Order order = order_of(stock, string.entries());
  Bound found;
  if (const Weld& last = string.welds.back();
      is_begun_ring && order.empty() && rules.made_weld(last.fixed) == nullptr)
    found = {pairs.fit(last.fixed, last.loose).hilo, {last.fixed, last.loose}};
  if (!order.empty()) {
    stock.learn(order);
    found = bound_at(stock, order.size(), prompt_bound(stock, order, is_begun_ring ? 0 : known.worst_mm));
  }
  if (found.worst_mm >= known.worst_mm)
    std::tie(known.worst_mm, known.limiting_ends) = std::tie(found.worst_mm, found.limiting_ends);
  return known;
}

}  // namespace pipefit
