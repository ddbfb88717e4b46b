#include "plan/counterbore/cutter.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace pipefit::planning {

Cutter::Cutter(const Lot& lot, const PlanOptions& options, Effort& effort)
    : lot_(lot),
      rule_(PairRule::of(lot, options)),
      wall_limits_(options.wall_limits()),
      limit_(options.limit_mm - options.counterbore_margin_mm),
      step_mm_(options.diameter_step_mm),
      min_wall_mm_(*options.min_wall_mm),
      effort_(effort),
      facts_(lot.ends()),
      low_(std::size_t{2} * lot.points),
      high_(low_.size()) {}

float Cutter::least_radius_within(float above) const {
  double steps = std::floor(2 * (double{above} + rule_.scan_error_mm - limit_) / step_mm_) - 1;
  while (!is_within(above, radius_of(steps))) ++steps;
  return radius_of(steps);
}

const Cutter::Facts& Cutter::facts_of(End end) {
  std::optional<Facts>& facts = facts_[end.index];
  if (facts) return *facts;
  const Profile bore = lot_.profile(end);
  std::vector sorted(bore.begin(), bore.end());
  std::ranges::sort(sorted);
  effort_.spend(10 * sorted.size());
  facts.emplace();
  for (std::size_t rank = 0; rank < ranks; ++rank)
    facts->sorted.at(rank) = sorted[rank * (sorted.size() - 1) / (ranks - 1)];
  if (!lot_.has_outside(end) || cut_figures(lot_, end, 0).wall_left_mm < min_wall_mm_) return *facts;
  const double outside = std::ranges::min(lot_.outside_of(end));
  double steps = std::floor(2 * (outside - min_wall_mm_) / step_mm_) + 1;
  while (outside - radius_of(steps) < min_wall_mm_) --steps;
  facts->deepest = radius_of(steps);
  return *facts;
}

void Cutter::load(End a) {
  if (std::exchange(loaded_, a) == a) return;
  const std::size_t points = lot_.points, miss = rule_.miss_steps;
  std::vector<float> turns(4 * points);
  mirror(lot_.profile(a), turns);
  for (std::size_t k = 0; k < points; ++k) {
    const auto [least, greatest] =
        std::ranges::minmax(std::span(turns).subspan(points + k - miss, 2 * miss + 1));
    low_[k] = low_[k + points] = least;
    high_[k] = high_[k + points] = greatest;
  }
  effort_.spend(points * (miss + 2));
}

/// Whether each end, if it were cut to its cap, would be near enough the other as that is.
bool Cutter::may_pass(Profile b, std::uint32_t step, std::array<float, 2> caps) {
  const std::uint32_t points = lot_.points;
  std::uint32_t seen = 0;
  // Any order will do, and long strides reach a bad stretch sooner.
  const auto fails = [&](std::uint32_t j) {
    return !is_within(b[j], std::max(low_[j + step], caps[0])) ||
           !is_within(high_[j + step], std::max(b[j], caps[1]));
  };
  bool failed = fails(suspect_);
  for (std::uint32_t stride = points / 16 + 1, first = 0; !failed && first < stride; ++first)
    for (std::uint32_t j = first; !failed && j < points; j += stride, ++seen)
      if (fails(j)) std::tie(failed, suspect_) = std::pair(true, j);
  effort_.spend(1 + seen / 2);
  return !failed;
}

std::optional<PairCut> Cutter::least_at(End a, End b, Step step) {
  load(a);
  const Profile other = lot_.profile(b);
  std::array<float, 2> above{};  // The greatest radius that each must come near.
  for (std::size_t j = 0; j < other.size(); ++j) {
    if (!is_within(other[j], low_[j + step])) above[0] = std::max(above[0], other[j]);
    if (!is_within(high_[j + step], other[j])) above[1] = std::max(above[1], high_[j + step]);
  }
  effort_.spend(other.size());
  const std::array facts{&facts_of(a), &facts_of(b)};
  PairCut cut;
  for (const std::size_t side : {0, 1})
    if (above.at(side) > 0) cut.radii.at(side) = least_radius_within(above.at(side));
  const std::size_t lower = cut.radii[0] < cut.radii[1] ? 0 : 1;
  if (const float higher = cut.radii.at(1 - lower);
      !is_within(higher, std::max(facts.at(lower)->sorted[0], cut.radii.at(lower))))
    cut.radii.at(lower) = least_radius_within(higher);
  if (cut.radii[0] > facts[0]->deepest || cut.radii[1] > facts[1]->deepest) return std::nullopt;
  cut.metal_mm2 = (cut.radii[0] > 0 ? metal_mm2(lot_.profile(a), cut.radii[0]) : 0) +
                  (cut.radii[1] > 0 ? metal_mm2(other, cut.radii[1]) : 0);
  return cut;
}

std::optional<PairCut> Cutter::search(End a, End b, int ends, bool takes_any) {
  const Facts &of_a = facts_of(a), &of_b = facts_of(b);
  // An end that is cut alone must stay within the limit of the other's least radius.
  const auto alone = [&](const Facts& cut, const Facts& other) {
    return std::min(cut.deepest, other.sorted[0] + limit_ + 1e-3F);
  };
  const std::array<std::array<float, 2>, 3> ways{
      {{alone(of_a, of_b), 0}, {0, alone(of_b, of_a)}, {of_a.deepest, of_b.deepest}}};
  const StepRun forbidden = rule_.forbidden(a, b);
  std::optional<WallPair> walls;
  std::optional<PairCut> best;
  effort_.spend(10);
  for (std::array<float, 2> caps : ends == 1 ? std::span(ways).first(2) : std::span(ways).last(1)) {
    // No rotation brings two ends nearer than their sorted radii are.
    bool is_hopeless = false;
    for (std::size_t rank = 0; rank < ranks; ++rank)
      is_hopeless |= !is_within(of_b.sorted.at(rank), std::max(of_a.sorted.at(rank), caps[0])) ||
                     !is_within(of_a.sorted.at(rank), std::max(of_b.sorted.at(rank), caps[1]));
    if (is_hopeless) continue;
    load(a);
    if (wall_limits_.any() && !walls) walls = WallPair::of(lot_, a, b);
    for (std::uint32_t step = 0; step < lot_.points; ++step) {
      if (forbidden.holds(step, lot_.points) || !may_pass(lot_.profile(b), step, caps)) continue;
      const std::optional<PairCut> cut = least_at(a, b, static_cast<Step>(step));
      if (!cut || cut->ends() > ends || (best && cut->metal_mm2 >= best->metal_mm2)) continue;
      if (walls) walls->cut_to(cut->radii);
      if (walls && !walls->keeps(static_cast<Step>(step), wall_limits_)) continue;
      best = cut;
      if (takes_any) return best;
      // From now on only a shallower cut is of use.
      for (const std::size_t side : {0, 1})
        if (ends == 1 && caps.at(side) > 0)
          caps.at(side) = cut->radii.at(side) - static_cast<float>(step_mm_ / 4);
    }
  }
  return best;
}

std::optional<PairCut> Cutter::least(End a, End b) {
  const std::optional<PairCut> one = search(a, b, 1, false);
  return one ? one : search(a, b, 2, false);
}

}  // namespace pipefit::planning
