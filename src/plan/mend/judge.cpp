#include "plan/mend/judge.hpp"

#include <algorithm>
#include <cmath>

#include "core/breach.hpp"

namespace pipefit::planning {
namespace {

constexpr std::size_t near_misses = 12;

}  // namespace

Judge::Judge(const Rules& rules, PairSource& pairs, const String& present, const Damage& damage,
             Effort& effort)
    : rules_(rules),
      pairs_(pairs),
      effort_(effort),
      wanted_pipes_(damage.wanted_pipes),
      painted_(lot().ends()),
      painted_mm_(lot().ends()),
      issued_(damage.issued != nullptr ? lot().ends() : 0),
      is_locked_(lot().ends()),
      is_left_alone_(lot().ends()),
      depths_(lot().pipes()) {
  const std::vector<float> limits = limits_along(present.entries());
  double worst_share = 0;
  for (std::uint32_t at = 0; at < present.welds.size(); ++at) {
    const Weld* made = rules.made_weld(present.welds[at].fixed);
    const Weld& weld = made != nullptr ? *made : present.welds[at];
    const bool is_settled = made != nullptr || rules.awaits_scan(weld);
    const float hilo = painted_mm_[weld.fixed.index] = pairs.judged_at(weld.fixed, weld.loose, weld.step);
    if (!is_settled) worst_share = std::max(worst_share, double{hilo} / limits[at]);
    // One that breaks a limit on the wall must be made anew, at another mark or with another end.
    if (is_settled || !wall_breach(rules, weld, at + 1)) painted_[weld.fixed.index] = &weld;
    const bool is_accepted =
        (!passes(hilo, limits[at]) || rules.awaits_scan(weld)) && !damage.suspects_weld(weld);
    is_left_alone_[weld.fixed.index] = is_settled || is_accepted;
    if (is_accepted && made == nullptr && !weld.by_hand)
      allowance_ = std::max(allowance_, double{hilo} / limits[at]);
    if (made != nullptr) is_locked_[weld.fixed.index] = is_locked_[weld.loose.index] = true;
  }
  if (present.size() == wanted_pipes_ && !damage.has_swap &&
      std::ranges::all_of(present.pipes(), [&](Pipe pipe) { return rules.is_usable(pipe); }) &&
      walk(rules, present).distance() == 0)
    ceiling_ = worst_share;
  if (rules.lead() != nullptr) is_locked_[rules.lead()->entry().index] = true;
  if (const std::optional<End> item = rules.end_item()) is_locked_[item->other().index] = true;
  if (damage.issued != nullptr)
    for (const Mark& mark : damage.issued->marks) issued_[mark.fixed.index] = &mark;
  for (std::uint32_t depth = 0; depth < rules.yard().rack.size(); ++depth)
    depths_[rules.yard().rack[depth]] = depth;
}

std::vector<float> Judge::limits_along(const Entries& entries) const {
  std::vector<float> limits(entries.size());
  std::ranges::transform(rules_.zones_along(entries), limits.begin(),
                         [&](auto zone) { return options().limit_in(zone); });
  return limits;
}

bool Judge::may_enter(End loose, std::uint32_t place) const {
  if (rules_.is_in_section(loose.pipe())) return true;
  if (loose.side() == Side::south && options().most_turns() == 0U) return false;
  constexpr std::uint32_t shift = 3;  // By which the rest of a mend may move a place.
  return !options().reach ||
         depths_[loose.pipe()] + rules_.lead_pipes() < std::uint64_t{*options().reach} + place + shift;
}

Fit Judge::fit(End fixed, End loose) {
  const auto [entry, added] = fits_.try_emplace(std::uint64_t{fixed.index} << 32 | loose.index);
  if (added) entry->second = pairs_.fit(fixed, loose);
  effort_.spend(added ? 40 + lot().points : 10);
  return entry->second;
}

float Judge::hilo(End fixed, End loose) {
  return painted(fixed, loose) != nullptr ? painted_mm_[fixed.index] : fit(fixed, loose).hilo;
}

float Judge::hilo(const Weld& weld) {
  const Weld* old = painted(weld.fixed, weld.loose);
  return old != nullptr && old->step == weld.step ? painted_mm_[weld.fixed.index]
                                                  : pairs_.judged_at(weld.fixed, weld.loose, weld.step);
}

std::span<const Partner> Judge::partners(End end) {
  const auto [entry, added] = partners_.try_emplace(end.index);
  if (!added) return entry->second;
  std::vector<Partner> row;
  for (End other; other.index < lot().ends(); ++other.index)
    if (other.pipe() != end.pipe() && rules_.is_usable(other.pipe()) && !is_locked(other))
      row.push_back({pairs_.fit(end, other).hilo, other});
  effort_.spend(row.size() * lot().points);
  const float limit = options().greatest_limit();
  const auto passing = static_cast<std::size_t>(
      std::ranges::count_if(row, [&](Partner partner) { return passes(partner.hilo, limit); }));
  entry->second.resize(std::min(passing + near_misses, row.size()));
  std::partial_sort_copy(row.begin(), row.end(), entry->second.begin(), entry->second.end());
  return entry->second;
}

bool Judge::add(Score& score, const Weld& weld, float judged_mm, float limit_mm) const {
  const Weld* old = painted(weld.fixed, weld.loose);
  const bool is_kept = old != nullptr && old->step == weld.step;
  const Mark* mark = issued_.empty() ? nullptr : issued_[weld.fixed.index];
  score.touched += is_kept ? 0 : 1;
  const bool is_as_issued =
      mark != nullptr && mark->is(weld) && (limit_mm >= mark->figures->limit_mm || is_locked(weld.fixed));
  score.changed += (issued_.empty() ? is_kept : is_as_issued) ? 0 : 1;
  if (passes(judged_mm, limit_mm) || (is_kept && is_left_alone_[weld.fixed.index])) return false;
  score.add_failure(judged_mm);
  score.broken += double{judged_mm} / limit_mm > ceiling_ ? 1 : 0;
  const double over = judged_mm / std::max(double{limit_mm}, 1e-6) - allowance_;
  score.excess =
      std::max(score.excess, static_cast<std::uint32_t>(std::clamp(std::ceil(10 * over), 0.0, 1e9)));
  return true;
}

Draft Judge::draft(Entries entries) {
  const auto pipes = static_cast<std::uint32_t>(entries.size());
  const Walk walked = walk(rules_, entries);
  effort_.spend(walked.work);
  Draft draft{
      .score = {.broken = pipes < limits::min_pipes + rules_.items() ? Breach::hopeless : walked.distance(),
                .lacking = std::max(pipes, wanted_pipes_) - std::min(pipes, wanted_pipes_)}};
  const std::vector<float> limits = limits_along(entries);
  for (std::uint32_t place = 1; place < pipes; ++place) {
    const End fixed = entries[place - 1].other();
    const Weld* old = painted(fixed, entries[place]);
    const Fit best = old != nullptr ? Fit{painted_mm_[fixed.index]} : fit(fixed, entries[place]);
    if (old == nullptr) draft.fresh.push_back(place);
    if (add(draft.score, old != nullptr ? *old : Weld{fixed, entries[place], best.step}, best.hilo,
            limits[place - 1]))
      draft.failing.push_back(place);
  }
  effort_.spend(pipes * (8 + options().zones.size()));
  draft.entries = std::move(entries);
  return draft;
}

}  // namespace pipefit::planning
