#include "clean/lot_checks.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>

#include "core/angle.hpp"
#include "core/generate.hpp"
#include "core/parallel.hpp"

namespace pipefit {
namespace {

/// A copy may have been rounded.
constexpr double same_radius_mm = 0.006;

/// That in which the file had its samples; nothing if it is not known.
std::optional<bool> was_mirrored(const Survey& survey, End end) {
  const std::uint32_t input = survey.scan(end).input;
  if (input >= survey.inputs.size()) return false;
  const std::optional<Clockwise> ends = survey.inputs[input].clockwise;
  return ends ? std::optional(is_clockwise(*ends, end.side())) : std::nullopt;
}

/// So nearly that it could equal another by chance.
bool is_round(Profile profile) {
  float least = profile.front(), most = least;
  for (const float radius : profile) {
    least = std::min(least, radius);
    most = std::max(most, radius);
    if (most - least > 0.011) return false;
  }
  return true;
}

bool are_the_same(Profile a, Profile b, bool mirrored) {
  const auto are_within = [&](double tolerance) {
    for (std::size_t k = 0; k < a.size(); ++k)
      if (std::abs(a[k] - b[mirrored && k > 0 ? a.size() - k : k]) > tolerance) return false;
    return true;
  };
  if (!are_within(same_radius_mm)) return false;  // Nearly every pair differs in its first few samples.
  const auto [least, most] = std::ranges::minmax(a);
  return are_within(std::clamp((most - least) / 100.0, 0.0011, same_radius_mm));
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
  const auto is_common = [&](double within, double share) {
    const auto alike =
        std::ranges::upper_bound(angles, angle + within) - std::ranges::lower_bound(angles, angle - within);
    const double by_chance = static_cast<double>(angles.size()) / 3 * within / 180;
    return static_cast<double>(alike) >=
           std::max({3.0, share * static_cast<double>(spikes_.size()), 2 + 4 * by_chance});
  };
  return is_common(reach, 0.2) || is_common(7.5, 0.5);  // Pipes are laid with their seams only about there.
}

std::map<End, End> find_copies(const Lot& lot, const Survey& survey,
                               const std::function<End(End)>& in_survey) {
  // With two figures that mirroring leaves alone: the radius at the datum, and the sum of two either side of
  // it.
  std::vector<std::tuple<float, float, End>> ends;
  const std::size_t side = lot.points / 3;
  std::vector<std::uint8_t> is_telling(lot.radii.size() / lot.points);
  in_parallel_runs(is_telling.size(), 1024, [&](std::size_t first, std::size_t last) {
    for (End end{static_cast<std::uint32_t>(first)}; end.index < last; ++end.index)
      is_telling[end.index] =
          is_round(lot.profile(end)) || is_generated_ellipse(survey.scan(in_survey(end)).radii) ? 0 : 1;
  });
  for (End end; end.index < is_telling.size(); ++end.index)
    if (is_telling[end.index] != 0)
      ends.emplace_back(lot.profile(end)[0], lot.profile(end)[side] + lot.profile(end)[lot.points - side],
                        end);
  std::ranges::sort(ends);
  std::map<End, End> copies;
  for (auto one = ends.begin(); one != ends.end(); ++one)
    for (const auto& [datum, sides, b] : std::ranges::subrange(one + 1, ends.end())) {
      const auto& [own_datum, own_sides, a] = *one;
      if (datum - own_datum > same_radius_mm) break;
      if (std::abs(sides - own_sides) > 2 * same_radius_mm) continue;
      if (copies.contains(a)) break;
      const auto own = was_mirrored(survey, in_survey(a)), its = was_mirrored(survey, in_survey(b));
      if (are_the_same(lot.profile(a), lot.profile(b), false) ||
          ((!own || own != its) && are_the_same(lot.profile(a), lot.profile(b), true)))
        copies.try_emplace(b, a);
    }
  for (const auto& [copy, original] : std::map(copies)) copies.try_emplace(original, copy);
  return copies;
}

}  // namespace pipefit
