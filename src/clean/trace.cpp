#include "clean/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/limits.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Angles this close are the same: scans print them rounded, and they are held as floats.
constexpr double same_angle_deg = 2e-4;
/// Of a step. A pass that is nearer the known angles only repeats them, with the jitter of its encoder.
constexpr double least_interleave = 0.055;
constexpr double most_passes = 64;

/// The scanner's origin if it is well inside the bore, else the middle of the points, outliers aside.
Point pole_of(const Scan& scan) {
  std::vector<double> xs, ys;
  for (const auto& [x, y] : scan.points) {
    if (std::isnan(x + y)) continue;
    xs.push_back(x);
    ys.push_back(y);
  }
  if (xs.empty()) return {};
  const Point low{quantile(xs, 0.05), quantile(ys, 0.05)};
  const Point high{quantile(xs, 0.95), quantile(ys, 0.95)};
  const Point middle{(low.x + high.x) / 2, (low.y + high.y) / 2};
  // Half a ring has its middle at a quarter of its width from the centre, and must keep its gap.
  const double width = std::max(high.x - low.x, high.y - low.y);
  return std::hypot(middle.x, middle.y) < 0.35 * width ? Point{} : middle;
}

/// In the scanner's order, dropouts included. Those with no angle are only counted, in `trace`.
std::vector<Sample> readings_of(const Scan& scan, Trace& trace) {
  const std::size_t count = scan.size();
  std::vector<Sample> readings;
  readings.reserve(count);
  for (std::size_t k = 0; k < count; ++k) {
    Sample sample;
    if (scan.form == Scan::Form::even) sample = {even_angle(k, count), scan.radii[k]};
    if (scan.form == Scan::Form::polar) sample = {scan.angles[k], scan.radii[k]};
    if (scan.form == Scan::Form::cartesian) {
      const Point at{scan.points[k].x - trace.pole.x, scan.points[k].y - trace.pole.y};
      sample = {wrapped(std::atan2(at.y, at.x) * 180 / std::numbers::pi), std::hypot(at.x, at.y)};
    }
    if (std::isnan(sample.angle) || sample.radius == 0)
      ++trace.unplaced;
    else
      readings.push_back(sample);
  }
  return readings;
}

/// How far the scanner had turned at each reading. Readings that are not in the order of a sweep, whichever
/// way it ran and wherever its angles wrap, are taken to have been made by rising angle.
std::vector<double> travel_of(const std::vector<Sample>& readings) {
  std::vector<double> travel(readings.size());
  double to_and_fro = 0;
  double longest_step = 0;
  for (std::size_t k = 1; k < readings.size(); ++k) {
    const double step = wrapped(readings[k].angle - readings[k - 1].angle + 180) - 180;
    travel[k] = travel[k - 1] + step;
    to_and_fro += std::abs(step);
    longest_step = std::max(longest_step, std::abs(step));
  }
  const double net = travel.back();
  const bool sweep = longest_step <= 90 && std::abs(net) > 0.8 * to_and_fro;
  const double lowest = std::ranges::min(readings, {}, &Sample::angle).angle;
  for (std::size_t k = 0; k < readings.size(); ++k)
    travel[k] = sweep ? travel[k] * std::copysign(1.0, net) : readings[k].angle - lowest;
  return travel;
}

/// Whether a later turn goes most of the way round, and reads between the angles that are known.
bool interleaves(std::vector<Sample> known, const std::vector<Sample>& pass, std::size_t first_count) {
  if (4 * pass.size() < 3 * first_count) return false;
  sort_by_angle(known);
  std::vector<double> distances;
  for (const Sample& sample : pass) {
    const Ring ring{known};
    const auto next = std::ranges::upper_bound(known, sample.angle, {}, &Sample::angle) - known.begin();
    distances.push_back(std::min(sweep_between(known[ring.index(next - 1)].angle, sample.angle),
                                 sweep_between(sample.angle, known[ring.index(next)].angle)));
  }
  return quantile(distances, 0.5) > least_interleave * 360 / static_cast<double>(first_count);
}

/// The greatest difference that three in a row reach, which a spike does not.
void note_differences(const std::vector<double>& differences, Trace& trace) {
  const std::size_t run = std::min<std::size_t>(3, differences.size());
  for (std::size_t first = 0; run > 0 && first + run <= differences.size(); ++first)
    trace.disagreement_mm =
        std::max(trace.disagreement_mm, std::ranges::min(std::span(differences).subspan(first, run)));
}

/// Passes that differ in size or centre would merge into a ripple that the steel lacks.
void report_passes(std::vector<Sample> first, const std::vector<Sample>& later, std::size_t passes,
                   Trace& trace) {
  trace.repairs.push_back(fmt::format("merged {} passes that fall between each other's angles", passes));
  std::erase_if(first, [](Sample sample) { return std::isnan(sample.radius); });
  sort_by_angle(first);
  std::vector<double> differences;
  for (const Sample& sample : later)
    if (!first.empty() && !std::isnan(sample.radius))
      differences.push_back(std::abs(sample.radius - radius_at(first, sample.angle)));
  if (differences.empty()) return;
  const double usual = quantile(differences, 0.5);
  note_differences({usual}, trace);
  if (usual > 0.1)
    trace.warnings.push_back(
        fmt::format("its passes usually differ by {:.2f} mm: did the scanner move between them?", usual));
}

/// Keeps the first turn and any passes that are merged with it, and moves the other readings to the result.
std::vector<Sample> cut_overlap(std::vector<Sample>& readings, LaterTurns later_turns, double& sweep_deg,
                                Trace& trace) {
  const std::vector<double> travel = travel_of(readings);
  sweep_deg = std::ranges::max(travel);
  std::vector<std::vector<Sample>> turns(1);
  turns.front().reserve(readings.size());
  for (std::size_t k = 0; k < readings.size(); ++k) {
    const auto turn =
        static_cast<std::size_t>(std::clamp((travel[k] + same_angle_deg) / 360, 0.0, most_passes));
    if (turn >= turns.size()) turns.resize(turn + 1);
    turns[turn].push_back({wrapped(readings[k].angle), readings[k].radius});
  }
  readings = std::move(turns.front());
  const std::size_t first_count = readings.size();
  std::vector<Sample> overlap;
  std::size_t passes = 1;
  for (const std::vector<Sample>& turn : std::span(turns).subspan(1)) {
    const bool merges = later_turns == LaterTurns::merged_if_interleaved &&
                        first_count >= limits::min_points && interleaves(readings, turn, first_count);
    std::ranges::copy(turn, std::back_inserter(merges ? readings : overlap));
    passes += merges ? 1 : 0;
  }
  const auto later = readings.begin() + static_cast<std::ptrdiff_t>(first_count);
  if (passes > 1) report_passes({readings.begin(), later}, {later, readings.end()}, passes, trace);
  return overlap;
}

/// Readings at one angle become their mean.
void merge_repeats(std::vector<Sample>& readings, Trace& trace) {
  std::size_t kept = 0;
  std::vector<double> spreads;
  for (std::size_t k = 0; k < readings.size();) {
    const double angle = readings[k].angle;
    double sum = 0, count = 0, low = INFINITY, high = 0;
    for (; k < readings.size() && readings[k].angle - angle < same_angle_deg; ++k) {
      if (std::isnan(readings[k].radius)) continue;
      sum += readings[k].radius;
      count += 1;
      low = std::min(low, readings[k].radius);
      high = std::max(high, readings[k].radius);
    }
    if (count > 1) spreads.push_back(high - low);
    if (count > 1 && high - low < turn_tolerance_mm) trace.borne_out.push_back(angle);
    readings[kept++] = {angle, count > 0 ? sum / count : NAN};
  }
  note_differences(spreads, trace);
  if (kept < readings.size())
    trace.warnings.push_back(fmt::format("averaged {} at an angle already read, differing by up to {:.3f} mm",
                                         counted(readings.size() - kept, "sample"),
                                         spreads.empty() ? 0 : std::ranges::max(spreads)));
  readings.resize(kept);
}

/// But for the rounding of printed angles.
bool evenly_spaced(const std::vector<Sample>& readings) {
  const double step = 360.0 / static_cast<double>(readings.size());
  const double slack = std::max(0.0051, step / 200);
  for (std::size_t k = 0; k < readings.size(); ++k)
    if (std::abs(readings[k].angle - step * static_cast<double>(k)) > slack) return false;
  return true;
}

std::optional<std::string> find_wide_gap(const Trace& trace, GapRule bridgeable) {
  const std::vector<Sample>& samples = trace.samples;
  double from = samples.back().angle;
  double width = samples.front().angle + 360 - from;
  for (std::size_t k = 1; k < samples.size(); ++k) {
    if (samples[k].angle - samples[k - 1].angle <= width) continue;
    from = samples[k - 1].angle;
    width = samples[k].angle - from;
  }
  if (width <= bridgeable.degrees + same_angle_deg) return std::nullopt;
  std::vector<double> steps = Ring{trace.readings()}.steps();
  const double widest = std::max(bridgeable.degrees, bridgeable.steps * quantile(steps, 0.5));
  if (width <= widest + same_angle_deg) return std::nullopt;
  const bool like_radians = std::abs(360 - width - 2 * std::numbers::pi) < 1;
  return fmt::format(
      "a gap of {:.1f}°, from {:.1f}° to {:.1f}°, is wider than the {:.1f}° that can be bridged: {}", width,
      from, wrapped(from + width), widest,
      like_radians ? "if the angles are radians, name their column 'Angle (rad)'"
                   : "scan the whole end again");
}

void report_overlap(const std::vector<Sample>& overlap, double sweep_deg, Trace& trace) {
  std::vector<double> differences;
  for (const Sample& sample : overlap) {
    if (std::isnan(sample.radius)) continue;
    differences.push_back(std::abs(sample.radius - radius_at(trace.samples, sample.angle)));
    if (differences.back() < turn_tolerance_mm) trace.borne_out.push_back(sample.angle);
  }
  note_differences(differences, trace);
  const double disagreement = differences.empty() ? 0 : std::ranges::max(differences);
  if (overlap.size() == 1 && disagreement < 5e-4)
    trace.repairs.emplace_back("dropped a closing sample that repeats the first");
  else if (!overlap.empty())
    trace.warnings.push_back(
        fmt::format("the sweep covers {:.1f}°: kept the first turn, and the overlap disagrees "
                    "by up to {:.3f} mm",
                    sweep_deg, disagreement));
}

}  // namespace

std::vector<Sample> Trace::readings() const {
  std::vector<Sample> all = samples;
  for (const double angle : dropouts) all.push_back({angle, NAN});
  std::ranges::inplace_merge(all, all.begin() + std::ssize(samples), {}, &Sample::angle);
  return all;
}

std::string Trace::describe_dropouts() const {
  std::vector<std::string> places;
  places.reserve(dropouts.size());
  for (const double angle : dropouts) places.push_back(fmt::format("{:.1f}°", angle));
  return counted(dropouts.size() + unplaced, "dropout") + (places.empty() ? "" : " at " + listed(places, 12));
}

std::vector<double> Ring::steps() const {
  std::vector<double> all(samples.size());
  for (std::ptrdiff_t k = 0; k < size(); ++k) all[index(k)] = sweep(k, k + 1);
  return all;
}

double wrapped(double degrees) {
  if (degrees >= 0 && degrees < 360) return degrees;
  const double angle = degrees - 360 * std::floor(degrees / 360);
  return angle >= 360 || angle < 0 ? 0 : angle;
}

void sort_by_angle(std::vector<Sample>& samples) {
  // Most scans are in order but for where they start.
  const auto wrap = std::ranges::is_sorted_until(samples, {}, &Sample::angle);
  std::rotate(samples.begin(), wrap, samples.end());
  if (!std::ranges::is_sorted(samples, {}, &Sample::angle)) std::ranges::sort(samples, {}, &Sample::angle);
}

double radius_at(const std::vector<Sample>& samples, double angle) {
  const auto next = std::ranges::upper_bound(samples, angle, {}, &Sample::angle);
  const Sample& before = next == samples.begin() ? samples.back() : *(next - 1);
  const Sample& after = next == samples.end() ? samples.front() : *next;
  const double width = sweep_between(before.angle, after.angle);
  return std::lerp(before.radius, after.radius, width > 0 ? sweep_between(before.angle, angle) / width : 0);
}

void resample(const std::vector<Sample>& samples, std::span<float> profile) {
  Sample before{samples.back().angle - 360, samples.back().radius};
  const Sample closing{samples.front().angle + 360, samples.front().radius};
  std::size_t next = 0;
  for (std::size_t k = 0; k < profile.size(); ++k) {
    const double angle = even_angle(k, profile.size());
    while (next < samples.size() && samples[next].angle <= angle) before = samples[next++];
    const Sample& after = next < samples.size() ? samples[next] : closing;
    const double share = (angle - before.angle) / (after.angle - before.angle);
    profile[k] = static_cast<float>(before.radius + share * (after.radius - before.radius));
  }
}

double quantile(std::vector<double>& values, double share) {
  const auto nth = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

Trace trace_of(const Scan& scan, bool movable_pole, LaterTurns later_turns) {
  Trace trace;
  if (scan.form == Scan::Form::cartesian && movable_pole) trace.pole = pole_of(scan);
  std::vector<Sample> readings = readings_of(scan, trace);
  std::vector<Sample> overlap;
  double sweep_deg = 0;
  if (scan.form != Scan::Form::even && !readings.empty()) {
    overlap = cut_overlap(readings, later_turns, sweep_deg, trace);
    sort_by_angle(readings);
    merge_repeats(readings, trace);
  }
  trace.positions = static_cast<std::uint32_t>(readings.size()) + trace.unplaced;
  trace.evenly_spaced = trace.unplaced == 0 && evenly_spaced(readings);
  trace.samples.reserve(readings.size());
  for (const Sample& reading : readings) {
    if (std::isnan(reading.radius))
      trace.dropouts.push_back(reading.angle);
    else
      trace.samples.push_back(reading);
  }
  if (!trace.samples.empty()) report_overlap(overlap, sweep_deg, trace);
  return trace;
}

std::optional<std::string> find_sparseness(const Trace& trace, std::uint32_t fewest_readings,
                                           GapRule bridgeable) {
  if (const std::uint32_t count = trace.positions - trace.unplaced; count < fewest_readings)
    return fmt::format("the scan has only {} in a turn, and a profile needs at least {} points",
                       counted(count, "sample"), fewest_readings);
  if (trace.samples.size() < 3) return "the scan holds hardly anything but dropouts: scan the end again";
  return find_wide_gap(trace, bridgeable);
}

}  // namespace pipefit
