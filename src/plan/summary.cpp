#include "plan/summary.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/broken_rule.hpp"
#include "core/parallel.hpp"
#include "plan/remainder.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/search/simple_orders.hpp"
#include "plan/yard/rolls.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit {
namespace {

using namespace planning;

std::shared_ptr<const Plan> unrotated(Plan plan, const Lot& lot, const Stock& stock, std::uint32_t count) {
  const WeldRule rule(lot, plan.options);
  plan.welds.resize(std::max(count, 1U) - 1);
  in_parallel_runs(plan.welds.size(), Profiles(lot).ends_in_task(), [&](std::size_t first, std::size_t last) {
    for (auto at = static_cast<Node>(first); at < last; ++at)
      plan.welds[at] = rule.at({stock.end_of(2 * at + 1), stock.end_of(2 * at + 2)}, 0);
  });
  plan.place_zones(lot);
  if (plan.options.seam_within) {
    const std::vector<double> rolls = plan.seam_rolls_deg(lot);
    const auto [least, greatest] = std::ranges::minmax(rolls);
    plan.first_seam_deg = -(least + greatest) / 2;
  }
  return find_broken_rule(plan, lot) ? nullptr : std::make_shared<const Plan>(std::move(plan));
}

std::shared_ptr<const Plan> in_simple_order(Plan plan, const Lot& lot, const Stock& stock,
                                            std::uint32_t count, Method method) {
  plan.options.method = method;
  if (!needs_yard_search(plan.options)) {
    set_remaining_order(
        plan, lot, stock.pairs(), stock,
        method == Method::greedy ? greedy_order(stock, count, Greed::exact) : delivery_order(count));
    return std::make_shared<const Plan>(std::move(plan));
  }
  const Problem problem(lot, plan, stock, count);
  const auto candidate =
      method == Method::greedy ? lay_greedily(problem) : lay(problem, delivery_order(count));
  if (!candidate) return nullptr;
  Plan laid = plan;
  set_candidate(laid, lot, problem, *candidate);
  return std::make_shared<const Plan>(std::move(laid));
}

/// With no welds, and the options that a simple string can keep.
Plan blank_of(const Plan& plan) {
  Plan blank{
      .options = plan.options, .rejected = plan.rejected, .held = plan.held, .unscanned = plan.unscanned};
  blank.options.ring = blank.options.no_flip = blank.options.only_passing = blank.options.counterbore = false;
  blank.options.keep = blank.options.stalks = std::nullopt;
  blank.options.stalk_length_m.reset();
  if (plan.options.no_flip && plan.options.has_place_rule()) blank.options.max_turns = 0;
  return blank;
}

}  // namespace

Outcome outcome_of(const Plan& plan) {
  return {plan.worst_mm(),
          plan.mean_mm(),
          plan.passing(),
          static_cast<std::uint32_t>(plan.welds.size()),
          plan.turns(),
          plan.worst_judged_mm(),
          plan.welds.empty() ? 0 : plan.share_at(plan.worst_weld())};
}

SimpleStrings simple_strings(const Lot& lot, PairSource& pairs, const Plan& plan,
                             const std::stop_token& stop) {
  const Plan blank = blank_of(plan);
  Effort effort(stop);
  const Stock stock = remaining_stock(lot, pairs, blank, effort);
  const auto count = plan.welds.empty() ? stock.pipes() : static_cast<std::uint32_t>(plan.string().size());
  std::array strings{unrotated(blank, lot, stock, count),
                     in_simple_order(blank, lot, stock, count, Method::delivery),
                     in_simple_order(blank, lot, stock, count, Method::greedy)};
  for (std::shared_ptr<const Plan>& string : strings)
    if (string && find_broken_wall(*string, lot)) string.reset();
  return {blank, count, strings};
}

Summary summarise(const Lot& lot, PairSource& pairs, const Plan& plan, const std::stop_token& stop,
                  const std::optional<SimpleStrings>& known) {
  const bool suits = known && known->blank == blank_of(plan) && known->pipes == plan.string().size();
  const SimpleStrings simple = suits ? *known : simple_strings(lot, pairs, plan, stop);
  Plan best = plan;
  if (plan.options.method != Method::best) {
    best = simple.blank;
    best.options.method = Method::best;
    order_stock(best, lot, pairs, stop);
  }
  const std::array strings{
      simple.strings[0], simple.strings[1], simple.strings[2],
      plan.options.method != Method::best ? std::make_shared<const Plan>(best) : nullptr};
  const auto outcome = [&](std::size_t at) {
    return strings.at(at) ? std::optional(outcome_of(*strings.at(at))) : std::nullopt;
  };
  return {outcome(0), outcome(1), outcome(2), outcome_of(best), strings};
}

std::optional<Shortfall> find_shortfall(const Lot& lot, PairSource& pairs, const Plan& plan,
                                        const std::stop_token& stop) {
  const float limit = plan.options.limit_mm;
  if (plan.failing_remaining() == 0) return std::nullopt;
  Shortfall shortfall{plan.worst_remaining_mm(),
                      plan.failing_bound() > plan.failing() - plan.failing_remaining() - plan.awaiting()};
  if ((plan.options.ring && plan.welded > 0) || plan.options.has_place_rule() || plan.has_made_ahead() ||
      plan.options.counterbore)
    return shortfall;
  Effort effort(stop);
  Stock stock = remaining_stock(lot, pairs, plan, effort);
  const Order order = remaining_order(stock, plan);
  stock.learn(order);
  const std::size_t longest = std::min(
      order.size(), longest_within(stock, order, limit, static_cast<std::uint32_t>(order.size())).size());
  if (plan.welded_pipes() + longest >= 2) shortfall.set_aside = order.size() - longest;
  return shortfall;
}

}  // namespace pipefit
