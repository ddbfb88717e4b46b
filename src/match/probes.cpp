#include "match/probes.hpp"

#include <algorithm>
#include <utility>

namespace pipefit {

Probes choose_probes(Profile profile) {
  constexpr std::size_t sectors = Probes::sectors;
  std::array<std::pair<float, std::uint16_t>, sectors> highs, lows;
  for (std::size_t sector = 0; sector < sectors; ++sector) {
    const std::size_t first = sector * profile.size() / sectors;
    const std::size_t last = std::max((sector + 1) * profile.size() / sectors, first + 1);
    auto low = std::pair(profile[first], static_cast<std::uint16_t>(first)), high = low;
    for (std::size_t k = first; k < last; ++k) {
      const auto sample = static_cast<std::uint16_t>(k);
      if (profile[sample] < low.first) low = {profile[sample], sample};
      if (profile[sample] > high.first) high = {profile[sample], sample};
    }
    lows[sector] = low;
    highs[sector] = high;
  }
  std::ranges::sort(highs, std::greater());
  std::ranges::sort(lows);

  Probes probes{.least = lows.front().first, .greatest = highs.front().first};
  for (std::size_t k = 0; k < sectors; ++k) {
    probes.samples[k] = highs[k].second;
    probes.shortfalls[k] = probes.greatest - highs[k].first;
    probes.samples[sectors + k] = lows[k].second;
    probes.shortfalls[sectors + k] = lows[k].first - probes.least;
  }
  return probes;
}

}  // namespace pipefit
