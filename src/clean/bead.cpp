#include "clean/bead.hpp"

namespace pipefit {

std::optional<Circle> centre_without(const Bead& bead, const Circle& circle, std::vector<Sample>& samples) {
  std::vector<Sample> kept = samples;
  std::erase_if(kept, [&](Sample sample) { return bead.covers(sample.angle); });
  const auto again = kept.size() >= 3 ? centre_on_circle(kept) : std::nullopt;
  if (!again) return std::nullopt;
  samples = std::move(kept);
  return Circle{{circle.centre.x + again->centre.x, circle.centre.y + again->centre.y}, again->radius};
}

void bridge(const Bead& bead, std::span<float> profile) {
  const auto angle_of = [&](std::size_t k) {
    return 360.0 * static_cast<double>(k) / static_cast<double>(profile.size());
  };
  std::vector<Sample> kept;
  for (std::size_t k = 0; k < profile.size(); ++k)
    if (!bead.covers(angle_of(k))) kept.push_back({angle_of(k), profile[k]});
  for (std::size_t k = 0; k < profile.size(); ++k)
    if (bead.covers(angle_of(k))) profile[k] = static_cast<float>(radius_at(kept, angle_of(k)));
}

}  // namespace pipefit
