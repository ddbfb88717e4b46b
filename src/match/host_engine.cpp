#include "match/host_engine.hpp"

#include <atomic>
#include <cmath>
#include <future>

#include "core/errors.hpp"
#include "core/stopwatch.hpp"
#include "opencl/launch.hpp"

namespace pipefit {
namespace {

constexpr double band_ms = 40;  ///< Short enough to watch the heatmap fill, long enough to keep threads busy.
constexpr std::uint64_t most_band_pairs = 8 << 20;
constexpr std::uint32_t columns_in_task = 32;

}  // namespace

/// Threads take tasks from it, each a block of rows by a run of columns.
class HostEngine::BandInProgress final : public FinishedBand {
 public:
  BandInProgress(Rows rows, std::uint32_t rows_at_once)
      : rows_(rows), rows_at_once_(rows_at_once), hilo_(rows.pairs()), steps_(rows.pairs()) {}

  /// Returns the number of pairs that this call fitted.
  template <typename Predicate>
  std::uint64_t work(const Fitter& fitter, const Predicate& must_stop) {
    const auto runs = opencl::divide_up(rows_.ends - rows_.first, columns_in_task);
    std::vector<Fit> fits(rows_at_once_);
    std::uint64_t fitted = 0;
    for (std::uint32_t task = next_task_++; task / runs * rows_at_once_ < rows_.count();
         task = next_task_++) {
      const std::uint32_t first_row = rows_.first + task / runs * rows_at_once_;
      const Rows block{first_row, std::min(first_row + rows_at_once_, rows_.last), rows_.ends};
      const std::uint32_t first_column = first_row + 1 + task % runs * columns_in_task;
      for (std::uint32_t j = first_column; j < std::min(first_column + columns_in_task, rows_.ends); ++j) {
        if (must_stop()) return fitted;
        const std::uint32_t count = std::min(j, block.last) - first_row;
        fitter(block, {j}, std::span(fits).first(count));
        for (std::uint32_t i = 0; i < count; ++i) store(first_row + i, j, fits[i]);
        fitted += count;
      }
    }
    return fitted;
  }

  Rows rows() const override { return rows_; }
  Band on_host() override { return {rows_, hilo_, steps_}; }
  std::vector<Fit> cells(std::uint32_t i, std::uint32_t j, std::uint32_t count) override {
    std::vector<Fit> fits(count);
    for (Fit& fit : fits) fit = on_host().at(i, j++);
    return fits;
  }
  void copy_into(const cl::CommandQueue& queue, const cl::Buffer& matrix) override {
    opencl::write<float>(queue, matrix, hilo_, rows_.first_pair());
  }

 private:
  void store(std::uint32_t i, std::uint32_t j, Fit fit) {
    const std::uint64_t index = pair_index(i, j, rows_.ends) - rows_.first_pair();
    hilo_[index] = fit.hilo;
    steps_[index] = fit.step;
  }

  Rows rows_;
  std::uint32_t rows_at_once_;
  std::vector<float> hilo_;
  std::vector<Step> steps_;
  std::atomic<std::uint32_t> next_task_ = 0;
};

MatchResult HostEngine::match(Profiles profiles, const MatchRequest& request) {
  MatchResult result{.partners = PartnerLists(request.partners ? profiles.ends() : 0)};
  const Stopwatch preparing;
  const Fitter fitter = prepare(profiles, request.rule);
  result.compute_ms = preparing.ms();

  std::uint64_t band_pairs = 0;
  for (Rows rows; rows.last < profiles.ends() - 1;) {
    const Stopwatch watch;
    rows = next_band(rows.last, profiles.ends(), rows_at_once_, band_pairs);
    BandInProgress band(rows, rows_at_once_);
    const double left_ms = request.time_box_ms - result.compute_ms;
    const auto must_stop = [&] {
      return request.stop.stop_requested() || (std::isfinite(left_ms) && watch.ms() > left_ms);
    };
    const auto work = [&] { return band.work(Fitter(fitter), must_stop); };
    std::vector<std::future<std::uint64_t>> others;
    for (unsigned thread = 1; thread < threads_; ++thread)
      others.push_back(std::async(std::launch::async, work));
    std::uint64_t fitted = work();
    for (auto& other : others) fitted += other.get();

    const double ms = watch.ms();
    result.pairs += fitted;
    result.kernel_ms = result.compute_ms += ms;
    throw_if_cancelled(request.stop);
    if (fitted < rows.pairs()) break;
    band_pairs =
        std::min(static_cast<std::uint64_t>(static_cast<double>(fitted) * band_ms / ms), most_band_pairs);
    if (request.partners) result.partners.add(band.on_host());
    if (request.totals) result.totals.add(band.on_host().hilo);
    if (request.sink) request.sink(band);
  }
  return result;
}

}  // namespace pipefit
