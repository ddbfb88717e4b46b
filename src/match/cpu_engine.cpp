#include "match/cpu_engine.hpp"

#include <fmt/format.h>

#include <memory>

#include "core/parallel.hpp"
#include "match/pruned_fit.hpp"

namespace pipefit {

CpuEngine::CpuEngine(unsigned threads)
    : HostEngine(threads > 0 ? threads : core_count(), PrunedFit::most_at_once) {}

std::string CpuEngine::device_name() const {
  return fmt::format("{} thread{}, {}", threads(), threads() == 1 ? "" : "s", simd_level());
}

HostEngine::Fitter CpuEngine::prepare(Profiles profiles, const PairRule& rule) const {
  const auto probes = std::make_shared<std::vector<Probes>>(profiles.ends());
  const auto probe_run = [&](std::size_t first, std::size_t last) {
    for (End end{static_cast<std::uint32_t>(first)}; end.index < last; ++end.index)
      (*probes)[end.index] = choose_probes(profiles.profile(end));
  };
  in_parallel_runs(probes->size(), 1024, probe_run, threads());

  // A fit is the same with its ends swapped, so the few rows are mirrored, not the many columns.
  const PrunedFit fit(profiles, rule);
  std::vector<MirroredEnd> rows(PrunedFit::most_at_once, MirroredEnd(profiles.points, rule.miss_steps));
  Rows mirrored;
  return [profiles, probes, fit, rows, mirrored](Rows block, End column, std::span<Fit> fits) mutable {
    if (block.last != mirrored.last)
      for (std::uint32_t i = 0; i < block.count(); ++i) rows[i].assign(profiles, {block.first + i});
    mirrored = block;
    std::array<PrunedFit::Pair, PrunedFit::most_at_once> pairs;
    for (std::size_t i = 0; i < fits.size(); ++i) pairs[i] = {column, &(*probes)[column.index], &rows[i]};
    fit(std::span(pairs).first(fits.size()), fits);
  };
}

}  // namespace pipefit
