#include "plan/summary.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "plan/bottleneck.hpp"
#include "plan/remainder.hpp"
#include "plan/simple_orders.hpp"

namespace pipefit {
namespace {

using namespace planning;

Outcome outcome_of(std::span<const float> hilos, float limit_mm) {
  Outcome outcome{.welds = static_cast<std::uint32_t>(hilos.size())};
  for (const float hilo : hilos) {
    outcome.worst_mm = std::max(outcome.worst_mm, hilo);
    outcome.mean_mm += hilo;
    if (passes(hilo, limit_mm)) ++outcome.passing;
  }
  if (!hilos.empty()) outcome.mean_mm /= outcome.welds;
  return outcome;
}

Outcome outcome_of(const Plan& plan) {
  return {plan.worst_mm(), plan.mean_mm(), plan.passing(), static_cast<std::uint32_t>(plan.welds.size())};
}

}  // namespace

Summary summarise(const Lot& lot, PairSource& pairs, const Plan& plan, const std::stop_token& stop) {
  Effort effort(stop);
  const Stock stock = remaining_stock(lot, pairs, {.rejected = plan.rejected}, effort);
  const auto count = plan.welds.empty() ? stock.pipes() : static_cast<std::uint32_t>(plan.string().size());
  const float limit = plan.options.limit_mm;
  const auto outcome = [&](const Order& order) {
    const auto hilos = stock.hilos(order);
    return outcome_of(std::span(hilos).subspan(1), limit);
  };

  const Order delivery = delivery_order(count);
  std::vector<float> unrotated;
  for (std::size_t next = 1; next < count; ++next) {
    const Profile fixed = lot.profile(stock.end_of(far_end(delivery[next - 1])));
    unrotated.push_back(hilo_at(fixed, lot.profile(stock.end_of(delivery[next])), 0));
    effort.spend(lot.points);
  }
  Plan best = plan;
  if (plan.options.method != Method::best) {
    best = {.options = {.limit_mm = limit}, .rejected = plan.rejected};
    order_stock(best, lot, pairs, stop);
  }
  return {
      .unrotated = outcome_of(unrotated, limit),
      .delivery = outcome(delivery),
      .greedy = outcome(greedy_order(stock, count, Greed::exact)),
      .best = outcome_of(best),
  };
}

std::optional<Shortfall> find_shortfall(const Lot& lot, PairSource& pairs, const Plan& plan,
                                        const std::stop_token& stop) {
  const float limit = plan.options.limit_mm;
  if (passes(plan.worst_remaining_mm(), limit)) return std::nullopt;
  Shortfall shortfall{plan.worst_remaining_mm(), !passes(plan.lower_bound_mm, limit)};
  if (plan.options.ring && plan.welded > 0) return shortfall;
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
