#include "match/matched_lot.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "match/partner_search.hpp"

namespace pipefit {

std::unique_ptr<PairSource> MatchedLot::twin() const {
  auto other = std::make_unique<MatchedLot>(profiles_, rule_);
  other->partners_ = partners_;
  return other;
}

std::span<const Partner> MatchedLot::nearest(End end, std::size_t count) {
  count = std::min<std::size_t>(count, profiles_.ends() - 2);
  if (partners_ != nullptr && count <= partners_->of(end).size()) return partners_->of(end).first(count);

  std::vector<Partner>& list = longer_lists_[end.index];
  if (list.size() < count) {
    if (!index_) index_.emplace(profiles_, 0);
    list = PartnerSearch(profiles_, rule_, *index_).nearest(end, count);
  }
  return std::span(list).first(count);
}

std::vector<Fit> MatchedLot::fit_each(std::span<const std::pair<End, End>> pairs) {
  std::vector<Fit> fits(pairs.size());
  in_parallel_runs(pairs.size(), profiles_.ends_in_task(), [&](std::size_t first, std::size_t last) {
    MirroredEnd mirrored(profiles_.points, rule_.miss_steps);
    for (std::size_t k = first; k < last; ++k) {
      mirrored.assign(profiles_, pairs[k].first);
      const Probes probes = choose_probes(profiles_.profile(pairs[k].second));
      fit_(std::array{PrunedFit::Pair{pairs[k].second, &probes, &mirrored}}, {&fits[k], 1});
    }
  });
  return fits;
}

void MatchedLot::load(End end) {
  if (!loaded_ || mirrored_.end != end) mirrored_.assign(profiles_, end);
  loaded_ = true;
}

PrunedFit::Pair MatchedLot::pair_with(End fixed) {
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

Fit MatchedLot::fit(End a, End b) {
  load(a);
  Fit fit;
  fit_(std::array{pair_with(b)}, {&fit, 1});
  return fit;
}

std::vector<float> MatchedLot::fit_within(End end, std::span<const End> others, float limit) {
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

void MatchedLot::curve(End a, End b, std::span<float> hilos) {
  load(a);
  fit_.curve(b, mirrored_, hilos);
}

}  // namespace pipefit
