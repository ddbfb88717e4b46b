#include "plan/mend.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/broken_rule.hpp"
#include "core/limits.hpp"
#include "core/plan_fault.hpp"
#include "plan/made_pairs.hpp"
#include "plan/mend/drafting.hpp"
#include "plan/remainder.hpp"
#include "plan/stalks.hpp"
#include "plan/yard/rolls.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit {
namespace {

using namespace planning;

constexpr std::size_t most_choices = 5;
constexpr Work rolling_budget = 400'000'000;
constexpr double search_budget_share = 0.4;

/// The weld that a swap makes, at the best mark that keeps the new pipe's seam in its sector.
Weld swapped_weld(const Plan& plan, const Lot& lot, const Damage::Swap& swap) {
  const WeldRule rule(lot, plan.options);
  Weld weld{plan.welds[swap.weld].fixed, swap.loose};
  const std::vector<float> curve = rule.judged_curve(rule.measured_curve(weld.fixed, weld.loose));
  const double roll = plan.seam_rolls_deg(lot)[swap.weld];
  const double sector = plan.options.degrees(plan.options.seam_within.value_or(Angle{180}));
  Fit best;
  for (std::uint32_t step = 0; step < lot.points; ++step) {
    weld.fit.step = static_cast<Step>(step);
    if (rule.allows(weld.fixed, weld.loose, weld.fit.step) &&
        std::abs(signed_degrees(roll + seam_offset_deg(weld, lot))) <= sector + 1e-6)
      best = std::min(best, {curve[step], weld.fit.step});
  }
  if (std::isinf(best.hilo))
    throw NoPlan(fmt::format("no mark of {} keeps {}", lot.label(swap.loose),
                             plan.options.wall_limits().any() ? "the rules for the wall and the seams"
                                                              : "its seam --seam-within the sector"));
  weld = rule.at(weld, best.step);
  weld.zone = plan.welds[swap.weld].zone;
  return weld;
}

/// The plan as the search sees it: a swap and the welds before it count as made, and a weld that fails only
/// for its rotation has its best.
Plan ground_of(Plan plan, const Lot& lot, const Damage& damage) {
  const std::vector<bool> aside = plan.set_aside(lot);
  std::erase_if(plan.options.pins, [&](const Pin& pin) { return aside[*lot.find(pin.pipe)]; });
  const WeldRule rule(lot, plan.options);
  for (std::size_t at = 0; at < plan.welds.size() && !plan.options.seam_within; ++at) {
    Weld& weld = plan.welds[at];
    const bool is_suspect =
        damage.every_failing_weld ||
        std::ranges::count(damage.suspects, weld.fixed) + std::ranges::count(damage.suspects, weld.loose) > 0;
    const bool is_forbidden = !rule.keeps_seams(weld) || (!weld.awaiting_scan && !rule.keeps_wall(weld));
    if (plan.is_made(at) ||
        !(is_forbidden || (weld.by_hand && is_suspect && !weld.awaiting_scan && !plan.passes(at))))
      continue;
    weld = rule.at(weld, rule.best(weld.fixed, weld.loose).step);
    weld.by_hand = false;
  }
  if (const auto& swap = damage.swap) {
    plan.welds[swap->weld] = swapped_weld(plan, lot, *swap);
    plan.welded = swap->weld + 1;
    for (Weld& weld : std::span(plan.welds).first(plan.welded)) weld.made_ahead = false;
  }
  return plan;
}

std::uint32_t wanted_pipes(const Plan& plan, const Lot& lot, const Damage& damage) {
  const Issued& issued = damage.issued != nullptr ? *damage.issued : plan.painted;
  const std::size_t so_far =
      std::max(plan.string().size(),
               damage.every_failing_weld && !plan.options.only_passing ? issued.stalks.size() : 0);
  return static_cast<std::uint32_t>(std::min<std::size_t>(plan.options.keep.value_or(so_far),
                                                          std::ranges::count(plan.set_aside(lot), false)));
}

class Mender {
 public:
  Mender(const Lot& lot, PairSource& pairs, const Plan& plan, const Damage& damage,
         const std::stop_token& stop)
      : lot_(lot),
        plan_(plan),
        damage_(damage),
        ground_(ground_of(plan, lot, damage)),
        rule_(lot, plan.options),
        cutter_(plan, lot),
        effort_(stop),
        pairs_(pairs, ground_, lot),
        judge_(lot, pairs, ground_, damage, wanted_pipes(plan, lot, damage), effort_) {
    for (std::size_t at = 0; at < plan.welds.size(); ++at)
      if (plan.is_made(at)) made_.insert(plan.welds[at].fixed);
  }

  std::vector<Mend> run() && {
    std::vector<Draft> drafts = find_drafts(judge_, starts());
    rank_by_windows(drafts);
    const Work deadline = effort_.after(rolling_budget + Work{200'000} * lot_.pipes());
    for (const Draft& draft : drafts) {
      // A draft's toll is the least that it can come to.
      const bool has_enough = ranked_.size() >= most_choices && ranked_[most_choices - 1].toll <= draft.toll;
      if (draft.toll.broken > 0 || has_enough || (!ranked_.empty() && effort_.past(deadline))) break;
      plan_.options.seam_within ? consider_rolled(draft.entries) : consider(welds_of(draft.entries));
    }
    if (ranked_.empty() || (!ranked_.front().toll.is_whole() && !mends_without_partners(lot_)))
      search_widely(drafts.front().entries);
    if (ranked_.empty()) throw NoPlan("no mend was found that keeps the yard's rules: " + obstacle_);
    std::vector<Mend> mends;
    for (Ranked& ranked : std::span(ranked_).first(std::min(ranked_.size(), most_choices)))
      mends.push_back(std::move(ranked.mend));
    return mends;
  }

 private:
  struct Ranked {
    Toll toll;
    Mend mend;

    auto key() const { return std::pair(toll, -mend.least_window_deg.value_or(-1)); }
  };

  /// The string with its gaps closed, and after a swap with and without the pipe that was passed over.
  std::vector<Entries> starts() const {
    const std::vector<bool> aside = plan_.set_aside(lot_);
    Entries closed;
    for (std::size_t place = 0; place <= plan_.welds.size(); ++place) {
      const End entry = plan_.entry_at(place);
      if (damage_.swap && place == damage_.swap->weld + 1) closed.push_back(damage_.swap->loose);
      if (!aside[entry.pipe()] && !(damage_.swap && entry.pipe() == damage_.swap->loose.pipe()))
        closed.push_back(entry);
    }
    for (Pipe pipe = 0; closed.size() < limits::min_pipes; ++pipe)
      if (!aside[pipe] && std::ranges::count(closed, pipe, &End::pipe) == 0)
        closed.push_back(End::of(pipe, Side::north));
    std::vector<Entries> all{closed};
    if (const std::size_t passed = damage_.swap ? damage_.swap->weld + 2 : closed.size();
        passed < closed.size() && judge_.is_movable(closed[passed].pipe())) {
      closed.erase(closed.begin() + static_cast<std::ptrdiff_t>(passed));
      all.push_back(closed);
    }
    return all;
  }

  /// The narrower side; negative if the weld fails.
  double window_deg(const Weld& weld, float limit_mm) {
    const auto [entry, added] = windows_.try_emplace({weld.fixed, weld.loose, weld.fit.step, limit_mm}, -1);
    if (const auto window =
            added ? rule_.window(weld.fixed, weld.loose, weld.fit.step, limit_mm) : std::nullopt)
      entry->second = window->narrower_deg();
    return entry->second;
  }

  void rank_by_windows(std::vector<Draft>& drafts) {
    std::map<const End*, double> least;
    for (const Draft& draft : drafts) {
      double& window = least[draft.entries.data()] = 180;
      if (draft.toll > drafts[std::min(most_choices, drafts.size()) - 1].toll) continue;
      for (const std::uint32_t place : draft.fresh) {
        double metres = 0;
        for (const End entry : std::span(draft.entries).first(place)) metres += lot_.lengths_m[entry.pipe()];
        const End fixed = draft.entries[place - 1].other();
        window = std::min(window,
                          window_deg({fixed, draft.entries[place], pairs_.fit(fixed, draft.entries[place])},
                                     plan_.options.limit_in(plan_.options.zone_at(place, metres))));
      }
    }
    std::ranges::stable_sort(
        drafts, {}, [&](const Draft& draft) { return std::pair(draft.toll, -least[draft.entries.data()]); });
  }

  std::vector<Weld> welds_of(const Entries& entries) {
    std::vector<Weld> welds;
    for (std::size_t place = 1; place < entries.size(); ++place) {
      const End fixed = entries[place - 1].other();
      const Weld* old = judge_.painted(fixed, entries[place]);
      welds.push_back(
          old != nullptr ? *old : rule_.with_fit(fixed, entries[place], pairs_.fit(fixed, entries[place])));
    }
    return welds;
  }

  /// The plan with these welds, of which the same are made as before.
  Plan plan_of(std::vector<Weld> welds) const {
    Plan plan = plan_;
    plan.options = ground_.options;
    plan.welds = std::move(welds);
    std::vector<bool> made(plan.welds.size());
    for (plan.welded = 0; Weld & weld : plan.welds)
      made[&weld - plan.welds.data()] = weld.made_ahead = made_.contains(weld.fixed);
    plan.set_made(made);
    plan.place_zones(lot_);
    set_spares(plan, lot_);
    // With less stock to choose from, a string as long can only be worse, unless a pipe stood in the way.
    plan.forget_limit_bounds();
    if (plan.welds.size() != plan_.welds.size() || plan_.options.has_place_rule()) plan.forget_bounds();
    std::erase_if(plan.limiting_ends, [aside = plan.set_aside(lot_)](End end) { return aside[end.pipe()]; });
    return plan;
  }

  void consider(std::vector<Weld> welds, std::optional<double> first_seam_deg = {}) try {
    Ranked next{.mend = {plan_of(std::move(welds))}};
    Plan& plan = next.mend.plan;
    if (plan.made_count() != made_.size() || !keeps_made_welds(plan, plan_)) return;
    plan.first_seam_deg = first_seam_deg.value_or(plan.first_seam_deg);
    cutter_.cut(plan, StalkCutter::Aim::as_before);
    if (const auto broken = find_broken_rule(plan, lot_)) throw InputError(*broken);
    if (const auto broken = find_broken_wall(plan, lot_)) throw InputError(*broken);
    const auto pipes = static_cast<std::uint32_t>(plan.welds.size() + 1);
    next.toll.lacking = std::max(pipes, judge_.wanted_pipes()) - std::min(pipes, judge_.wanted_pipes());
    next.toll.broken = overlong_stalks(plan).size() > overlong_stalks(plan_).size() ? 1 : 0;
    std::optional<double>& window = next.mend.least_window_deg;
    for (std::size_t at = 0; at < plan.welds.size(); ++at) {
      const std::uint32_t touched = next.toll.touched;
      judge_.add(next.toll, plan.welds[at], plan.limit_at(at));
      if (next.toll.touched > touched || (damage_.swap && damage_.swap->weld == at))
        window = std::min(window.value_or(180), window_deg(plan.welds[at], plan.limit_at(at)));
    }
    if (window < 0) window.reset();
    effort_.spend(Work{200} * pipes);
    if (std::ranges::none_of(ranked_,
                             [&](const Ranked& other) { return other.mend.plan.welds == plan.welds; }))
      ranked_.insert(std::ranges::upper_bound(ranked_, next.key(), {}, &Ranked::key), std::move(next));
  } catch (const InputError& error) {
    obstacle_ = error.what();
  }

  /// Null if a pin lies beyond so many pipes.
  Problem* problem_for(std::size_t pipes) {
    if (std::ranges::any_of(ground_.options.pins, [&](const Pin& pin) { return pin.place > pipes; }))
      return nullptr;
    if (!stock_)
      stock_.emplace(remaining_stock(lot_, pairs_, ground_, effort_,
                                     mends_without_partners(lot_) ? 0 : PairSource::partners_at_hand));
    const auto count = static_cast<std::uint32_t>(pipes - ground_.welded_pipes());
    return &problems_.try_emplace(count, lot_, ground_, *stock_, count, ground_.welds).first->second;
  }

  Order order_of(const Entries& entries) const {
    Order order;
    for (const End entry : std::span(entries).subspan(ground_.welded_pipes()))
      order.push_back(stock_->node_of(entry));
    return order;
  }

  void consider(const Problem& problem, const std::optional<Candidate>& candidate) {
    if (!candidate) return;
    Entries entries;
    for (std::uint32_t place = 0; place < ground_.welded_pipes(); ++place)
      entries.push_back(ground_.entry_at(place));
    for (const Node node : candidate->order) entries.push_back(stock_->end_of(node));
    std::vector<Weld> welds = welds_of(entries);
    set_marks(welds, ground_, lot_, problem, *candidate);
    consider(std::move(welds), problem.first_seam_deg(*candidate));
  }

  void consider_rolled(const Entries& entries) {
    if (entries.size() == ground_.welded_pipes()) return consider(welds_of(entries));
    if (const Problem* problem = problem_for(entries.size()))
      consider(*problem, lay(*problem, order_of(entries)));
  }

  /// Where no chain makes the string whole, stretches may be turned round too.
  void search_widely(const Entries& start) {
    for (const std::size_t pipes : std::set<std::size_t, std::greater<>>{
             judge_.wanted_pipes(), std::min<std::size_t>(start.size(), judge_.wanted_pipes())}) {
      if (pipes <= ground_.welded_pipes() ||
          (pipes < judge_.wanted_pipes() && !ranked_.empty() && ranked_.front().toll.failing == 0))
        return;
      Problem* problem = problem_for(pipes);
      if (problem == nullptr) continue;
      // Built stalks keep their places where the string keeps its length, and with them any pins.
      const bool as_planned = pipes == plan_.welds.size() + 1;
      if (!as_planned && start.size() > pipes && plan_.has_made_ahead()) continue;
      if (!problem->lock(as_planned ? ground_ : plan_of(welds_of(start)))) continue;
      const Order order = order_of(start);
      Floors floors;
      consider(*problem, search_yard(*problem, {&order, 1}, floors, search_budget_share));
    }
  }

  const Lot& lot_;
  const Plan& plan_;
  const Damage& damage_;
  Plan ground_;
  WeldRule rule_;
  StalkCutter cutter_;
  Effort effort_;
  MadePairs pairs_;
  Judge judge_;
  std::set<End> made_;  ///< The fixed ends of made welds.
  std::optional<Stock> stock_;
  std::map<std::uint32_t, Problem> problems_;
  std::map<std::tuple<End, End, Step, float>, double> windows_;
  std::vector<Ranked> ranked_;
  std::string obstacle_ = "loosen --pin, --reach or --seam-within, or sort again";
};

}  // namespace

std::vector<Mend> find_mends(const Lot& lot, PairSource& pairs, const Plan& plan, const Damage& damage,
                             const std::stop_token& stop) {
  if (plan.options.ring) throw InputError("a --ring cannot be mended: sort with --ring=off first", "ring");
  if (std::ranges::count(plan.set_aside(lot), false) < limits::min_pipes)
    throw InputError(fmt::format("that would leave fewer than {} pipes", limits::min_pipes));
  return Mender(lot, pairs, plan, damage, stop).run();
}

}  // namespace pipefit
