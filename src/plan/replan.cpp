#include "plan/replan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "plan/planner.hpp"
#include "plan/remainder.hpp"
#include "plan/rule_checks.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/search/mend.hpp"
#include "plan/stalks.hpp"
#include "plan/yard/failing_bound.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit {
namespace {

using namespace planning;

std::vector<Pipe> all_rejected(const Plan& plan, std::span<const Pipe> rejects) {
  std::vector<Pipe> pipes = plan.rejected;
  pipes.insert(pipes.end(), rejects.begin(), rejects.end());
  std::ranges::sort(pipes);
  pipes.erase(std::unique(pipes.begin(), pipes.end()), pipes.end());
  return pipes;
}

void check_remainder(const Lot& lot, const Plan& plan, const PlanOptions& options) {
  PlanOptions uncut = options;
  uncut.stalks.reset();
  uncut.stalk_length_m.reset();
  check_options(uncut, lot);
  if (options.ring && plan.welded > 0)
    throw InputError(
        "a --ring cannot be sorted again once welds are made: sort with --ring=off to go on as an open "
        "string",
        "ring");
  if (plan.options.ring && plan.welded == plan.welds.size())
    throw InputError(
        "the ring is closed, so there is nothing left to sort: lower --welded if a weld has been cut out");
  const std::size_t stock = lot.pipes() - plan.rejected.size();
  if (options.keep && *options.keep > stock)
    throw InputError(fmt::format("--keep {} is more than the {} pipes not rejected", *options.keep, stock));
  if (options.keep && *options.keep < plan.welded_pipes())
    throw InputError(fmt::format("--keep {} is less than the {} pipes already welded", *options.keep,
                                 plan.welded_pipes()));
  check_stalk_options(options, lot, plan.rejected);
  Plan ruled = plan;
  ruled.options = options;
  check_rules(ruled, lot, options.keep.value_or(stock));
}

/// Marks the welds that `before` lacks, or has at another mark, as changed. Those that it has keep a rotation
/// that was set by hand, if the rules allow.
void compare_welds(Plan& plan, const Plan& before, const Lot& lot) {
  std::map<std::pair<End, End>, const Weld*> old_welds;
  for (const Weld& weld : before.welds) old_welds[std::minmax(weld.fixed, weld.loose)] = &weld;
  const WeldRule rule(lot, plan.options);
  for (Weld& weld : plan.welds) {
    const auto found = old_welds.find(std::minmax(weld.fixed, weld.loose));
    const Weld* old = found != old_welds.end() ? found->second : nullptr;
    if (old != nullptr && old->by_hand && !plan.options.seam_within &&
        rule.allows(weld.fixed, weld.loose, old->fit.step))
      weld = rule.at(weld, old->fit.step);
    weld.changed = old == nullptr || old->fit.step != weld.fit.step;
    weld.by_hand = !weld.changed && old->by_hand;
  }
}

/// The limit, or the worst weld still to be made if that is over. Rotations set by hand do not loosen it.
float allowance(const Plan& plan, PairSource& pairs) {
  float allowed = plan.options.limit_mm;
  for (const Weld& weld : std::span(plan.welds).subspan(plan.welded))
    allowed = std::max(allowed, weld.by_hand ? pairs.fit(weld.fixed, weld.loose).hilo : weld.judged_mm());
  return allowed;
}

void bound_remainder(Plan& plan, Stock& stock, const Order& order, float known_bound) {
  if (order.empty()) return set_bound(plan, stock, 0, 0);
  stock.learn(order);
  set_bound(plan, stock, static_cast<std::uint32_t>(order.size()), prompt_bound(stock, order, known_bound));
}

/// The string keeps its length if spares allow, unless a shorter one has fewer failing welds.
Order mend_for_yard(Plan& mended, const Lot& lot, const Stock& stock, const Plan& plan) {
  const Order gapped = remaining_order(stock, plan);
  Order closed = gapped;
  std::erase(closed, no_node);
  Order filled = gapped;
  std::vector<bool> used(stock.pipes());
  for (const Node node : closed) used[node / 2] = true;
  for (Node& node : filled)
    if (const auto spare = std::ranges::find(used, false); node == no_node && spare != used.end()) {
      *spare = true;
      node = 2 * static_cast<Node>(spare - used.begin());
    }
  std::erase(filled, no_node);

  const Plan unmended = mended;
  std::optional<Laying> best;
  for (const Order* start : {&filled, &closed}) {
    const auto count = static_cast<std::uint32_t>(start->size());
    const std::uint32_t pipes = plan.welded_pipes() + count;
    const bool cuts_a_pin =
        std::ranges::any_of(unmended.options.pins, [&](const Pin& pin) { return pin.place > pipes; });
    if (start == &closed && (count == filled.size() || pipes < limits::min_pipes || cuts_a_pin ||
                             (best && best->score.failing <= plan.failing(plan.welded))))
      break;
    check_rules(unmended, lot, pipes);
    if (count == 0) {
      set_remaining_order(mended, lot, stock.pairs(), stock, {});
      return {};
    }
    const Course course(lot, unmended, stock, count, std::span(plan.welds).subspan(plan.welded));
    Floors floors{.failing = fewest_failing(stock, count, course.greatest_limit())};
    std::optional<Laying> laying = search_course(course, {start, 1}, floors, 1);
    if (!laying || (best && best->score.failing <= laying->score.failing)) continue;
    set_laying(mended, lot, course, *laying);
    mended.least_failing = floors.failing;
    best = std::move(laying);
  }
  return need_laying(std::move(best)).order;
}

/// A ring that is partly made is bounded as an open string from the same free end, which it must contain.
void bound_rest_of_ring(Plan& ring, const Lot& lot, PairSource& pairs, float old_bound, Effort& effort) {
  Plan open = ring;
  open.options.ring = false;
  open.welds.pop_back();
  open.welded = std::min(open.welded, static_cast<std::uint32_t>(open.welds.size()));
  Stock stock = remaining_stock(lot, pairs, open, effort);
  bound_remainder(open, stock, remaining_order(stock, open), 0);
  if (const Weld& closing = ring.welds.back(); ring.welded + 1 == ring.welds.size()) {
    open.lower_bound_mm = pairs.fit(closing.fixed, closing.loose).hilo;
    open.limiting_ends = {closing.fixed, closing.loose};
  }
  if (old_bound > open.lower_bound_mm) return;
  ring.lower_bound_mm = open.lower_bound_mm;
  ring.limiting_ends = open.limiting_ends;
}

}  // namespace

void check_replan(const Lot& lot, const Plan& plan, std::uint32_t welded, std::span<const Pipe> rejects) {
  if (plan.options.ring && !rejects.empty())
    throw InputError("a --ring cannot be mended: sort with --ring=off first, and then reject the pipe",
                     "ring");
  if (welded > plan.welds.size())
    throw InputError(fmt::format("--welded {} is more than the plan's {} welds", welded, plan.welds.size()));
  const std::vector<Pipe> rejected = all_rejected(plan, rejects);
  if (!rejected.empty() && rejected.back() >= lot.pipes())
    throw InputError(fmt::format("--reject names a pipe beyond the {} in the lot", lot.pipes()));
  for (const Weld& weld : std::span(plan.welds).first(welded))
    for (const Pipe pipe : {weld.fixed.pipe(), weld.loose.pipe()})
      if (std::ranges::binary_search(rejected, pipe))
        throw InputError(
            fmt::format("--reject {} names a pipe that is already welded: lower --welded if it "
                        "has been cut out",
                        lot.names[pipe]));
  if (lot.pipes() - rejected.size() < limits::min_pipes)
    throw InputError(fmt::format("--reject would leave fewer than {} pipes", limits::min_pipes));
}

Plan mark_welded(const Lot& lot, PairSource& pairs, Plan plan, std::uint32_t welded,
                 const std::stop_token& stop) {
  check_replan(lot, plan, welded);
  // While the welds now made stay under the old bound, one of the others must still reach it.
  const auto under_bound = [&](const Weld& weld) { return weld.judged_mm() < plan.lower_bound_mm; };
  const bool bound_holds =
      welded >= plan.welded &&
      std::ranges::all_of(std::span(plan.welds).subspan(plan.welded, welded - plan.welded), under_bound);
  const float old_bound = bound_holds ? plan.lower_bound_mm : 0;
  for (Weld& weld : plan.welds) weld.changed = false;
  if (welded == plan.welded) return plan;
  if (welded < plan.welded) plan.forget_limit_bounds();
  for (std::uint32_t made = plan.welded; made < welded; ++made) {
    if (plan.share_at(made) >= plan.least_worst_share) plan.least_worst_share = 0;
    if (!plan.passes(made) && plan.least_failing > 0) --plan.least_failing;
  }
  plan.welded = welded;

  Effort effort(stop);
  if (plan.options.ring && welded > 0) {
    bound_rest_of_ring(plan, lot, pairs, old_bound, effort);
  } else {
    Stock stock = remaining_stock(lot, pairs, plan, effort);
    bound_remainder(plan, stock, remaining_order(stock, plan), old_bound);
  }
  return plan;
}

Plan reject_pipes(const Lot& lot, PairSource& pairs, const Plan& plan, std::span<const Pipe> rejects,
                  const std::stop_token& stop) {
  check_replan(lot, plan, plan.welded, rejects);
  Plan mended = plan;
  mended.rejected = all_rejected(plan, rejects);
  Effort effort(stop);
  Stock stock = remaining_stock(lot, pairs, mended, effort);
  mended.forget_limit_bounds();
  std::erase_if(mended.options.pins, [&](const Pin& pin) {
    return std::ranges::binary_search(mended.rejected, *lot.find(pin.pipe));
  });
  if (std::optional<std::uint32_t>& keep = mended.options.keep)
    keep = std::min(*keep, plan.welded_pipes() + stock.pipes());
  Order order = remaining_order(stock, plan);
  if (!needs_yard_search(plan.options)) {
    order = mend(stock, order, allowance(plan, pairs), plan.welded > 0 ? 0 : limits::min_pipes);
    set_remaining_order(mended, lot, pairs, stock, order);
  } else if (std::ranges::count(order, no_node) > 0) {
    order = mend_for_yard(mended, lot, stock, plan);
  } else {  // Only spares are rejected.
    std::erase_if(mended.spares,
                  [&](Pipe pipe) { return std::ranges::binary_search(mended.rejected, pipe); });
  }
  compare_welds(mended, plan, lot);
  // With less stock to choose from, a string of the same length can only be worse, unless the pipe stood in
  // the way.
  const bool same_length = mended.welds.size() == plan.welds.size();
  bound_remainder(mended, stock, order,
                  same_length && !plan.options.has_place_rule() ? plan.lower_bound_mm : 0);
  return mended;
}

Plan plan_remainder(const Lot& lot, PairSource& pairs, const Plan& plan, const PlanOptions& options,
                    const std::stop_token& stop, double vigour) {
  check_remainder(lot, plan, options);
  Plan fresh = plan;
  fresh.options = options;
  if (!plan.options.seam_within || !options.seam_within) fresh.first_seam_deg = options.seam_within ? NAN : 0;
  const WeldRule rule(lot, options);
  for (Weld& weld : std::span(fresh.welds).first(plan.welded))
    if (plan.options.has_errors() || options.has_errors()) weld = rule.at(weld, weld.fit.step);
  order_stock(fresh, lot, pairs, stop, vigour);
  compare_welds(fresh, plan, lot);
  return fresh;
}

}  // namespace pipefit
