#include "match/cpu_engine.hpp"

#include <fmt/format.h>

#include <thread>

#include "match/pruned_fit.hpp"

namespace pipefit {
namespace {

constexpr std::uint32_t rows_at_once = 12;  ///< At 200 points they stay in the first-level cache.

}  // namespace

/// A fit is the same with its ends swapped, so the few rows are mirrored, not the many columns.
class CpuEngine::SimdFitter final : public Fitter {
 public:
  SimdFitter(Profiles profiles, const PairRule& rule, const std::vector<Probes>& probes)
      : profiles_(profiles),
        probes_(probes),
        fit_(profiles.points, rule),
        column_(profiles.points),
        rows_(rows_at_once, MirroredEnd(profiles.points, rule.miss_steps)) {}

  void set_rows(Rows rows) override {
    for (std::uint32_t i = 0; i < rows.count(); ++i) rows_[i].assign(profiles_, {rows.first + i});
  }

  void fit_column(End column, std::span<Fit> fits) override {
    column_.assign(profiles_, column);
    for (std::size_t i = 0; i < fits.size(); ++i) fits[i] = fit_(column_, probes_[column.index], rows_[i]);
  }

 private:
  Profiles profiles_;
  const std::vector<Probes>& probes_;
  PrunedFit fit_;
  FixedEnd column_;
  std::vector<MirroredEnd> rows_;
};

CpuEngine::CpuEngine(unsigned threads)
    : HostEngine(threads > 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U), rows_at_once) {}

std::string CpuEngine::device_name() const {
  return fmt::format("{} thread{}, {}", threads(), threads() == 1 ? "" : "s", simd_level());
}

HostEngine::FitterFactory CpuEngine::prepare(Profiles profiles, const PairRule& rule) const {
  return [profiles, rule, probes = choose_probes(profiles)] {
    return std::make_unique<SimdFitter>(profiles, rule, probes);
  };
}

}  // namespace pipefit
