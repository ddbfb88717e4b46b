#include "plan/mend/judge.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/limits.hpp"

namespace pipefit::planning {
namespace {

constexpr std::size_t near_misses = 12;
constexpr std::uint32_t hopeless = 1'000'000;

}  // namespace

Judge::Judge(const Lot& lot, PairSource& pairs, const Plan& plan, const Damage& damage,
             std::uint32_t wanted_pipes, Effort& effort)
    : lot_(lot),
      pairs_(pairs),
      plan_(plan),
      effort_(effort),
      wanted_pipes_(wanted_pipes),
      painted_(lot.ends()),
      issued_(damage.issued != nullptr ? lot.ends() : 0),
      is_locked_(lot.ends()),
      is_left_alone_(lot.ends()),
      is_usable_(plan.set_aside(lot)),
      depths_(lot.pipes()),
      pins_(lot.pipes()),
      built_(lot.pipes()),
      rack_(plan.rack(lot)) {
  is_usable_.flip();
  std::vector<bool> is_suspect(lot.ends(), damage.every_failing_weld);
  for (const End end : damage.suspects) is_suspect[end.index] = true;
  const WeldRule rule(lot, plan.options);
  std::uint32_t built = 0;
  for (std::size_t at = 0; at < plan.welds.size(); ++at) {
    const Weld& weld = plan.welds[at];
    // One that breaks a limit on the wall must be made anew, at another mark or with another end.
    if (plan.is_made(at) || weld.awaiting_scan || rule.keeps_wall(weld)) painted_[weld.fixed.index] = &weld;
    const bool is_accepted =
        !plan.passes(at) && !is_suspect[weld.fixed.index] && !is_suspect[weld.loose.index];
    is_left_alone_[weld.fixed.index] = plan.is_made(at) || weld.awaiting_scan || is_accepted;
    if (is_accepted && !plan.is_made(at) && !weld.by_hand)
      allowance_ = std::max(allowance_, plan.share_at(at));
    for (const End end : {weld.fixed, weld.loose}) {
      is_locked_[end.index] = is_locked_[end.index] || plan.is_made(at);
      if (plan.is_made(at) && built_[end.pipe()] == 0) built_[end.pipe()] = ++built;
    }
  }
  // Nothing may come before the run of made welds.
  if (plan.welded > 0) is_locked_[plan.entry_at(0).index] = true;
  if (damage.issued != nullptr)
    for (const Mark& mark : damage.issued->marks) issued_[mark.fixed.index] = &mark;
  for (std::uint32_t depth = 0; depth < rack_.size(); ++depth) depths_[rack_[depth]] = depth;
  for (const Pin& pin : plan.options.pins) pins_[*lot.find(pin.pipe)] = pin.place;
}

bool Judge::may_enter(End loose, std::uint32_t place) const {
  if (loose.side() == Side::south && options().most_turns() == 0U) return false;
  constexpr std::uint32_t shift = 3;  // By which the rest of a mend may move a place.
  return !options().reach ||
         depths_[loose.pipe()] + plan_.welded_pipes() < std::uint64_t{*options().reach} + place + shift;
}

Fit Judge::fit(End fixed, End loose) {
  const auto [entry, added] = fits_.try_emplace(std::uint64_t{fixed.index} << 32 | loose.index);
  if (added) entry->second = pairs_.fit(fixed, loose);
  effort_.spend(added ? 40 + lot_.points : 10);
  return entry->second;
}

float Judge::hilo(End fixed, End loose) {
  const Weld* weld = painted(fixed, loose);
  return weld != nullptr ? weld->judged_mm() : fit(fixed, loose).hilo;
}

std::span<const Partner> Judge::partners(End end) {
  const auto [entry, added] = partners_.try_emplace(end.index);
  if (!added) return entry->second;
  std::vector<Partner> row;
  for (End other; other.index < lot_.ends(); ++other.index)
    if (other.pipe() != end.pipe() && is_usable_[other.pipe()] && !is_locked(other))
      row.push_back({pairs_.fit(end, other).hilo, other});
  effort_.spend(row.size() * lot_.points);
  const float limit = options().greatest_limit();
  const auto passing = static_cast<std::size_t>(
      std::ranges::count_if(row, [&](Partner partner) { return passes(partner.hilo, limit); }));
  entry->second.resize(std::min(passing + near_misses, row.size()));
  std::partial_sort_copy(row.begin(), row.end(), entry->second.begin(), entry->second.end());
  return entry->second;
}

bool Judge::add(Toll& toll, const Weld& weld, float limit_mm) const {
  const Weld* old = painted(weld.fixed, weld.loose);
  const bool is_kept = old != nullptr && old->fit.step == weld.fit.step;
  const Mark* mark = issued_.empty() ? nullptr : issued_[weld.fixed.index];
  toll.touched += is_kept ? 0 : 1;
  toll.changed += (issued_.empty() ? is_kept : mark != nullptr && mark->is(weld)) ? 0 : 1;
  if (passes(weld.judged_mm(), limit_mm) || (is_kept && is_left_alone_[weld.fixed.index])) return false;
  toll.failing += weld.judged_mm() < unweldable_mm ? 1 : limits::max_pipes;
  const double over = weld.judged_mm() / std::max(double{limit_mm}, 1e-6) - allowance_;
  toll.excess = std::max(toll.excess, static_cast<std::uint32_t>(std::clamp(std::ceil(10 * over), 0.0, 1e9)));
  return true;
}

std::uint32_t Judge::distance_from_rules(const Entries& entries) const {
  std::uint32_t distance = 0, built = 0, turns = 0, pins = 0;
  std::deque<Pipe> rack;
  if (options().reach) rack.assign(rack_.begin(), rack_.end());
  for (std::uint32_t place = 1; place <= entries.size(); ++place) {
    const Pipe pipe = entries[place - 1].pipe();
    if (built_[pipe] != 0 && built_[pipe] != ++built) return hopeless;
    turns += entries[place - 1].side() == Side::south ? 1 : 0;
    if (pins_[pipe] != 0) {
      ++pins;
      distance += std::max(place, pins_[pipe]) - std::min(place, pins_[pipe]);
    }
    if (!options().reach || built_[pipe] != 0) continue;
    const auto found = std::ranges::find(rack, pipe);
    distance += found - rack.begin() >= *options().reach ? 1 : 0;
    effort_.spend(static_cast<Work>(found - rack.begin()) + 10);
    rack.erase(found);
  }
  if (pins < options().pins.size() || entries.size() < limits::min_pipes) return hopeless;
  return distance + turns - std::min(turns, options().most_turns().value_or(turns));
}

Draft Judge::draft(Entries entries) {
  const auto pipes = static_cast<std::uint32_t>(entries.size());
  Draft draft{.toll = {.broken = distance_from_rules(entries),
                       .lacking = std::max(pipes, wanted_pipes_) - std::min(pipes, wanted_pipes_)}};
  double metres = 0;
  for (std::uint32_t place = 1; place < pipes; ++place) {
    const End fixed = entries[place - 1].other();
    const Weld* old = painted(fixed, entries[place]);
    metres += lot_.lengths_m[fixed.pipe()];
    if (old == nullptr) draft.fresh.push_back(place);
    const float limit = options().limit_in(options().zone_at(place, metres));
    if (old != nullptr ? add(draft.toll, *old, limit)
                       : add(draft.toll, {fixed, entries[place], fit(fixed, entries[place])}, limit))
      draft.failing.push_back(place);
  }
  effort_.spend(pipes * (8 + options().zones.size()));
  draft.entries = std::move(entries);
  return draft;
}

}  // namespace pipefit::planning
