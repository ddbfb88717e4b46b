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

float Plan::worst_judged_mm(std::size_t first) const {
  float worst = 0;
  for (const Weld& weld : std::span(welds).subspan(first)) worst = std::max(worst, weld.judged_mm());
  return worst;
}

double Plan::worst_remaining_share() const {
  double worst = 0;
  for (std::size_t weld = welded; weld < welds.size(); ++weld) worst = std::max(worst, share_at(weld));
  return worst;
}

bool Plan::proved_optimal() const {
  if (options.goal == PlanGoal::passing) return failing() <= failing_bound();
  if (options.zones.empty()) return worst_remaining_mm() <= lower_bound_mm;
  return worst_remaining_share() <= share_bound();
}

double Plan::mean_mm() const {
  double sum = 0;
  for (const Weld& weld : welds) sum += weld.fit.hilo;
  return welds.empty() ? 0 : sum / static_cast<double>(welds.size());
}

std::uint32_t Plan::failing(std::size_t first) const {
  std::uint32_t count = 0;
  for (std::size_t weld = first; weld < welds.size(); ++weld) count += passes(weld) ? 0 : 1;
  return count;
}

std::uint32_t Plan::failing_bound() const {
  const bool one_must_fail =
      !pipefit::passes(lower_bound_mm, options.greatest_limit()) || least_worst_share > 1;
  return failing() - failing(welded) + std::max(least_failing, one_must_fail ? 1U : 0U);
}

std::uint32_t Plan::turns() const {
  const auto turned =
      std::ranges::count_if(welds, [](const Weld& weld) { return weld.loose.side() == Side::south; });
  const bool first_too = !welds.empty() && !options.ring && welds.front().fixed.side() == Side::north;
  return static_cast<std::uint32_t>(turned) + (first_too ? 1 : 0);
}

double Plan::seam_offset_deg(const Weld& weld, const Lot& lot) {
  return signed_degrees(mark_deg(weld.fit.step, lot.points) - lot.seam_deg(weld.fixed) -
                        lot.seam_deg(weld.loose));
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

std::vector<Pipe> Plan::rack_at(const Lot& lot, std::size_t weld) const {
  std::vector<bool> gone(lot.pipes());
  for (const Pipe pipe : rejected) gone[pipe] = true;
  for (const Weld& before : std::span(welds).first(weld + 1)) gone[before.fixed.pipe()] = true;
  std::vector<Pipe> rack = lot.rack();
  std::erase_if(rack, [&](Pipe pipe) { return gone[pipe]; });
  return rack;
}

void Plan::place_zones(const Lot& lot) {
  const std::vector<double> metres = weld_metres(lot);
  for (std::size_t weld = 0; weld < welds.size(); ++weld)
    welds[weld].zone = options.zone_at(weld + 1, metres[weld]);
}

bool Plan::has_yard_work() const {
  return welded > 0 || !rejected.empty() || std::ranges::any_of(welds, &Weld::by_hand);
}

}  // namespace pipefit
