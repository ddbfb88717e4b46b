#include "core/plan.hpp"

#include <algorithm>

namespace pipefit {

std::vector<Pipe> Plan::string() const {
  std::vector<Pipe> pipes;
  pipes.reserve(welds.size() + 1);
  for (const Weld& weld : welds) pipes.push_back(weld.fixed.pipe());
  if (!welds.empty() && !options.ring) pipes.push_back(welds.back().loose.pipe());
  return pipes;
}

std::uint32_t Plan::worst_weld() const {
  std::uint32_t worst = 0;
  for (std::uint32_t weld = 0; weld < welds.size(); ++weld)
    if (share_at(weld) > share_at(worst)) worst = weld;
  return worst;
}

float Plan::worst_mm() const {
  float worst = 0;
  for (const Weld& weld : welds) worst = std::max(worst, weld.fit.hilo);
  return worst;
}

float Plan::worst_judged_mm() const {
  float worst = 0;
  for (const Weld& weld : welds) worst = std::max(worst, weld.judged_mm());
  return worst;
}

float Plan::worst_remaining_mm() const {
  float worst = 0;
  for (std::size_t weld = 0; weld < welds.size(); ++weld)
    if (!is_made(weld)) worst = std::max(worst, welds[weld].judged_mm());
  return worst;
}

double Plan::worst_remaining_share() const {
  double worst = 0;
  for (std::size_t weld = 0; weld < welds.size(); ++weld)
    if (!is_made(weld)) worst = std::max(worst, share_at(weld));
  return worst;
}

bool Plan::proved_optimal() const {
  if (awaiting() > 0) return false;
  if (options.counterbore) return failing() <= failing_bound() && cut_ends() <= least_cuts;
  if (options.goal == PlanGoal::passing) return failing() <= failing_bound();
  if (options.zones.empty()) return worst_remaining_mm() <= lower_bound_mm;
  return worst_remaining_share() <= share_bound();
}

double Plan::mean_mm() const {
  double sum = 0;
  for (const Weld& weld : welds) sum += weld.fit.hilo;
  return welds.empty() ? 0 : sum / static_cast<double>(welds.size());
}

std::uint32_t Plan::failing() const {
  std::uint32_t count = 0;
  for (std::size_t weld = 0; weld < welds.size(); ++weld) count += passes(weld) ? 0 : 1;
  return count;
}

std::uint32_t Plan::failing_remaining() const {
  std::uint32_t count = 0;
  for (std::size_t weld = 0; weld < welds.size(); ++weld)
    count += passes(weld) || is_made(weld) || welds[weld].awaiting_scan ? 0 : 1;
  return count;
}

std::uint32_t Plan::awaiting() const {
  return static_cast<std::uint32_t>(std::ranges::count_if(welds, &Weld::awaiting_scan));
}

std::uint32_t Plan::failing_bound() const {
  const bool one_must_fail =
      !pipefit::passes(lower_bound_mm, options.greatest_limit()) || least_worst_share > 1;
  return failing() - failing_remaining() - awaiting() + std::max(least_failing, one_must_fail ? 1U : 0U);
}

std::uint32_t Plan::cut_ends() const {
  std::uint32_t count = 0;
  for (const Weld& weld : welds) count += weld.cut_ends();
  return count;
}

std::uint32_t Plan::turns() const {
  const auto turned =
      std::ranges::count_if(welds, [](const Weld& weld) { return weld.loose.side() == Side::south; });
  const bool first_too = !welds.empty() && !options.ring && welds.front().fixed.side() == Side::north;
  return static_cast<std::uint32_t>(turned) + (first_too ? 1 : 0);
}

std::vector<double> Plan::seam_rolls_deg(const Lot& lot) const {
  std::vector<double> rolls{first_seam_deg};
  for (const Weld& weld : welds) rolls.push_back(signed_degrees(rolls.back() + seam_offset_deg(weld, lot)));
  return rolls;
}

std::vector<double> Plan::weld_metres(const Lot& lot) const {
  std::vector<double> metres;
  metres.reserve(welds.size());
  for (const Weld& weld : welds)
    metres.push_back((metres.empty() ? 0 : metres.back()) + lot.lengths_m[weld.fixed.pipe()]);
  return metres;
}

std::vector<Pipe> Plan::rack(const Lot& lot) const {
  std::vector<bool> is_returned(lot.pipes());
  for (const Pipe pipe : returned) is_returned[pipe] = true;
  std::vector<Pipe> pipes = lot.rack();
  std::erase_if(pipes, [&](Pipe pipe) { return is_returned[pipe]; });
  pipes.insert(pipes.end(), returned.begin(), returned.end());
  std::erase_if(pipes, [aside = set_aside(lot), built = made_pipes(lot)](Pipe pipe) {
    return aside[pipe] || built[pipe];
  });
  return pipes;
}

std::vector<Pipe> Plan::rack_at(const Lot& lot, std::size_t weld) const {
  std::vector<bool> gone(lot.pipes());
  for (const Weld& before : std::span(welds).first(weld + 1)) gone[before.fixed.pipe()] = true;
  std::vector<Pipe> pipes = rack(lot);
  std::erase_if(pipes, [&](Pipe pipe) { return gone[pipe]; });
  return pipes;
}

std::vector<bool> Plan::made() const {
  std::vector<bool> all(welds.size());
  for (std::size_t weld = 0; weld < welds.size(); ++weld) all[weld] = is_made(weld);
  return all;
}

std::uint32_t Plan::made_count() const {
  return welded + static_cast<std::uint32_t>(std::ranges::count_if(welds, &Weld::made_ahead));
}

void Plan::set_made(const std::vector<bool>& now) {
  for (std::size_t weld = 0; weld < welds.size(); ++weld) {
    if (now[weld] == is_made(weld)) continue;
    // While the welds now made stay under a bound, one of the others must still reach it.
    if (!now[weld]) forget_bounds();
    if (welds[weld].judged_mm() >= lower_bound_mm) {
      lower_bound_mm = 0;
      limiting_ends.clear();
    }
    if (share_at(weld) >= least_worst_share) least_worst_share = 0;
    if (!passes(weld) && least_failing > 0) --least_failing;
  }
  welded = static_cast<std::uint32_t>(std::find(now.begin(), now.end(), false) - now.begin());
  for (std::size_t weld = 0; weld < welds.size(); ++weld) welds[weld].made_ahead = weld > welded && now[weld];
}

std::vector<bool> Plan::made_pipes(const Lot& lot) const {
  std::vector<bool> built(lot.pipes());
  for (std::size_t weld = 0; weld < welds.size(); ++weld)
    if (is_made(weld)) built[welds[weld].fixed.pipe()] = built[welds[weld].loose.pipe()] = true;
  return built;
}

std::vector<bool> Plan::set_aside(const Lot& lot) const {
  std::vector<bool> aside(lot.pipes());
  for (const auto* pipes : {&rejected, &held, &unscanned})
    for (const Pipe pipe : *pipes) aside[pipe] = true;
  return aside;
}

Issued Plan::as_issued() const {
  Issued issued{.first_seam_deg = first_seam_deg};
  for (std::size_t at = 0; at < welds.size(); ++at)
    issued.marks.push_back({tag_at(at),
                            welds[at].fixed,
                            welds[at].loose,
                            welds[at].fit.step,
                            welds[at].awaiting_scan,
                            {welds[at].cuts[0].radius_mm, welds[at].cuts[1].radius_mm}});
  for (std::uint32_t stalk = 0; stalk < stalks.size(); ++stalk)
    for (std::uint32_t at = 0; at < stalks[stalk].count; ++at)
      issued.stalks.emplace_back(entry_at(stalks[stalk].first + at).pipe(), stalk);
  return issued;
}

double Plan::length_m() const {
  double sum = 0;
  for (const Stalk& stalk : stalks) sum += stalk.length_m;
  return sum;
}

void Plan::place_zones(const Lot& lot) {
  const std::vector<double> metres = weld_metres(lot);
  for (std::size_t weld = 0; weld < welds.size(); ++weld)
    welds[weld].zone = options.zone_at(weld + 1, metres[weld]);
}

bool Plan::has_yard_work() const {
  return made_count() > 0 || !rejected.empty() || !held.empty() || !events.empty() ||
         std::ranges::any_of(welds, &Weld::by_hand);
}

}  // namespace pipefit
