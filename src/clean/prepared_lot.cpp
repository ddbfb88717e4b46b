#include "clean/prepared_lot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "clean/circle_fit.hpp"
#include "clean/end_cleaner.hpp"
#include "clean/review.hpp"
#include "clean/spikes.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Makes the lot, keeping what was wrong with the pipes that it leaves out.
class Preparation {
 public:
  Preparation(const Survey& survey, const ScanOptions& options, const std::stop_token& stop,
              const PreparedLot* before, std::span<const End> rescanned)
      : survey_(survey), options_(options), stop_(stop), before_(before), rescanned_(rescanned) {}

  PreparedLot run() && {
    Lot& lot = prepared_.lot;
    const std::uint32_t finest = screen();
    refuse_bad_ends();
    lot.points = options_.points.value_or(std::clamp(finest, limits::min_points, limits::max_points));
    const std::size_t ends = 2 * survey_.pipes.size();
    lot.radii.resize(ends * lot.points);
    if (std::ranges::any_of(survey_.pipes, [](const SurveyedPipe& pipe) {
          return !pipe.scans[0].outside.empty() || !pipe.scans[1].outside.empty();
        }))
      lot.outside.resize(lot.radii.size(), NAN);
    prepared_.ends.resize(ends);
    for_good_pipes([&](End end, const Scan& scan) { clean(end, scan); });
    find_bad_copies();
    fill_items();
    close_ranks();
    refuse_bad_ends();
    if (prepared_.surveyed.size() < limits::min_pipes && !faults_.empty())
      refuse("Fewer than two pipes are left without them.");
    limits::check_pipe_count(prepared_.surveyed.size());
    if (std::ranges::all_of(lot.outside, [](float radius) { return std::isnan(radius); })) lot.outside = {};
    prepared_.refusals = std::move(faults_);
    review_lot(prepared_, survey_, options_);
    return std::move(prepared_);
  }

 private:
  bool is_bad(Pipe pipe) const {
    return faults_.contains(End::of(pipe, Side::north)) || faults_.contains(End::of(pipe, Side::south));
  }

  bool is_unscanned_item(End end) const {
    const Scan& scan = survey_.scan(end);
    return survey_.pipes[end.pipe()].is_item && scan.form == Scan::Form::missing && scan.fault.empty();
  }

  bool was_in_lot(End end) const { return before_ != nullptr && end.index < before_->lot.ends(); }
  bool is_kept(End end) const { return was_in_lot(end) && !std::ranges::binary_search(rescanned_, end); }

  /// Calls `work`, on every core, with the scans of the pipes that have no fault yet, and records what it
  /// refuses.
  template <typename Work>
  void for_good_pipes(Work work) {
    constexpr std::size_t ends_in_task = 32;
    std::vector<std::string> faults(2 * survey_.pipes.size());
    in_parallel_runs(faults.size(), ends_in_task, [&](std::size_t first, std::size_t last) {
      for (End end{static_cast<std::uint32_t>(first)}; end.index < last; ++end.index) {
        throw_if_cancelled(stop_);
        if (is_bad(end.pipe())) continue;
        const Scan& scan = survey_.scan(end);
        if (is_unscanned_item(end)) continue;
        try {
          if (!scan.fault.empty())
            faults[end.index] = scan.fault;
          else if (scan.form == Scan::Form::missing)
            faults[end.index] = "the scan is missing, and a pipe needs both its ends";
          else
            work(end, scan);
        } catch (const InputError& error) {
          faults[end.index] = fmt::format("{}: {}", scan.source, error.what());
        }
      }
    });
    for (End end; end.index < faults.size(); ++end.index)
      if (!faults[end.index].empty()) faults_[end] = std::move(faults[end.index]);
  }

  /// Finds the bad ends, and gives the largest count per turn on the other pipes.
  std::uint32_t screen() {
    std::vector<std::uint32_t> counts(2 * survey_.pipes.size());
    std::vector<std::vector<Spike>> spikes(counts.size());
    const auto look = [&](End end, Trace trace) {
      if (!options_.as_measured && trace.samples.size() >= 3)
        spikes[end.index] = remove_spikes(trace.samples);
      return trace.positions;
    };
    for_good_pipes([&](End end, const Scan& scan) {
      if (!is_kept(end)) counts[end.index] = look(end, checked_trace(scan, options_));
    });
    if (std::ranges::any_of(spikes, [](const std::vector<Spike>& own) { return !own.empty(); })) {
      for_good_pipes([&](End end, const Scan& scan) {
        if (is_kept(end)) look(end, trace_of(scan, true, LaterTurns::merged_if_interleaved));
      });
      cleaner_.know(Recurrence(std::move(spikes)));
    }
    std::uint32_t finest = 0;
    for (End end; end.index < counts.size(); ++end.index)
      if (!is_bad(end.pipe())) finest = std::max(finest, counts[end.index]);
    return finest;
  }

  std::span<float> place_of(std::vector<float>& profiles, std::size_t end) const {
    return std::span(profiles).subspan(end * prepared_.lot.points, prepared_.lot.points);
  }

  /// Into the end's place in the survey.
  void clean(End end, const Scan& scan) {
    const std::span profile = place_of(prepared_.lot.radii, end.index);
    if (is_kept(end)) std::ranges::copy(before_->lot.profile(end), profile.begin());
    prepared_.ends[end.index] = is_kept(end) ? before_->ends[end.index] : cleaner_.make_profile(end, profile);
    if (scan.outside.empty() || (is_kept(end) && !before_->lot.has_outside(end))) return;
    const std::span outside = place_of(prepared_.lot.outside, end.index);
    if (is_kept(end))
      std::ranges::copy(before_->lot.outside_of(end), outside.begin());
    else
      cleaner_.make_outside(end, profile, outside, prepared_.ends[end.index]);
  }

  /// Nothing tells which of the two is the copy, unless the project has had one of them.
  void find_bad_copies() {
    if (options_.as_measured) return;
    for (const auto& [end, other] : find_copies(prepared_.lot, survey_, std::identity()))
      if (!is_kept(end) && !cleaner_.is_accepted(end) && !cleaner_.is_accepted(other))
        faults_.try_emplace(
            end,
            fmt::format("{}: its scan is a copy of that of {}: scan it again, or give {} or --as-measured",
                        survey_.scan(end).source, survey_.label(other), how_to_accept(survey_, end)));
  }

  /// Every end of a lot has a profile, so an item's far end gets a round one, though nothing is welded to it.
  void fill_items() {
    for (End end; end.index < prepared_.ends.size(); ++end.index) {
      if (!is_unscanned_item(end)) continue;
      const double round_mm = survey_.pipes[end.pipe()].round_mm;
      const double diameter_mm = round_mm > 0 ? round_mm : prepared_.ends[end.other().index].diameter_mm;
      std::ranges::fill(place_of(prepared_.lot.radii, end.index), static_cast<float>(diameter_mm / 2));
      prepared_.ends[end.index] = {diameter_mm};
    }
  }

  /// Moves the good pipes up into the places of the bad.
  void close_ranks() {
    Lot& lot = prepared_.lot;
    std::size_t kept = 0;
    for (End end; end.index < prepared_.ends.size(); ++end.index) {
      if (is_bad(end.pipe())) continue;
      if (end.side() == Side::north) prepared_.surveyed.push_back(end.pipe());
      if (kept++ == end.index) continue;
      prepared_.ends[kept - 1] = std::move(prepared_.ends[end.index]);
      for (std::vector<float>* profiles : {&lot.radii, &lot.outside})
        if (!profiles->empty())
          std::ranges::copy(place_of(*profiles, end.index), place_of(*profiles, kept - 1).begin());
    }
    prepared_.ends.resize(kept);
    lot.radii.resize(kept * lot.points);
    if (!lot.outside.empty()) lot.outside.resize(lot.radii.size());
  }

  [[noreturn]] void refuse(std::string_view remedy, std::string_view option = {}) const {
    std::string message = counted(faults_.size(), "end") + " cannot be used:";
    for (const auto& [end, why] : faults_) message += fmt::format("\n  {}: {}", survey_.label(end), why);
    throw InputError(fmt::format("{}\n{}", message, remedy), option);
  }

  void refuse_bad_ends() const {
    if (faults_.empty()) return;
    if (was_in_lot(faults_.begin()->first)) refuse("Correct the new scans: the project keeps its old ones.");
    if (faults_.size() == 2 * survey_.pipes.size())
      refuse("No end is usable: correct the scans, or how they are read.", "columns");
    if (!options_.skip_bad)
      refuse("Correct the scans, or give --skip-bad to go on without those pipes.", "skip-bad");
  }

  const Survey& survey_;
  const ScanOptions& options_;
  const std::stop_token& stop_;
  const PreparedLot* before_;
  std::span<const End> rescanned_;
  EndCleaner cleaner_{survey_, options_};
  std::map<End, std::string> faults_;  ///< By the survey's numbering.
  PreparedLot prepared_;
};

}  // namespace

std::vector<std::string> EndReport::warnings() const {
  std::vector<std::string> all = doubts;
  all.insert(all.end(), oddities.begin(), oddities.end());
  return all;
}

std::vector<End> PreparedLot::by_need_of_a_look() const {
  std::vector<End> order(ends.size());
  for (End end; end.index < order.size(); ++end.index) order[end.index] = end;
  std::erase_if(order, [&](End end) { return !ends[end.index].is_scanned(); });
  std::ranges::stable_sort(order, std::greater(), [&](End end) {
    const EndReport& report = ends[end.index];
    return std::tuple(report.doubts.size() + report.oddities.size(), !report.repairs.empty(),
                      report.out_of_roundness_mm);
  });
  return order;
}

PreparedLot prepare_lot(const Survey& survey, const ScanOptions& options, const std::stop_token& stop,
                        const PreparedLot* before, std::span<const End> rescanned) try {
  if (options.points) limits::check_point_count(*options.points);
  if (options.filter_upr && !(*options.filter_upr >= 2 && std::isfinite(*options.filter_upr)))
    throw InputError(fmt::format("--filter-upr must be at least 2, not {:g}; 15, 50 and 150 are usual",
                                 *options.filter_upr),
                     "filter-upr");
  return Preparation(survey, options, stop, before, rescanned).run();
} catch (const std::bad_alloc&) {
  throw MachineError(
      "the profiles do not fit in this machine's memory: give a smaller --points, or split the lot");
}

std::vector<RawSample> raw_samples(const Survey& survey, const ScanOptions& options,
                                   const PreparedLot& prepared, End end) try {
  Trace trace = checked_trace(survey.scan(prepared.in_survey(end)), options);
  const EndReport& report = prepared.ends[end.index];
  const Point centre = options.as_measured
                           ? Point{}
                           : Point{report.centre_x_mm - trace.pole.x, report.centre_y_mm - trace.pole.y};
  std::vector<RawSample> raw;
  const auto add = [&](Sample sample, bool spike) {
    const auto [angle, radius] = seen_from(centre, sample);
    raw.push_back({std::fmod(static_cast<float>(angle), 360.0F), static_cast<float>(radius), spike});
  };
  if (!options.as_measured)
    for (const Spike& spike : remove_spikes(trace.samples)) add(spike.sample, true);
  for (const Sample& sample : trace.samples) add(sample, false);
  std::ranges::sort(raw, {}, &RawSample::angle_deg);
  return raw;
} catch (const InputError&) {
  return {};
}

}  // namespace pipefit
