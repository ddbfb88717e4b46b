#include "match/host_fits.hpp"

#include "core/parallel.hpp"

namespace pipefit {

HostFits::HostFits(Profiles profiles, const PairRule& rule)
    : profiles_(profiles),
      probes_(profiles.ends()),
      fit_(profiles, rule),
      mirrored_(profiles.points, rule.miss_steps) {}

void HostFits::load(End end) {
  if (!loaded_ || mirrored_.end != end) mirrored_.assign(profiles_, end);
  loaded_ = true;
}

PrunedFit::Pair HostFits::pair_with(End fixed) {
  std::optional<Probes>& probes = probes_[fixed.index];
  // Whoever has asked for this many ends is going through the lot.
  constexpr std::size_t many = 512;
  if (!probes && ++probed_ == many)
    in_parallel_runs(probes_.size(), many, [&](std::size_t first, std::size_t last) {
      for (End end{static_cast<std::uint32_t>(first)}; end.index < last; ++end.index)
        probes_[end.index] = choose_probes(profiles_.profile(end));
    });
  if (!probes) probes = choose_probes(profiles_.profile(fixed));
  return {fixed, &*probes, &mirrored_};
}

Fit HostFits::fit(End a, End b) {
  load(a);
  Fit fit;
  fit_(std::array{pair_with(b)}, {&fit, 1});
  return fit;
}

std::vector<float> HostFits::fit_within(End end, std::span<const End> others, float limit) {
  load(end);
  std::vector<float> hilos(others.size());
  for (std::size_t first = 0; first < others.size(); first += PrunedFit::most_at_once) {
    const std::size_t count = std::min(others.size() - first, PrunedFit::most_at_once);
    std::array<PrunedFit::Pair, PrunedFit::most_at_once> pairs;
    std::array<Fit, PrunedFit::most_at_once> fits;
    for (std::size_t k = 0; k < count; ++k) pairs[k] = pair_with(others[first + k]);
    fit_(std::span(pairs).first(count), fits, limit);
    for (std::size_t k = 0; k < count; ++k) hilos[first + k] = fits[k].hilo;
  }
  return hilos;
}

void HostFits::curve(End a, End b, std::span<float> hilos) {
  load(a);
  fit_.curve(b, mirrored_, hilos);
}

}  // namespace pipefit
