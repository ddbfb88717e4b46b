#include "clean/lot_checks.hpp"

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "core/generate.hpp"

namespace pipefit {
namespace {

/// A copy may have been rounded.
constexpr double same_radius_mm = 0.0011;

/// That in which the file had its samples; nothing if it is not known.
std::optional<bool> was_mirrored(const Survey& survey, End end) {
  const std::uint32_t input = survey.scan(end).input;
  if (input >= survey.inputs.size()) return false;
  const std::optional<Clockwise> ends = survey.inputs[input].clockwise;
  return ends ? std::optional(is_clockwise(*ends, end.side())) : std::nullopt;
}

bool are_the_same(Profile a, Profile b, bool mirrored) {
  for (std::size_t k = 1; k < a.size(); ++k)
    if (std::abs(a[k] - b[mirrored ? a.size() - k : k]) > same_radius_mm) return false;
  return true;
}

}  // namespace

Recurrence::Recurrence(std::vector<std::vector<Spike>> spikes) : spikes_(std::move(spikes)) {
  for (const std::vector<Spike>& own : spikes_)
    for (const Spike& spike : own)
      for (const double turn : {-360, 0, 360})
        (spike.height > 0 ? outwards_ : inwards_).push_back(spike.sample.angle + turn);
  std::ranges::sort(outwards_);
  std::ranges::sort(inwards_);
}

bool Recurrence::recurs(End end, const Spike& spike, double step_deg) const {
  if (spikes_.empty()) return false;
  constexpr double highest_bead_mm = 5;
  const double angle = spike.sample.angle, reach = 1.01 * std::max(step_deg, 1.0);
  // A seam runs along its pipe, and the two ends see it mirrored.
  if (std::abs(spike.height) < highest_bead_mm &&
      std::ranges::any_of(spikes_[end.index ^ 1], [&](const Spike& other) {
        const double ratio = other.height / spike.height;
        return std::abs(signed_degrees(other.sample.angle + angle)) <= reach && ratio > 0.5 && ratio < 2;
      }))
    return true;
  const std::vector<double>& angles = spike.height > 0 ? outwards_ : inwards_;
  const auto alike = static_cast<double>(std::ranges::upper_bound(angles, angle + reach) -
                                         std::ranges::lower_bound(angles, angle - reach));
  const double by_chance = static_cast<double>(angles.size()) / 3 * reach / 180;
  return alike >= std::max({3.0, static_cast<double>(spikes_.size()) / 5, 2 + 4 * by_chance});
}

std::map<End, End> find_copies(const Lot& lot, const Survey& survey,
                               const std::function<End(End)>& in_survey) {
  std::vector<std::pair<float, End>> ends;  // By the radius at the datum, which mirroring leaves alone.
  for (End end; end.index < lot.radii.size() / lot.points; ++end.index)
    if (const auto [least, most] = std::ranges::minmax(lot.profile(end));
        most - least > 10 * same_radius_mm && !is_generated_ellipse(survey.scan(in_survey(end)).radii))
      ends.emplace_back(lot.profile(end).front(), end);
  std::ranges::sort(ends);
  std::map<End, End> copies;
  for (auto one = ends.begin(); one != ends.end(); ++one)
    for (auto other = one + 1;
         other != ends.end() && other->first - one->first <= same_radius_mm && !copies.contains(one->second);
         ++other) {
      const End a = one->second, b = other->second;
      const auto own = was_mirrored(survey, in_survey(a)), its = was_mirrored(survey, in_survey(b));
      if (are_the_same(lot.profile(a), lot.profile(b), false) ||
          ((!own || own != its) && are_the_same(lot.profile(a), lot.profile(b), true)))
        copies.try_emplace(b, a);
    }
  for (const auto& [copy, original] : std::map(copies)) copies.try_emplace(original, copy);
  return copies;
}

}  // namespace pipefit
