#include "match/mirrored_end.hpp"

#include <bit>
#include <limits>

#include "core/hilo.hpp"

namespace pipefit {
namespace {

/// Turns a float's bits into an integer that orders as the float does, and back again.
std::int32_t ordered(std::int32_t bits) {
  return bits < 0 ? bits ^ std::numeric_limits<std::int32_t>::max() : bits;
}

void write_levels(std::span<Level> levels, Profile turn, float from, float levels_per_mm) {
  std::ranges::transform(turn, levels.begin(),
                         [=](float radius) { return static_cast<Level>((radius - from) * levels_per_mm); });
  wrap(levels, turn.size());
}

}  // namespace

MirroredEnd::MirroredEnd(std::uint32_t its_points, std::uint32_t its_miss_steps)
    : points(its_points),
      miss_steps(its_miss_steps),
      least(std::size_t{2} * points + overhang),
      levels(2 * least.size()) {}

void MirroredEnd::assign(Profiles profiles, End its_end) {
  end = its_end;
  const std::span turn = std::span(least).first(points);
  mirror(profiles.profile(end), turn);
  // Compilers vectorise only the integers' loop. A what-if lot may have radii below zero.
  std::int32_t lowest = std::numeric_limits<std::int32_t>::max(),
               highest = std::numeric_limits<std::int32_t>::min();
  for (const float radius : turn) {
    lowest = std::min(lowest, ordered(std::bit_cast<std::int32_t>(radius)));
    highest = std::max(highest, ordered(std::bit_cast<std::int32_t>(radius)));
  }
  low = std::bit_cast<float>(ordered(lowest));
  high = std::bit_cast<float>(ordered(highest));
  levels_per_mm = top_level / std::max(high - low, 1e-6F);

  std::rotate(turn.begin(), turn.end() - miss_steps, turn.end());
  wrap<float>(least, points);
  if (miss_steps > 0) {
    greatest = least;
    spread<float>(least, points, 2 * miss_steps + 1, [](float a, float b) { return std::min(a, b); });
    spread<float>(greatest, points, 2 * miss_steps + 1, [](float a, float b) { return std::max(a, b); });
  }
  write_levels(std::span(levels).first(least.size()), turn, low, levels_per_mm);
  write_levels(std::span(levels).last(least.size()),
               miss_steps > 0 ? std::span(greatest).first(points) : turn, high, -levels_per_mm);
}

}  // namespace pipefit
