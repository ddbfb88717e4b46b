#include "io/project/format_1/cleaning.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "clean/circle_fit.hpp"
#include "clean/roundness_filter.hpp"
#include "clean/spikes.hpp"

namespace pipefit::format_1 {
namespace {

constexpr std::uint32_t fewest_points = 8;
constexpr std::uint32_t most_points = 4096;
constexpr GapRule bridgeable{.degrees = 10, .steps = 2.5};
constexpr SpikeRule spike_rule{.least_mm = 0.5, .least_deviations = 8, .widest_deg = 4};

Trace first_turn(const Scan& scan, const ScanOptions& options) {
  Trace trace = trace_of(scan, !options.as_measured, LaterTurns::dropped);
  if (const auto fault = find_sparseness(trace, fewest_points, bridgeable)) throw InputError(*fault);
  if (options.as_measured && trace.has_dropouts())
    throw InputError(
        fmt::format("{} (a radius that is empty, not finite, 0 or a no-reading code): leave out "
                    "--as-measured to bridge them",
                    trace.describe_dropouts()));
  return trace;
}

/// The filter acts on the profile's own points, after resampling.
EndReport make_profile(Trace trace, const ScanOptions& options, const std::optional<RoundnessFilter>& filter,
                       std::span<float> profile) {
  const bool on_grid = trace.evenly_spaced && trace.positions == profile.size();
  EndReport report{.samples = trace.positions,
                   .resampled = !on_grid,
                   .repairs = std::move(trace.repairs),
                   .doubts = std::move(trace.warnings)};
  if (trace.has_dropouts()) report.repairs.push_back("bridged " + trace.describe_dropouts());
  if (!options.as_measured)
    if (const auto spikes = remove_spikes(trace.samples, spike_rule); !spikes.empty())
      report.repairs.push_back("removed " + describe_spikes(spikes));

  std::vector<Sample> centred = trace.samples;
  const auto fitted = centre_on_circle(centred);
  constexpr std::string_view no_circle = "the samples form no circle around the scanner";
  if (!fitted && !options.as_measured) throw InputError(fmt::format("{}: check the columns", no_circle));
  if (!fitted) report.doubts.emplace_back(no_circle);
  const Point centre = fitted ? fitted->centre : Point{};

  resample(centred, profile);
  report.diameter_mm = 2 * (fitted ? fitted->radius : mean_radius(profile));
  report.centre_x_mm = trace.pole.x + centre.x;
  report.centre_y_mm = trace.pole.y + centre.y;

  if (filter) filter->apply(profile);
  report.out_of_roundness_mm = out_of_roundness(profile);
  if (options.as_measured) {
    if (on_grid)
      std::ranges::transform(trace.samples, profile.begin(),
                             [](Sample s) { return static_cast<float>(s.radius); });
    else
      resample(trace.samples, profile);
    if (filter) filter->apply(profile);
  }
  if (!(std::ranges::min(profile) > 0)) throw InputError(fmt::format("{}: a radius comes to 0", no_circle));
  return report;
}

}  // namespace

PreparedLot clean(const Survey& survey, const ScanOptions& options, const std::stop_token& stop) {
  PreparedLot prepared;
  // Calls `work` on the traces of a pipe's two ends, and says whether both could be used.
  const auto try_pipe = [&](Pipe pipe, const auto& work) {
    throw_if_cancelled(stop);
    const std::size_t refused = prepared.refusals.size();
    for (const End end : {End::of(pipe, Side::north), End::of(pipe, Side::south)}) {
      const Scan& scan = survey.scan(end);
      try {
        if (!scan.fault.empty())
          prepared.refusals[end] = scan.fault;
        else if (scan.form == Scan::Form::missing)
          prepared.refusals[end] = "the scan is missing, and a pipe needs both its ends";
        else
          work(first_turn(scan, options));
      } catch (const InputError& error) {
        prepared.refusals[end] = fmt::format("{}: {}", scan.source, error.what());
      }
    }
    return prepared.refusals.size() == refused;
  };

  std::vector<Pipe> screened;
  std::uint32_t finest = 0;
  for (Pipe pipe = 0; pipe < survey.pipes.size(); ++pipe) {
    std::uint32_t count = 0;
    if (!try_pipe(pipe, [&](const Trace& trace) { count = std::max(count, trace.positions); })) continue;
    screened.push_back(pipe);
    finest = std::max(finest, count);
  }

  Lot& lot = prepared.lot;
  lot.points = options.points.value_or(std::clamp(finest, fewest_points, most_points));
  if (lot.points < fewest_points || lot.points > most_points || options.filter_upr.value_or(2) < 2)
    throw InputError("its options are out of range");
  std::optional<RoundnessFilter> filter;
  if (options.filter_upr) filter.emplace(*options.filter_upr, lot.points);
  lot.radii.reserve(2 * screened.size() * lot.points);
  for (const Pipe pipe : screened) {
    const auto add = [&](Trace trace) {
      lot.radii.resize(lot.radii.size() + lot.points);
      prepared.ends.push_back(
          make_profile(std::move(trace), options, filter, std::span(lot.radii).last(lot.points)));
    };
    if (try_pipe(pipe, add)) prepared.surveyed.push_back(pipe);
    prepared.ends.resize(2 * prepared.surveyed.size());
    lot.radii.resize(prepared.ends.size() * lot.points);
  }
  return prepared;
}

}  // namespace pipefit::format_1
