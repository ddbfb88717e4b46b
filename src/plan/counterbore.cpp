#include "plan/counterbore.hpp"

#include <algorithm>
#include <map>

#include "plan/counterbore/cut_search.hpp"
#include "plan/remainder.hpp"
#include "plan/search/cheapen.hpp"

namespace pipefit {
namespace planning {
namespace {

/// Of the nearest partners of an end that is cut, which are the likeliest to need little metal.
constexpr std::size_t partners_tried = 48;
constexpr Work metal_budget = 300'000'000;
constexpr Work metal_budget_per_pipe = 500'000;

std::pair<std::ptrdiff_t, std::ptrdiff_t> toll_of(const std::vector<Need>& needs) {
  return {std::ranges::count_if(needs, [](Need need) { return need >= Need::failure; }),
          std::ranges::count(needs, Need::one_end) + 2 * std::ranges::count(needs, Need::both_ends)};
}

/// A string with no more failing welds or cut ends, with less metal to cut and then less hi-lo.
Order with_less_metal(PriceBook& book, Cutter& cutter, const Order& order, float limit_mm) {
  const Stock& stock = book.stock();
  const std::vector<Need> needs = book.needs(order);
  if (std::ranges::count(needs, Need::impossible) > 0) return order;
  const Work deadline = stock.effort().after(metal_budget + metal_budget_per_pipe * stock.pipes());
  std::map<std::pair<Node, Node>, double> metals;
  const auto metal = [&](Node a, Node b) {
    const auto [entry, added] = metals.try_emplace(std::minmax(a, b));
    if (added) entry->second = cutter.least(stock.end_of(a), stock.end_of(b))->metal_mm2;
    return entry->second;
  };
  double total = 1;
  for (std::size_t at = 0; at < order.size(); ++at) {
    if (needs[at] == Need::nothing) continue;
    const Node fixed = at == 0 ? stock.lead() : far_end(order[at - 1]);
    if (needs[at] != Need::failure) total += metal(fixed, order[at]);
    for (const Node node : {fixed, order[at]})
      for (const Neighbour& near :
           stock.neighbours(node).first(std::min(partners_tried, stock.neighbours(node).size())))
        if (!stock.effort().past(deadline)) book.enter(node, near.node, Need::both_ends);
  }
  const auto failure = static_cast<float>(toll_of(needs).second + 3);
  const auto figure = [&](const PriceBook::Entry& entry) {
    const auto [a, b, need] = entry;
    if (need >= Need::failure) return failure;
    if (need == Need::nothing) return 0.002F * stock.hilo(a, b) / limit_mm / static_cast<float>(order.size());
    const bool is_in_time = metals.contains(std::minmax(a, b)) || !stock.effort().past(deadline);
    return static_cast<float>(need) +
           static_cast<float>(is_in_time ? std::min(0.5 * metal(a, b) / total, 0.5) : 0.5);
  };
  Order cheaper;
  book.with_stock(figure, [&](Stock& priced) {
    cheaper = cheapen(priced, order, failure, {.at_threshold = Cost{1} << 38});
  });
  return toll_of(book.needs(cheaper)) <= toll_of(needs) ? cheaper : order;
}

}  // namespace

void order_with_cuts(Plan& plan, const Lot& lot, Stock& stock, const Order& start) {
  Cutter cutter(lot, plan.options, stock.effort());
  PriceBook book(stock, cutter, plan.options.limit_mm);
  const FewestCuts fewest = fewest_cuts(book, start);
  set_remaining_order(plan, lot, stock.pairs(), stock,
                      with_less_metal(book, cutter, fewest.order, plan.options.limit_mm));
  plan.forget_bounds();
  plan.least_failing = fewest.least_failing;
  plan.least_cuts = fewest.least_cuts + plan.cut_ends();
  std::vector<std::size_t> failing;
  const WeldRule rule(lot, plan.options);
  for (std::size_t at = plan.welded; at < plan.welds.size(); ++at)
    if (!plan.passes(at) || !rule.keeps_wall(plan.welds[at])) failing.push_back(at);
  cut_to_pass(plan, lot, failing);
}

}  // namespace planning

void cut_to_pass(Plan& plan, const Lot& lot, std::span<const std::size_t> welds) {
  if (welds.empty()) return;
  planning::Effort effort;
  planning::Cutter cutter(lot, plan.options, effort);
  Lot machined = lot;
  const WeldRule rule(machined, plan.options);
  for (const std::size_t at : welds) {
    Weld& weld = plan.welds[at];
    const std::optional<planning::PairCut> cut = cutter.least(weld.fixed, weld.loose);
    if (!cut) continue;
    for (const std::size_t side : {0, 1}) {
      if (cut->radii.at(side) > 0) weld.cuts.at(side) = {cut->radii.at(side)};
      machined.cut(weld.end(side), cut->radii.at(side));
    }
    weld = rule.at(weld, rule.best(weld.fixed, weld.loose).step);
    weld.by_hand = false;
  }
}

}  // namespace pipefit
