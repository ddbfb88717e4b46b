#include "plan/counterbore.hpp"

#include <algorithm>
#include <map>

#include "core/score.hpp"
#include "plan/counterbore/cut_search.hpp"
#include "plan/search/cheapen.hpp"
#include "plan/search/pieces.hpp"

namespace pipefit {
namespace planning {
namespace {

/// Of the nearest partners of an end that is cut, which are the likeliest to need little metal.
constexpr std::size_t partners_tried = 48;
constexpr Work metal_budget = 300'000'000;
constexpr Work metal_budget_per_pipe = 500'000;

Score score_of(const std::vector<Need>& needs) {
  Score score;
  for (const Need need : needs) {
    score.failing += need >= Need::failure ? 1 : 0;
    score.cuts += need < Need::failure ? static_cast<std::uint32_t>(need) : 0;
  }
  return score;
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
    const Node fixed = stock.node_before(order, at);
    if (needs[at] != Need::failure) total += metal(fixed, order[at]);
    for (const Node node : {fixed, order[at]})
      for (const Neighbour& near :
           stock.neighbours(node).first(std::min(partners_tried, stock.neighbours(node).size())))
        if (!stock.effort().past(deadline)) book.enter(node, near.node, Need::both_ends);
  }
  const auto failure = static_cast<float>(score_of(needs).cuts + 3);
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
  return score_of(book.needs(cheaper)) <= score_of(needs) ? cheaper : order;
}

}  // namespace

Solution order_with_cuts(const Rules& rules, Stock& stock, const Order& start) {
  const float limit_mm = rules.options().limit_mm;
  Cutter cutter(rules.lot(), rules.options(), stock.effort());
  PriceBook book(stock, cutter, limit_mm);
  const FewestCuts fewest = fewest_cuts(book, start);
  String string = string_of(rules, stock, with_less_metal(book, cutter, fewest.order, limit_mm));
  const Bound bound{.failing = fewest.least_failing, .cuts = fewest.least_cuts + string.cut_ends()};
  std::vector<std::size_t> failing;
  const WeldRule rule = rules.weld_rule();
  for (std::size_t at = 0; at < string.welds.size(); ++at)
    if (const Weld& weld = string.welds[at];
        rules.made_weld(weld.fixed) == nullptr &&
        (!passes(rule.judged_mm(weld), limit_mm) || !rule.keeps_wall(weld)))
      failing.push_back(at);
  cut_to_pass(string, rules, failing);
  return {std::move(string), bound};
}

}  // namespace planning

void cut_to_pass(String& string, const Rules& rules, std::span<const std::size_t> welds) {
  if (welds.empty()) return;
  planning::Effort effort;
  planning::Cutter cutter(rules.lot(), rules.options(), effort);
  Lot machined = rules.lot();
  const WeldRule rule(machined, rules.options());
  for (const std::size_t at : welds) {
    Weld& weld = string.welds[at];
    const std::optional<planning::PairCut> cut = cutter.least(weld.fixed, weld.loose);
    if (!cut) continue;
    for (const std::size_t side : {0, 1}) {
      if (cut->radii.at(side) > 0) weld.cuts.at(side) = {cut->radii.at(side)};
      machined.cut(weld.end(side), cut->radii.at(side));
    }
    weld.step = rule.best(weld.fixed, weld.loose).step;
    weld.by_hand = false;
  }
}

}  // namespace pipefit
