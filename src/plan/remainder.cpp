#include "plan/remainder.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "plan/counterbore.hpp"
#include "plan/made_pairs.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/search/cheapen.hpp"
#include "plan/search/longest.hpp"
#include "plan/search/simple_orders.hpp"
#include "plan/size_groups.hpp"
#include "plan/stalks.hpp"
#include "plan/yard/failing_bound.hpp"
#include "plan/yard/rolls.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit::planning {
namespace {

/// The pipes of the lot, ascending, less those set aside and those of the first `welds` welds.
std::vector<Pipe> pipes_left(const Lot& lot, const Plan& plan, std::size_t welds) {
  std::vector<bool> gone = plan.set_aside(lot);
  for (const Weld& weld : std::span(plan.welds).first(welds))
    gone[weld.fixed.pipe()] = gone[weld.loose.pipe()] = true;
  std::vector<Pipe> pipes;
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe)
    if (!gone[pipe]) pipes.push_back(pipe);
  return pipes;
}

/// Where most pipes are welded already, an end's nearest partners are mostly gone.
void top_up_short_lists(Stock& stock, float threshold) {
  constexpr std::size_t short_list = 6;
  std::vector<Node> nodes;
  for (Node node = 0; node < stock.nodes(); ++node)
    if (stock.is_open(node, threshold) && stock.neighbours(node).size() < short_list) nodes.push_back(node);
  stock.widen(nodes, nodes.size());
}

/// Empty if only passing welds are wanted and none passes.
Bottleneck best_order(Stock& stock, const Lot& lot, std::uint32_t count, Plan& plan, double budget_share) {
  const PlanOptions& options = plan.options;
  Order start = greedy_order(stock, count, Greed::hasty);
  stock.learn(start);
  if (options.only_passing)
    std::tie(start, plan.length_is_proved) = longest_passing(stock, start, options.limit_mm);
  if (options.only_passing && start.size() < (stock.shape().anchor ? 1 : 2)) return {};
  const float bound = plan.has_made_ahead() ? 0
                                            : bound_by_sizes(stock, lot, WeldRule(lot, options).pair_rule(),
                                                             static_cast<std::uint32_t>(start.size()));
  Bottleneck best = least_worst(stock, {std::move(start), bound}, 0, budget_share);
  const float worst = stock.worst(best.order);
  if (worst == 0 || budget_share < 1) return best;
  top_up_short_lists(stock, worst);
  best.order = cheapen(stock, best.order, worst, {.at_threshold = full_cost});
  return best;
}

Bottleneck simple_order(Stock& stock, Method method) {
  Order order = method == Method::greedy ? greedy_order(stock, stock.pipes(), Greed::exact)
                                         : delivery_order(stock.pipes());
  stock.learn(order);
  const float bound = prompt_bound(stock, order);
  return {std::move(order), bound};
}

/// Greedy or delivery order, as far as the rules let it be.
Candidate simple_candidate(const Problem& problem, Method method, bool has_made_ahead) {
  const Order delivered = has_made_ahead ? problem.conformed({}) : delivery_order(problem.count());
  std::optional<Candidate> candidate =
      method == Method::greedy ? lay_greedily(problem) : lay(problem, delivered);
  if (!candidate)
    throw NoPlan(
        fmt::format("--method {} cannot keep the rules for {}: use --method best", name_of(method),
                    method == Method::delivery && !problem.keeps_order_rules(delivered) ? "--pin and --reach"
                                                                                        : "--seam-within"),
        "method");
  return std::move(*candidate);
}

void order_for_yard(Plan& plan, const Lot& lot, Stock& stock, std::uint32_t count, double budget_share) {
  Problem problem(lot, plan, stock, count);
  if (plan.has_made_ahead()) problem.lock(plan);
  std::vector<Order> starts;
  if (budget_share < 1 || plan.has_made_ahead()) starts.push_back(remaining_order(stock, plan));
  // Without the rules that depend on the place, the best string is a bound, and often nearly the answer.
  Bottleneck free;
  if (budget_share == 1 || !problem.limits_reach()) {
    free = best_order(stock, lot, count, plan, budget_share);
    starts.push_back(free.order);
  }
  if (problem.limits_turns() && !problem.limits_reach() && !stock.shape().no_flip && !plan.has_made_ahead() &&
      plan.options.method == Method::best) {
    Stock unturned(stock.pairs(), pipes_left(lot, plan, plan.welded), {stock.shape().anchor, true},
                   stock.effort());
    starts.push_back(best_order(unturned, lot, count, plan, budget_share).order);
  }
  const double free_share = double{free.bound} / problem.greatest_limit();
  Floors floors{free_share,
                problem.counts_failing() ? fewest_failing(stock, count, problem.greatest_limit()) : 0};
  if (problem.counts_failing() && !passes(free.bound, problem.greatest_limit()))
    floors.failing = std::max(floors.failing, 1U);
  const Candidate candidate = plan.options.method == Method::best
                                  ? need_candidate(search_yard(problem, starts, floors, budget_share))
                                  : simple_candidate(problem, plan.options.method, plan.has_made_ahead());
  set_candidate(plan, lot, problem, candidate);
  set_bound(plan, stock, count, free.bound);
  plan.least_failing = floors.failing;
  if (floors.worst_share == free_share) return;
  plan.least_worst_share = floors.worst_share;
  if (!plan.options.zones.empty()) return;
  plan.lower_bound_mm = plan.worst_remaining_mm();  // Every string was tried.
  const Weld& worst =
      *std::ranges::max_element(plan.welds.begin() + plan.welded, plan.welds.end(), {},
                                [](const Weld& weld) { return weld.made_ahead ? 0 : weld.judged_mm(); });
  plan.limiting_ends = {worst.fixed, worst.loose};
}

}  // namespace

Stock remaining_stock(const Lot& lot, PairSource& pairs, const Plan& plan, Effort& effort,
                      std::size_t at_hand) {
  Shape shape{.no_flip = plan.options.most_turns() == 0U, .ring = plan.options.ring};
  if (plan.welded > 0) shape.anchor = plan.welds[plan.welded - 1].loose.other();
  return {pairs, pipes_left(lot, plan, plan.welded), shape, effort, at_hand};
}

Order remaining_order(const Stock& stock, const Plan& plan) {
  Order order;
  if (plan.welds.empty()) return order;
  if (plan.welded == 0) order.push_back(stock.node_of(plan.welds.front().fixed.other()));
  for (const Weld& weld : std::span(plan.welds).subspan(plan.welded))
    order.push_back(stock.node_of(weld.loose));
  if (plan.options.ring) order.pop_back();
  return order;
}

void set_remaining_order(Plan& plan, const Lot& lot, PairSource& pairs, const Stock& stock,
                         const Order& order) {
  const StalkCutter cutter(plan, lot);
  std::map<End, Weld> made_ahead;
  for (const Weld& weld : plan.welds)
    if (weld.made_ahead) made_ahead[weld.fixed] = weld;
  plan.welds.resize(plan.welded);
  const WeldRule rule(lot, plan.options);
  std::vector<std::pair<End, End>> joints;
  const auto add_weld = [&](Node fixed, Node loose) {
    joints.emplace_back(stock.end_of(fixed), stock.end_of(loose));
  };
  if (plan.welded > 0 && !order.empty()) add_weld(stock.lead(), order.front());
  for (std::size_t next = 1; next < order.size(); ++next) add_weld(far_end(order[next - 1]), order[next]);
  if (plan.options.ring) add_weld(far_end(order.back()), order.front());
  const std::vector<Fit> fits = pairs.fit_each(joints);
  for (std::size_t k = 0; k < joints.size(); ++k) {
    const auto [a, b] = joints[k];
    plan.welds.push_back(made_ahead.contains(a) ? made_ahead[a] : rule.with_fit(a, b, fits[k]));
    stock.effort().spend(1);
  }
  set_spares(plan, lot);
  plan.place_zones(lot);
  cutter.cut(plan);
}

void set_spares(Plan& plan, const Lot& lot) {
  plan.spares.clear();
  std::ranges::merge(pipes_left(lot, plan, plan.welds.size()), plan.unscanned,
                     std::back_inserter(plan.spares));
}

void set_candidate(Plan& plan, const Lot& lot, const Problem& problem, const Candidate& candidate) {
  set_remaining_order(plan, lot, problem.stock().pairs(), problem.stock(), candidate.order);
  plan.first_seam_deg = problem.first_seam_deg(candidate);
  set_marks(plan.welds, plan, lot, problem, candidate);
}

void set_marks(std::span<Weld> welds, const Plan& plan, const Lot& lot, const Problem& problem,
               const Candidate& candidate) {
  const WeldRule rule(lot, plan.options);
  for (std::size_t weld = plan.welded; problem.sector() && weld < welds.size(); ++weld) {
    const auto at = static_cast<std::uint32_t>(weld + 1 - plan.welded_pipes());
    // A mark gives its step as a step gives its mark.
    const auto step =
        static_cast<Step>(facing_sample(0, static_cast<Step>(mark_of(problem, candidate, at)), lot.points));
    if (step == welds[weld].fit.step) continue;
    welds[weld] = rule.at(welds[weld], step);
    welds[weld].by_hand = false;
  }
}

Candidate need_candidate(std::optional<Candidate> candidate) {
  if (!candidate)
    throw NoPlan(
        "no string was found that keeps every seam --seam-within its sector: widen that, or lower "
        "--seam-apart",
        "seam-within");
  return std::move(*candidate);
}

void set_bound(Plan& plan, const Stock& stock, std::uint32_t pipes, float bound) {
  plan.lower_bound_mm = bound;
  plan.limiting_ends = limiting_ends(stock, pipes, bound);
}

void order_stock(Plan& plan, const Lot& lot, PairSource& pairs, const std::stop_token& stop,
                 double budget_share) {
  Effort effort(stop);
  MadePairs made(pairs, plan, lot);
  Stock stock = remaining_stock(lot, made, plan, effort);
  const PlanOptions& options = plan.options;
  const std::uint32_t count =
      std::min(options.keep.value_or(lot.pipes()) - plan.welded_pipes(), stock.pipes());
  plan.forget_limit_bounds();
  if (count > 0 && (needs_yard_search(options) || plan.has_made_ahead()))
    return order_for_yard(plan, lot, stock, count, budget_share);
  Bottleneck result;
  if (count > 0)
    result = options.method == Method::best ? best_order(stock, lot, count, plan, budget_share)
                                            : simple_order(stock, options.method);
  if (options.seam_within) {  // Every weld is made, and only the whole string's roll is left to choose.
    const Problem problem(lot, plan, stock, 0);
    plan.first_seam_deg = problem.first_seam_deg({.rolls = {problem.anchor_rolls().front()}});
  }
  if (options.counterbore && count > 0 && !passes(stock.worst(result.order), options.limit_mm))
    return order_with_cuts(plan, lot, stock, result.order);
  set_remaining_order(plan, lot, pairs, stock, result.order);
  plan.least_cuts = options.counterbore ? plan.cut_ends() : 0;
  set_bound(plan, stock, static_cast<std::uint32_t>(result.order.size()), result.bound);
  if (count == 0) plan.length_is_proved = options.only_passing;
}

}  // namespace pipefit::planning
