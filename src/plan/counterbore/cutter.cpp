#include "plan/counterbore/cutter.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/wall.hpp"

namespace pipefit::planning {

namespace {

/// More than a float's last bit at any radius of line pipe.
constexpr float rounding_mm = 1e-3F;

}  // namespace

Cutter::Cutter(const Lot& lot, const PlanOptions& options, Effort& effort)
    : lot_(lot),
      rule_(PairRule::of(lot, options)),
      wall_limits_(options.wall_limits()),
      margin_mm_(options.counterbore_margin_mm),
      limit_(options.limit_mm - margin_mm_),
      step_mm_(options.diameter_step_mm),
      min_wall_mm_(*options.min_wall_mm),
      directions_(lot.is_centred && options.centre_cuts ? directions_of(lot.points) : Directions()),
      effort_(effort),
      facts_(lot.ends()),
      low_(std::size_t{2} * lot.points),
      high_(low_.size()) {
  for (const double diameter : options.bore_sizes_mm) sizes_.push_back(static_cast<float>(diameter / 2));
}

float Cutter::radius_above(float radius, float rise) const {
  if (!sizes_.empty()) {
    const auto size = std::ranges::upper_bound(sizes_, radius + rise);
    return size != sizes_.end() ? *size : INFINITY;
  }
  double steps = std::floor(2 * (double{radius} + rise) / step_mm_);
  while (radius_of(steps) <= radius + rise) ++steps;
  return radius_of(steps);
}

Cutter::Facts& Cutter::facts_of(End end) {
  std::optional<Facts>& facts = facts_[end.index];
  if (facts) return *facts;
  const Profile bore = lot_.profile(end);
  std::vector sorted(bore.begin(), bore.end());
  std::ranges::sort(sorted);
  effort_.spend(10 * sorted.size());
  facts.emplace();
  for (std::size_t rank = 0; rank < ranks; ++rank)
    facts->sorted.at(rank) = sorted[rank * (sorted.size() - 1) / (ranks - 1)];
  if (!lot_.has_outside(end) || lot_.is_item(end.pipe())) return *facts;
  if (const Wall wall = wall_of(lot_, end); wall.is_constant() || wall.least_mm < min_wall_mm_) return *facts;
  facts->shift = CutEnd::greatest_shift_mm(bore, directions_);
  const double outside = std::ranges::min(lot_.outside_of(end));
  double steps = std::floor(2 * (outside - min_wall_mm_) / step_mm_) + 1;
  while (outside - radius_of(steps) < min_wall_mm_) --steps;
  facts->deepest = sizes_.empty() ? radius_of(steps) : 0;
  for (const float size : sizes_)
    if (outside - size >= min_wall_mm_) facts->deepest = size;
  return *facts;
}

const Cutter::Counterbored& Cutter::cut_of(End end, float radius) {
  auto& cuts = facts_of(end).cuts;
  if (const auto known = cuts.find(radius); known != cuts.end()) return known->second;
  effort_.spend(Work{directions_.empty() ? 1U : 8U} * lot_.points);
  const Profile bore = lot_.profile(end);
  return cuts.emplace(radius, Counterbored{{bore, radius, directions_}, metal_mm2(bore, radius)})
      .first->second;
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
bool Cutter::may_pass(Profile b, std::uint32_t step, Radii caps, float shift) {
  const std::uint32_t points = lot_.points;
  std::uint32_t seen = 0;
  // Any order will do, and long strides reach a bad stretch sooner.
  const auto fails = [&](std::uint32_t j) {
    return !is_within(b[j] - shift, std::max(low_[j + step], caps[0])) ||
           !is_within(high_[j + step] - shift, std::max(b[j], caps[1]));
  };
  bool failed = fails(suspect_);
  for (std::uint32_t stride = points / 16 + 1, first = 0; !failed && first < stride; ++first)
    for (std::uint32_t j = first; !failed && j < points; j += stride, ++seen)
      if (fails(j)) std::tie(failed, suspect_) = std::pair(true, j);
  effort_.spend(1 + seen / 2);
  return !failed;
}

/// By how much the weld is over the limit at some place; negative if it passes.
float Cutter::excess(const CutEnd& a, const CutEnd& b, Step step) {
  const std::uint32_t points = lot_.points, misses = 2 * rule_.miss_steps + 1;
  float over = -1;
  std::uint32_t seen = 0;
  const auto look_at = [&](std::uint32_t j) {
    const float radius = b.bore(j);
    for (std::uint32_t miss = 0; miss < misses; ++miss, ++seen) {
      const auto missed = static_cast<Step>((step + points + miss - rule_.miss_steps) % points);
      const float gap = std::abs(a.bore(facing_sample(j, missed, points)) - radius);
      if (!is_within(gap, 0))
        std::tie(over, suspect_) = std::pair(std::max(over, gap + rule_.scan_error_mm - limit_), j);
    }
  };
  look_at(suspect_);
  for (std::uint32_t stride = points / 16 + 1, first = 0; over < 0 && first < stride; ++first)
    for (std::uint32_t j = first; over < 0 && j < points; j += stride) look_at(j);
  effort_.spend(10 + Work{directions_.empty() ? 1U : 4U} * seen);
  return over;
}

bool Cutter::keeps_wall(const Question& asked, Radii radii, Step step) {
  if (!wall_limits_.any() || !WallPair::of(lot_, asked.ends[0], asked.ends[1])) return true;
  Lot pair{.points = lot_.points};
  for (const std::size_t side : {0, 1}) {
    const End end = asked.ends.at(side);
    const CutEnd& cut = cut_of(end, radii.at(side)).end;
    for (std::uint32_t k = 0; k < lot_.points; ++k) {
      pair.radii.push_back(cut.bore(k));
      pair.outside.push_back(cut.outside(lot_.outside_of(end), k));
    }
  }
  return WallPair(pair, {0}, {1}).keeps(step, wall_limits_);
}

Radii Cutter::least_worth_trying(const Question& asked, Step step, float shift) {
  const Profile other = lot_.profile(asked.ends[1]);
  Radii above{};  // The greatest radius that each must come near.
  for (std::size_t j = 0; j < other.size(); ++j) {
    if (!is_within(other[j] - shift, low_[j + step])) above[0] = std::max(above[0], other[j]);
    if (!is_within(high_[j + step] - shift, other[j])) above[1] = std::max(above[1], high_[j + step]);
  }
  effort_.spend(other.size());
  Radii least = asked.planned;
  for (const std::size_t side : {0, 1})
    if (above.at(side) > 0)
      least.at(side) =
          std::max({least.at(side), radius_above(facts_of(asked.ends.at(side)).sorted[0]),
                    radius_above(above.at(side), -(shift + limit_ - rule_.scan_error_mm + rounding_mm))});
  return least;
}

std::optional<PairCut> Cutter::least_at(const Question& asked, Step step, Radii caps, float shift,
                                        double most_metal) {
  const Radii least = least_worth_trying(asked, step, shift);
  const auto [a, b] = asked.ends;
  const float least_a = facts_of(a).sorted[0], least_b = facts_of(b).sorted[0];
  const float reach = limit_ - rule_.scan_error_mm + shift + rounding_mm;
  std::optional<PairCut> best;
  float first = least[0];
  while (first <= caps[0] && least[1] <= caps[1]) {
    const Counterbored& cut_a = cut_of(a, first);
    if (cut_a.metal_mm2 + cut_of(b, least[1]).metal_mm2 >= most_metal) break;
    // Neither end's least radius may lie further than the limit from the other's.
    float second = least[1];
    if (std::max(second, least_b) < first - reach) second = radius_above(first, -reach);
    while (second <= std::min(caps[1], std::max(first, least_a) + reach)) {
      const Counterbored& cut_b = cut_of(b, second);
      if (cut_a.metal_mm2 + cut_b.metal_mm2 >= most_metal) break;
      const float over = excess(cut_a.end, cut_b.end, step);
      if (over < 0) {
        best = {{first, second}, most_metal = cut_a.metal_mm2 + cut_b.metal_mm2};
        if (asked.takes_any && !wall_limits_.any()) return best;
        break;
      }
      // A deeper cut moves no radius by twice as much, its centring included.
      second = radius_above(std::max(second, least_b), over / 2);
    }
    first = radius_above(std::max(first, least_a));
  }
  return best;
}

void Cutter::try_rotations(const Question& asked, Radii caps, std::optional<PairCut>& best) {
  const auto [a, b] = asked.ends;
  const Facts &of_a = facts_of(a), &of_b = facts_of(b);
  const float shift = (caps[0] > 0 ? of_a.shift : 0) + (caps[1] > 0 ? of_b.shift : 0);
  // An end that is cut alone must stay within the limit of the other's least radius.
  if (caps[1] == 0) caps[0] = std::min(caps[0], of_b.sorted[0] + limit_ + shift + rounding_mm);
  if (caps[0] == 0) caps[1] = std::min(caps[1], of_a.sorted[0] + limit_ + shift + rounding_mm);
  // No rotation brings two ends nearer than their sorted radii are.
  for (std::size_t rank = 0; rank < ranks; ++rank)
    if (!is_within(of_b.sorted.at(rank) - shift, std::max(of_a.sorted.at(rank), caps[0])) ||
        !is_within(of_a.sorted.at(rank) - shift, std::max(of_b.sorted.at(rank), caps[1])))
      return;
  load(a);
  const StepRun forbidden = rule_.forbidden(a, b);
  std::optional<PairCut> last;
  for (std::uint32_t turn = 0; turn < lot_.points; ++turn) {
    const auto step = static_cast<Step>(turn);
    if (asked.only_step.value_or(step) != step || forbidden.holds(step, lot_.points) ||
        (!asked.needs.empty() && asked.needs[step] != Need::failure) ||
        !may_pass(lot_.profile(b), step, caps, shift))
      continue;
    // A cut that serves one step mostly serves the next.
    const bool serves = last && !wall_limits_.any() &&
                        excess(cut_of(a, last->radii[0]).end, cut_of(b, last->radii[1]).end, step) < 0;
    const std::optional<PairCut> cut =
        serves ? last : least_at(asked, step, caps, shift, best ? best->metal_mm2 : INFINITY);
    if (!cut || !keeps_wall(asked, cut->radii, step)) continue;
    if (!asked.needs.empty()) {
      asked.needs[step] = static_cast<Need>(std::max((last = cut)->ends(), 1));
      continue;
    }
    best = cut;
    if (asked.takes_any) return;
    // From now on only a shallower cut is of use.
    for (const std::size_t side : {0, 1})
      if (caps.at(1 - side) == 0) caps.at(side) = std::nextafter(cut->radii.at(side), 0.0F);
  }
}

/// With just so many ends cut besides those that are planned to be, or fewer.
std::optional<PairCut> Cutter::search(const Question& asked, int new_ends) {
  effort_.spend(10);
  const std::array facts{&facts_of(asked.ends[0]), &facts_of(asked.ends[1])};
  // Once both ends are cleaned up all round, deeper cuts gain nothing.
  const float clean = radius_above(
      std::max({facts[0]->sorted.back(), facts[1]->sorted.back(), asked.planned[0], asked.planned[1]}));
  std::optional<PairCut> best;
  for (const std::array is_cut : {std::array{true, false}, {false, true}, {true, true}}) {
    Radii caps{};
    int count = 0;
    for (const std::size_t side : {0, 1}) {
      if (is_cut.at(side))
        caps.at(side) = std::max(std::min(facts.at(side)->deepest, clean), asked.planned.at(side));
      count += (is_cut.at(side) ? 1 : 0) - (asked.planned.at(side) > 0 ? 1 : 0);
    }
    if (count == new_ends && caps[0] >= asked.planned[0] && caps[1] >= asked.planned[1] &&
        !(best && asked.takes_any))
      try_rotations(asked, caps, best);
  }
  return best;
}

Need Cutter::need(End a, End b) {
  return can_pass(a, b, 1) ? Need::one_end : can_pass(a, b, 2) ? Need::both_ends : Need::failure;
}

void Cutter::lower_needs(End a, End b, std::span<Need> needs) {
  for (const int ends : {1, 2}) search({.ends = {a, b}, .takes_any = true, .needs = needs}, ends);
}

std::optional<PairCut> Cutter::least(End a, End b, Radii planned, std::optional<Step> only_step) {
  for (const int new_ends : {0, 1, 2})
    if (const auto cut = search({{a, b}, planned, false, only_step}, new_ends)) return cut;
  return std::nullopt;
}

}  // namespace pipefit::planning
