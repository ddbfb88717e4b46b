#include "plan/remainder.hpp"

#include <algorithm>

#include "plan/bottleneck.hpp"
#include "plan/cheapen.hpp"
#include "plan/longest.hpp"
#include "plan/simple_orders.hpp"
#include "plan/stalks.hpp"

namespace pipefit::planning {
namespace {

/// The pipes of the lot, ascending, less the rejected ones and those of the first `welds` welds.
std::vector<Pipe> pipes_left(const Lot& lot, const Plan& plan, std::size_t welds) {
  std::vector<bool> gone(lot.pipes());
  for (const Pipe pipe : plan.rejected) gone[pipe] = true;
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
Bottleneck best_order(Stock& stock, std::uint32_t count, const PlanOptions& options) {
  Order start = greedy_order(stock, count, Greed::hasty);
  stock.learn(start);
  if (options.only_passing) start = longest_within(stock, start, options.limit_mm, count);
  if (options.only_passing && start.size() < (stock.rules().anchor ? 1 : 2)) return {};
  Bottleneck best = least_worst(stock, std::move(start));
  const float worst = stock.worst(best.order);
  if (worst == 0) return best;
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

}  // namespace

Stock remaining_stock(const Lot& lot, PairSource& pairs, const Plan& plan, Effort& effort) {
  Rules rules{.no_flip = plan.options.no_flip, .ring = plan.options.ring};
  if (plan.welded > 0) rules.anchor = plan.welds[plan.welded - 1].loose.other();
  return {pairs, pipes_left(lot, plan, plan.welded), rules, effort};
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
  plan.welds.resize(plan.welded);
  const auto add_weld = [&](Node fixed, Node loose) {
    const Weld weld{stock.end_of(fixed), stock.end_of(loose)};
    plan.welds.push_back({weld.fixed, weld.loose, pairs.fit(weld.fixed, weld.loose)});
    stock.effort().spend(1);
  };
  if (plan.welded > 0 && !order.empty()) add_weld(stock.lead(), order.front());
  for (std::size_t next = 1; next < order.size(); ++next) add_weld(far_end(order[next - 1]), order[next]);
  if (plan.options.ring) add_weld(far_end(order.back()), order.front());
  plan.spares = pipes_left(lot, plan, plan.welds.size());
  cut_stalks(plan, lot);
}

void set_bound(Plan& plan, const Stock& stock, std::uint32_t pipes, float bound) {
  plan.lower_bound_mm = bound;
  plan.limiting_ends = limiting_ends(stock, pipes, bound);
}

void order_stock(Plan& plan, const Lot& lot, PairSource& pairs, const std::stop_token& stop) {
  Effort effort(stop);
  Stock stock = remaining_stock(lot, pairs, plan, effort);
  const PlanOptions& options = plan.options;
  const std::uint32_t count = options.keep ? *options.keep - plan.welded_pipes() : stock.pipes();
  Bottleneck result;
  if (count > 0)
    result = options.method == Method::best ? best_order(stock, count, options)
                                            : simple_order(stock, options.method);
  set_remaining_order(plan, lot, pairs, stock, result.order);
  set_bound(plan, stock, static_cast<std::uint32_t>(result.order.size()), result.bound);
}

}  // namespace pipefit::planning
