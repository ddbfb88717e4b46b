#include "core/lobes.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "core/parallel.hpp"

namespace pipefit {
namespace {

/// The mean radius, and then the amplitudes, in mm.
using ShapeFigures = std::array<double, 4>;

std::size_t most_varied(std::span<const End> ends, const std::vector<ShapeFigures>& figures) {
  ShapeFigures means{}, squares{};
  for (std::size_t k = 0; k < means.size(); ++k) {
    for (const End end : ends) means.at(k) += figures[end.index].at(k) / static_cast<double>(ends.size());
    for (const End end : ends) squares.at(k) += std::pow(figures[end.index].at(k) - means.at(k), 2);
  }
  return static_cast<std::size_t>(std::ranges::max_element(squares) - squares.begin());
}

void halve_by_shape(std::span<End> ends, const std::vector<ShapeFigures>& figures) {
  if (ends.size() < 2) return;
  const std::size_t key = most_varied(ends, figures);
  std::ranges::sort(ends, {}, [&](End end) { return std::pair(figures[end.index].at(key), end); });
  halve_by_shape(ends.first(ends.size() / 2), figures);
  halve_by_shape(ends.subspan(ends.size() / 2), figures);
}

}  // namespace

LobeWave::LobeWave(std::uint32_t lobes, std::uint32_t points) : wave_(points) {
  for (std::uint32_t sample = 0; sample < points; ++sample)
    wave_[sample] = std::polar(1.0, 2 * std::numbers::pi * (lobes * sample % points) / points);
}

std::complex<double> LobeWave::part_of(Profile profile) const {
  std::complex<double> sum;
  for (std::size_t sample = 0; sample < wave_.size(); ++sample)
    sum += double{profile[sample]} * wave_[sample];
  return 2.0 * sum / static_cast<double>(wave_.size());
}

std::vector<End> ends_by_shape(Profiles profiles) {
  std::vector<LobeWave> waves;
  for (std::uint32_t lobes = 2; lobes <= 4 && 2 * lobes < profiles.points; ++lobes)
    waves.emplace_back(lobes, profiles.points);
  std::vector<End> ends = first_ends(profiles.ends());
  std::vector<ShapeFigures> figures(ends.size());
  in_parallel_runs(ends.size(), profiles.ends_in_task(), [&](std::size_t first, std::size_t last) {
    for (End end{static_cast<std::uint32_t>(first)}; end.index < last; ++end.index) {
      figures[end.index][0] = mean_radius(profiles.profile(end));
      for (std::size_t k = 0; k < waves.size(); ++k)
        figures[end.index].at(k + 1) = std::abs(waves[k].part_of(profiles.profile(end)));
    }
  });
  halve_by_shape(ends, figures);
  return ends;
}

}  // namespace pipefit
