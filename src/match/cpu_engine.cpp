#include "match/cpu_engine.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "match/pruned_fit.hpp"

namespace pipefit {

/// A fit is the same with its ends swapped, so the few rows are mirrored, not the many columns.
class CpuEngine::SimdFitter final : public Fitter {
 public:
  SimdFitter(Profiles profiles, const PairRule& rule, const std::vector<Probes>& probes)
      : profiles_(profiles),
        probes_(probes),
        fit_(profiles, rule),
        rows_(PrunedFit::most_at_once, MirroredEnd(profiles.points, rule.miss_steps)) {}

  void set_rows(Rows rows) override {
    for (std::uint32_t i = 0; i < rows.count(); ++i) rows_[i].assign(profiles_, {rows.first + i});
  }

  void fit_column(End column, std::span<Fit> fits) override {
    std::array<PrunedFit::Pair, PrunedFit::most_at_once> pairs;
    for (std::size_t i = 0; i < fits.size(); ++i) pairs[i] = {column, &probes_[column.index], &rows_[i]};
    fit_(std::span(pairs).first(fits.size()), fits);
  }

 private:
  Profiles profiles_;
  const std::vector<Probes>& probes_;
  PrunedFit fit_;
  std::vector<MirroredEnd> rows_;
};

CpuEngine::CpuEngine(unsigned threads)
    : HostEngine(threads > 0 ? threads : core_count(), PrunedFit::most_at_once) {}

std::string CpuEngine::device_name() const {
  return fmt::format("{} thread{}, {}", threads(), threads() == 1 ? "" : "s", simd_level());
}

HostEngine::FitterFactory CpuEngine::prepare(Profiles profiles, const PairRule& rule) const {
  std::vector<Probes> probes(profiles.ends());
  in_parallel_runs(
      probes.size(), 1024,
      [&](std::size_t first, std::size_t last) {
        for (End end{static_cast<std::uint32_t>(first)}; end.index < last; ++end.index)
          probes[end.index] = choose_probes(profiles.profile(end));
      },
      threads());
  return [profiles, rule, probes = std::move(probes)] {
    return std::make_unique<SimdFitter>(profiles, rule, probes);
  };
}

}  // namespace pipefit
