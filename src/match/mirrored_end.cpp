#include "match/mirrored_end.hpp"

#include <bit>
#include <limits>

#include "core/hilo.hpp"

namespace pipefit {
namespace {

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
  // Positive floats order as their bits do, and compilers vectorise only the integers' loop.
  std::int32_t low_bits = std::numeric_limits<std::int32_t>::max(), high_bits = 0;
  for (const float radius : turn) {
    low_bits = std::min(low_bits, std::bit_cast<std::int32_t>(radius));
    high_bits = std::max(high_bits, std::bit_cast<std::int32_t>(radius));
  }
  low = std::bit_cast<float>(low_bits);
  high = std::bit_cast<float>(high_bits);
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
