#include "plan/replan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "plan/made_pairs.hpp"
#include "plan/planner.hpp"
#include "plan/remainder.hpp"
#include "plan/rule_checks.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/stalks.hpp"
#include "plan/yard/failing_bound.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit {
namespace {

using namespace planning;

void check_remainder(const Lot& lot, const Plan& plan, const PlanOptions& options) {
  PlanOptions uncut = options;
  uncut.stalks.reset();
  uncut.stalk_length_m.reset();
  check_options(uncut, lot);
  if (options.ring && plan.made_count() > 0)
    throw InputError(
        "a --ring cannot be sorted again once welds are made: sort with --ring=off to go on as an open "
        "string",
        "ring");
  if (plan.options.ring && plan.welded == plan.welds.size())
    throw InputError(
        "the ring is closed, so there is nothing left to sort: lower --welded if a weld has been cut out");
  if (plan.has_made_ahead() && (plan.options.ring || options.only_passing || options.counterbore))
    throw InputError(
        fmt::format("{} cannot be sorted while welds are made out of order: make those between first",
                    plan.options.ring     ? "a --ring"
                    : options.counterbore ? "a plan with --counterbore"
                                          : "a string of --only-passing"));
  const auto stock = static_cast<std::uint32_t>(std::ranges::count(plan.set_aside(lot), false));
  // A string that has had to be shorter remembers its length.
  if (options.keep && *options.keep > stock && options.keep != plan.options.keep)
    throw InputError(
        fmt::format("--keep {} is more than the {} pipes not rejected or held", *options.keep, stock));
  std::uint32_t built = plan.welded_pipes();
  for (std::uint32_t weld = 0; weld < plan.welds.size(); ++weld)
    if (plan.welds[weld].made_ahead) built = weld + 2;
  if (options.keep && *options.keep < built)
    throw InputError(fmt::format("--keep {} is less than the {} pipes {}", *options.keep, built,
                                 plan.has_made_ahead() ? "up to the last made weld" : "already welded"));
  check_stalk_options(options, lot, plan.rejected);
  Plan ruled = plan;
  ruled.options = options;
  check_rules(ruled, lot, std::min(options.keep.value_or(stock), stock));
  check_outsides(ruled, lot);
  const auto is_turned = [&, made = plan.made_pipes(lot)](std::size_t place) {
    return made[plan.entry_at(place).pipe()] && plan.entry_at(place).side() == Side::south;
  };
  if (const auto turns = std::ranges::count_if(std::views::iota(0U, built), is_turned);
      turns > options.most_turns().value_or(lot.pipes()))
    throw InputError(
        fmt::format("the made welds break a rule: {} of their pipes are turned end for end", turns),
        options.no_flip ? "no-flip" : "max-turns");
}

/// A weld that stays keeps a rotation that was set by hand, if the rules allow.
void keep_turns_by_hand(Plan& plan, const Plan& before, const Lot& lot) {
  std::map<std::pair<End, End>, Step> steps;
  for (const Weld& weld : before.welds)
    if (weld.by_hand) steps[std::minmax(weld.fixed, weld.loose)] = weld.fit.step;
  const WeldRule rule(lot, plan.options);
  for (Weld& weld : plan.welds) {
    const auto found = steps.find(std::minmax(weld.fixed, weld.loose));
    if (found == steps.end() ||
        (weld.cut_ends() > 0 && !plan.is_made(static_cast<std::size_t>(&weld - plan.welds.data()))))
      continue;
    if (!plan.options.seam_within && rule.allows(weld.fixed, weld.loose, found->second))
      weld = rule.at(weld, found->second);
    weld.by_hand = weld.fit.step == found->second;
  }
}

void bound_open_string(Plan& plan, const Lot& lot, PairSource& pairs, Effort& effort) {
  MadePairs made(pairs, plan, lot);
  Stock stock = remaining_stock(lot, made, plan, effort);
  const Order order = remaining_order(stock, plan);
  if (order.empty()) return set_bound(plan, stock, 0, 0);
  stock.learn(order);
  set_bound(plan, stock, static_cast<std::uint32_t>(order.size()),
            prompt_bound(stock, order, plan.lower_bound_mm));
}

/// A ring that is partly made is bounded as an open string from the same free end, which it must contain.
void bound_rest_of_ring(Plan& ring, const Lot& lot, PairSource& pairs, Effort& effort) {
  Plan open = ring;
  open.options.ring = false;
  open.welds.pop_back();
  open.welded = std::min(open.welded, static_cast<std::uint32_t>(open.welds.size()));
  open.forget_bounds();
  bound_open_string(open, lot, pairs, effort);
  if (const Weld& closing = ring.welds.back(); ring.welded + 1 == ring.welds.size()) {
    open.lower_bound_mm = pairs.fit(closing.fixed, closing.loose).hilo;
    open.limiting_ends = {closing.fixed, closing.loose};
  }
  if (ring.lower_bound_mm > open.lower_bound_mm) return;
  ring.lower_bound_mm = open.lower_bound_mm;
  ring.limiting_ends = open.limiting_ends;
}

}  // namespace

std::vector<bool> made_up_to(const Plan& plan, std::uint32_t welded) {
  if (welded > plan.welds.size())
    throw InputError(fmt::format("--welded {} is more than the plan's {} welds", welded, plan.welds.size()));
  std::vector<bool> made = plan.made();
  for (std::uint32_t weld = 0; weld < std::max(welded, plan.welded); ++weld) made[weld] = weld < welded;
  return made;
}

void bound_remainder(Plan& plan, const Lot& lot, PairSource& pairs, const std::stop_token& stop) {
  Effort effort(stop);
  if (plan.options.counterbore || (plan.options.ring && plan.has_made_ahead())) return;
  if (plan.options.ring && plan.welded > 0)
    bound_rest_of_ring(plan, lot, pairs, effort);
  else
    bound_open_string(plan, lot, pairs, effort);
}

Plan plan_remainder(const Lot& lot, PairSource& pairs, const Plan& plan, const PlanOptions& options,
                    const std::stop_token& stop, double budget_share) {
  Plan fresh = plan;
  if (plan.made_count() == 0) fresh.returned.clear();
  check_remainder(lot, fresh, options);
  fresh.options = options;
  if (!plan.options.seam_within || !options.seam_within) fresh.first_seam_deg = options.seam_within ? NAN : 0;
  const WeldRule rule(lot, options);
  for (std::size_t at = 0; at < plan.welds.size(); ++at)
    if (plan.is_made(at) && (plan.options.has_errors() || options.has_errors()))
      fresh.welds[at] = rule.at(plan.welds[at], plan.welds[at].fit.step);
  order_stock(fresh, lot, pairs, stop, budget_share);
  keep_turns_by_hand(fresh, plan, lot);
  return fresh;
}

}  // namespace pipefit
