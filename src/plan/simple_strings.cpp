#include "plan/simple_strings.hpp"

#include <algorithm>

#include "core/breach.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/search/simple_orders.hpp"
#include "plan/yard/rolls.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit {
namespace {

using namespace planning;

String unrotated(const Rules& rules, const Stock& stock, std::uint32_t pieces) {
  String string;
  const Entries entries = entries_of(rules, stock, as_delivered(stock, pieces));
  for (std::size_t at = 1; at < entries.size(); ++at)
    string.welds.push_back({entries[at - 1].other(), entries[at]});
  if (!rules.options().seam_within) return string;
  const auto [least, greatest] = std::ranges::minmax(string.seam_rolls_deg(rules.lot()));
  string.first_seam_deg = -(least + greatest) / 2;
  return string;
}

std::optional<String> in_simple_order(const Rules& given, const Stock& stock, std::uint32_t pipes,
                                      Method method) {
  PlanOptions options = given.options();
  options.method = method;
  options.goal = PlanGoal::worst;
  const Rules rules = given.with(options);
  if (!needs_yard_search(rules))
    return string_of(
        rules, stock,
        method == Method::greedy ? greedy_order(stock, pipes, Greed::exact) : delivery_order(pipes));
  Problem problem(rules, stock, pipes);
  if (!problem.place_sections()) return std::nullopt;
  const auto candidate =
      method == Method::greedy ? lay_greedily(problem) : lay(problem, as_delivered(stock, pipes));
  if (!candidate) return std::nullopt;
  String string = string_of(rules, stock, candidate->order);
  problem.roll(string, *candidate);
  return string;
}

}  // namespace

bool needs_yard_search(const Rules& rules) {
  const PlanOptions& options = rules.options();
  return options.has_place_rule() || !rules.sections_ahead().empty() ||
         (options.max_turns && options.method != Method::best) ||
         (options.goal == PlanGoal::passing && options.method == Method::best && !options.only_passing &&
          !options.counterbore);
}

std::array<std::optional<String>, 3> simple_strings(const Rules& rules, PairSource& pairs,
                                                    std::uint32_t pipes, const std::stop_token& stop) {
  Effort effort({stop});
  const Stock stock = stock_of(rules, pairs, effort);
  const std::uint32_t pieces = pieces_in(rules, pipes);
  std::array strings{std::optional(unrotated(rules, stock, pieces)),
                     in_simple_order(rules, stock, pieces, Method::delivery),
                     in_simple_order(rules, stock, pieces, Method::greedy)};
  for (std::optional<String>& string : strings) {
    if (string) string->stalks = {{0, pipes}};
    if (string && walk(rules, *string).distance() > 0) string.reset();
  }
  return strings;
}

std::optional<std::uint32_t> pipes_to_set_aside(const Rules& rules, PairSource& pairs, const String& string,
                                                const std::stop_token& stop) {
  const PlanOptions& options = rules.options();
  if ((options.ring && rules.lead() != nullptr) || options.has_place_rule() ||
      !rules.sections_ahead().empty() || options.counterbore)
    return std::nullopt;
  Effort effort({stop});
  Stock stock = stock_of(rules, pairs, effort);
  const Order order = order_of(stock, string.entries());
  stock.learn(order);
  const auto pipes = static_cast<std::uint32_t>(order.size());
  const auto longest = std::min(
      pipes, static_cast<std::uint32_t>(longest_within(stock, order, options.limit_mm, pipes).size()));
  return rules.lead_pipes() + longest >= 2 + rules.items() ? std::optional(pipes - longest) : std::nullopt;
}

}  // namespace pipefit
