#include "plan/planner.hpp"

#include <algorithm>
#include <map>

#include "core/cut.hpp"
#include "plan/length.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/search/pieces.hpp"
#include "plan/sorter.hpp"
#include "plan/stalks.hpp"
#include "plan/yard/failing_bound.hpp"

namespace pipefit {
namespace {

using namespace planning;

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
  const PlanOptions& options = rules.options();
  const SortOf sort = [&](const Rules& own) { return sort_pieces(own, pairs, present, searching); };
  Solution solution = options.length_m                              ? sort_to_length(rules, sort)
                      : options.only_passing && options.counterbore ? sort_until_all_pass(rules, sort)
                                                                    : sort(rules);
  StalkCutter(rules, present).cut(solution.string);
  keep_turns_by_hand(solution.string, present, rules);
  solution.bound.rules = std::make_shared<const Rules>(rules);
  solution.bound.pipes = solution.string.size();
  return solution;
}

std::uint32_t fewest_failing_welds(const Rules& rules, PairSource& pairs, const std::stop_token& stop) {
  Effort effort({stop});
  const std::uint32_t pieces = pieces_in(rules, rules.wanted_places());
  return pieces == 0
             ? 0
             : fewest_failing(stock_of(rules, pairs, effort), pieces, rules.options().greatest_limit());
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
    found.worst_mm = prompt_bound(stock, order, is_begun_ring ? 0 : known.worst_mm);
    found.limiting_ends = limiting_ends(stock, static_cast<std::uint32_t>(order.size()), found.worst_mm);
  }
  if (found.worst_mm >= known.worst_mm)
    std::tie(known.worst_mm, known.limiting_ends) = std::tie(found.worst_mm, found.limiting_ends);
  return known;
}

}  // namespace pipefit
