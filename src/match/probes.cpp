#include "match/probes.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

/// In each sector, the sample farthest from the mean radius: it is the hardest for a partner to match.
Probes choose_probes(Profile profile) {
  const auto mean = static_cast<float>(mean_radius(profile));
  Probes probes{};
  for (std::size_t sector = 0; sector < probes.size(); ++sector) {
    const std::size_t first = sector * profile.size() / probes.size();
    const std::size_t count = std::max<std::size_t>(profile.size() / probes.size(), 1);
    const auto farthest = std::ranges::max_element(profile.subspan(first, count), {},
                                                   [&](float radius) { return std::abs(radius - mean); });
    probes[sector] = static_cast<std::uint16_t>(farthest - profile.begin());
  }
  return probes;
}

std::vector<Probes> choose_probes(Profiles profiles) {
  std::vector<Probes> probes(profiles.ends());
  for (std::uint32_t end = 0; end < profiles.ends(); ++end)
    probes[end] = choose_probes(profiles.profile({end}));
  return probes;
}

}  // namespace pipefit
