#include "clean/end_cleaner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "clean/circle_fit.hpp"
#include "clean/spikes.hpp"
#include "clean/trace_rules.hpp"
#include "core/errors.hpp"
#include "core/limits.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// A clock gives a seam to the half hour.
constexpr double seam_reach_deg = 7.5;

/// The South end sees the pipe's seam mirrored.
double seam_seen_from(End end, double seam_deg) {
  return end.side() == Side::north ? seam_deg : -seam_deg;
}

std::vector<Sample> evenly_spaced_samples(Profile profile) {
  std::vector<Sample> samples(profile.size());
  for (std::size_t k = 0; k < samples.size(); ++k) samples[k] = {even_angle(k, samples.size()), profile[k]};
  return samples;
}

/// The first gap of over so many of the usual `steps` that comes within `reach_deg` of the angle: from and
/// to.
std::optional<std::pair<double, double>> gap_near(const std::vector<Sample>& samples, double angle,
                                                  double reach_deg, double steps) {
  const Ring ring{samples};
  std::vector<double> widths = ring.steps();
  const double usual = quantile(widths, 0.75);
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k)
    if (const double from = samples[ring.index(k)].angle, width = ring.sweep(k, k + 1);
        width > steps * usual &&
        std::abs(signed_degrees(angle - from - width / 2)) <= (width - usual) / 2 + reach_deg)
      return std::pair(from, from + width);
  return std::nullopt;
}

/// Takes the bead out of samples that are centred on `circle`, and centres them again: a bead pulls the
/// circle towards itself. Gives nothing if no circle is left.
std::optional<Circle> centre_without(const Bead& bead, const Circle& circle, std::vector<Sample>& samples) {
  std::vector<Sample> kept = samples;
  std::erase_if(kept, [&](Sample sample) { return bead.covers(sample.angle); });
  const auto again = kept.size() >= 3 ? centre_on_circle(kept) : std::nullopt;
  if (!again) return std::nullopt;
  samples = std::move(kept);
  return Circle{{circle.centre.x + again->centre.x, circle.centre.y + again->centre.y}, again->radius};
}

/// Joins the radii on either side of the bead by a straight line, and touches no other.
void bridge(const Bead& bead, std::span<float> profile) {
  const auto angle_of = [&](std::size_t k) { return even_angle(k, profile.size()); };
  std::vector<Sample> kept = evenly_spaced_samples(profile);
  std::erase_if(kept, [&](Sample sample) { return bead.covers(sample.angle); });
  for (std::size_t k = 0; k < profile.size(); ++k)
    if (bead.covers(angle_of(k))) profile[k] = static_cast<float>(radius_at(kept, angle_of(k)));
}

/// One turn of a scan's outside radii or walls, by their angles about the bore's centre. The outside is never
/// centred on its own, which would erase the wall's eccentricity. `centre` is in the scanner's frame, and 0
/// for a scan that is used as measured. Throws InputError as accepted_trace() does.
Trace outside_trace(const Scan& scan, Point centre, double bore_radius, bool removes_spikes) {
  // A gauge of walls may read at far fewer places than the scanner does, so empty cells are no dropouts.
  Scan own{.form = Scan::Form::polar};
  for (std::size_t k = 0; k < scan.outside.size(); ++k) {
    const double angle =
        scan.form == Scan::Form::polar ? scan.angles[k]
        : scan.form == Scan::Form::even
            ? even_angle(k, scan.outside.size())
            : std::atan2(scan.points[k].y - centre.y, scan.points[k].x - centre.x) * 180 / std::numbers::pi;
    if (std::isnan(angle) || std::isnan(scan.outside[k]) || scan.outside[k] == 0) continue;
    if (scan.outside[k] < 0) throw InputError("it is not above the bore");
    own.angles.push_back(static_cast<float>(angle));
    own.radii.push_back(scan.outside[k]);
  }
  if (own.radii.empty()) throw InputError("it is missing");
  Trace trace = accepted_trace(own, false);
  trace.repairs.clear();
  if (const std::size_t lacking = scan.outside.size() - own.radii.size();
      lacking > 0 && lacking < own.radii.size())
    trace.repairs.push_back("bridged " + counted(lacking, "dropout"));
  if (const std::size_t spikes = removes_spikes ? remove_spikes(trace.samples).size() : 0; spikes > 0)
    trace.repairs.push_back("removed " + counted(spikes, "spike"));
  if (scan.form == Scan::Form::cartesian || (centre.x == 0 && centre.y == 0)) return trace;
  // A wall is a thickness at a place on the bore, and a radius is measured from the scanner.
  for (Sample& sample : trace.samples)
    sample = scan.outside_is_wall
                 ? Sample{seen_from(centre, {sample.angle, bore_radius}).angle, sample.radius}
                 : seen_from(centre, sample);
  sort_by_angle(trace.samples);
  trace.evenly_spaced = false;
  return trace;
}

/// The diameter and out-of-roundness of a profile, about its own circle.
std::pair<double, double> size_and_shape(Profile profile) {
  std::vector<Sample> samples = evenly_spaced_samples(profile);
  const std::optional<Circle> circle = centre_on_circle(samples);
  std::vector<float> centred(profile.size());
  resample(samples, centred);
  return {2 * (circle ? circle->radius : mean_radius(profile)), out_of_roundness(centred)};
}

}  // namespace

Trace checked_trace(const Scan& scan, const ScanOptions& options) {
  Trace trace = accepted_trace(scan, !options.as_measured);
  if (options.as_measured && trace.has_dropouts())
    throw InputError(fmt::format("{} (a radius that is empty, not finite, 0 or a no-reading code): leave out "
                                 "--as-measured to bridge them",
                                 trace.describe_dropouts()),
                     "as-measured");
  return trace;
}

bool is_repaired_at_seam(const Survey& survey, End end) {
  Trace trace = trace_of(survey.scan(end), true, LaterTurns::merged_if_interleaved);
  if (trace.samples.size() < 3) return false;
  remove_spikes(trace.samples);
  const double seam = *survey.pipes[end.pipe()].seam_deg;
  return gap_near(trace.samples, seam_seen_from(end, seam), seam_reach_deg, 1.5).has_value();
}

std::string how_to_accept(const Survey& survey, End end) {
  const std::string& name = survey.pipes[end.pipe()].name;
  return fmt::format("--accept {0}{1}:{2}{0}", name.find(' ') == std::string::npos ? "" : "\"", name,
                     end.letter());
}

bool EndCleaner::is_accepted(End end) const {
  const std::string& name = survey_.pipes[end.pipe()].name;
  return std::ranges::any_of(options_.accepted, [&](const std::string& given) {
    return given == "all" || given == name || given == name + ':' + end.letter() ||
           given == name + ':' + "AB"[end.index % 2];
  });
}

/// Makes the end bad, unless it is accepted.
void EndCleaner::doubt(End end, const std::string& cause, std::string_view remedy, EndReport& report) const {
  if (!is_accepted(end))
    throw InputError(fmt::format("{}: {}, or give {}", cause, remedy, how_to_accept(survey_, end)));
  report.doubts.push_back(cause);
}

std::optional<double> EndCleaner::seam_of(End end) const {
  const double seam = survey_.pipes[end.pipe()].seam_deg.value_or(options_.seams_on_datum ? 0 : NAN);
  return std::isnan(seam) ? std::nullopt : std::optional(wrapped(seam_seen_from(end, seam)));
}

/// Removes the spikes that nothing bears out, and gives the others, which stay.
std::vector<Sample> EndCleaner::remove_reflections(End end, Trace& trace, EndReport& report) const {
  const double step = 360.0 / trace.positions;
  std::vector<Spike> removed, recurring;
  std::vector<Sample> steel;
  for (const Spike& spike : remove_spikes(trace.samples)) {
    const auto is_within = [&](double reach) {
      return
          [&, reach](double angle) { return std::abs(signed_degrees(spike.sample.angle - angle)) <= reach; };
    };
    const bool is_at_seam = is_within(seam_reach_deg)(seam_of(end).value_or(NAN));
    const bool recurs = !is_at_seam && (std::ranges::any_of(trace.borne_out, is_within(step / 2)) ||
                                        recurrence_.recurs(end, spike, step));
    if (recurs) recurring.push_back(spike);
    is_at_seam || recurs ? steel.push_back(spike.sample) : removed.push_back(spike);
  }
  if (!removed.empty()) report.repairs.push_back("removed " + describe_spikes(removed));
  if (!recurring.empty())
    report.doubts.push_back(
        fmt::format("it has {}, kept as steel since it recurs", describe_spikes(recurring, "narrow bump")));
  for (const Sample& sample : steel)
    trace.samples.insert(std::ranges::upper_bound(trace.samples, sample.angle, {}, &Sample::angle), sample);
  return steel;
}

/// A bead is just where a scanner loses its beam.
void EndCleaner::check_seam(End end, const Trace& trace, const std::optional<Bead>& bead,
                            EndReport& report) const {
  constexpr double reach_deg = 2, narrowest_bead_deg = 1;
  const std::optional<double> seam = seam_of(end);
  if (!seam || bead || (trace.evenly_spaced && !trace.has_dropouts())) return;
  // Where rows are only absent, the steps may just be uneven.
  const auto gap = gap_near(trace.samples, *seam, reach_deg, trace.has_dropouts() ? 1.5 : 2.5);
  if (gap && gap->second - gap->first > narrowest_bead_deg)
    doubt(end,
          fmt::format("it has a gap from {:.1f}° to {:.1f}°, over its seam, which may hide a bead",
                      gap->first, wrapped(gap->second)),
          fmt::format("scan it again, or bridge every seam with --ignore-bead {:.0f}",
                      std::ceil(gap->second - gap->first)),
          report);
}

void EndCleaner::check_detail(End end, const std::vector<Sample>& samples, Profile profile,
                              EndReport& report) const {
  if (samples.size() <= profile.size() || profile.size() == limits::max_points || options_.filter_upr) return;
  const std::vector<Sample> coarse = evenly_spaced_samples(profile);
  double hidden = 0;
  for (const Sample& sample : samples)
    hidden = std::max(hidden, std::abs(sample.radius - radius_at(coarse, sample.angle)));
  // Noise alone parts some sample from its profile by this much.
  const double noise =
      1.5 * std::sqrt(2 * std::log(static_cast<double>(samples.size()))) * noise_deviation(Ring{samples});
  if (hidden - noise > std::max(0.05F, options_.scan_error_mm))
    doubt(end,
          fmt::format("{} points hide {:.2f} mm of what its {} samples show", profile.size(), hidden,
                      samples.size()),
          fmt::format("plan afresh with more --points, or allow for it with --scan-error {:.2f}",
                      hidden + 0.005),
          report);
}

void EndCleaner::make_outside(End end, Profile bore, std::span<float> outside, EndReport& report) {
  const Scan& scan = survey_.scan(end);
  try {
    const Point centre = options_.as_measured ? Point{} : Point{report.centre_x_mm, report.centre_y_mm};
    Trace trace = outside_trace(scan, centre, report.diameter_mm / 2, !options_.as_measured);
    fill(trace, bead_of(end, report.diameter_mm / 2), outside);
    for (std::size_t k = 0; k < outside.size(); ++k) {
      if (scan.outside_is_wall) outside[k] += bore[k];
      if (!(outside[k] > bore[k]))
        throw InputError(fmt::format("it is not above the bore at {:.1f}°", even_angle(k, bore.size())));
    }
    for (const std::string& repair : trace.repairs) report.repairs.push_back(repair + " on the outside");
    std::tie(report.outside_diameter_mm, report.outside_out_of_roundness_mm) = size_and_shape(outside);
  } catch (const InputError& error) {
    std::ranges::fill(outside, NAN);
    report.doubts.push_back(fmt::format("its outside was dropped: {}", error.what()));
  }
}

/// Samples that lie on the profile's own angles are used bit for bit.
void EndCleaner::fill(const Trace& trace, const std::optional<Bead>& bead, std::span<float> profile) {
  if (!trace.evenly_spaced || trace.samples.size() != profile.size())
    return sample(trace.samples, bead, profile);
  std::ranges::transform(trace.samples, profile.begin(),
                         [](Sample s) { return static_cast<float>(s.radius); });
  smooth(bead, profile);
}

std::optional<Bead> EndCleaner::bead_of(End end, double radius) const {
  if (options_.ignore_bead.value == 0) return std::nullopt;
  const double seam = survey_.pipes[end.pipe()].seam_deg.value_or(0);
  if (std::isnan(seam))
    throw InputError("its seam in the tally is not an angle, so --ignore-bead cannot find the bead");
  const double width = options_.ignore_bead.degrees(2 * radius);
  if (width > Bead::widest_deg)
    throw InputError(fmt::format("--ignore-bead may be at most {}°, not {:.4g}°", Bead::widest_deg, width));
  return Bead{seam_seen_from(end, seam), width / 2};
}

void EndCleaner::smooth(const std::optional<Bead>& bead, std::span<float> profile) {
  if (bead) bridge(*bead, profile);
  if (options_.filter_upr) filter_for(static_cast<std::uint32_t>(profile.size())).apply(profile);
}

const RoundnessFilter& EndCleaner::filter_for(std::uint32_t points) {
  const std::scoped_lock lock(filters_mutex_);
  return filters_.try_emplace(points, *options_.filter_upr, points).first->second;
}

/// A scan that is finer than its profile is filtered first, or its ripple would alias into lobes.
void EndCleaner::sample(const std::vector<Sample>& samples, const std::optional<Bead>& bead,
                        std::span<float> profile) {
  constexpr std::size_t finest_filter = 16'384;
  const std::size_t factor = options_.filter_upr ? std::min((samples.size() - 1) / profile.size() + 1,
                                                            finest_filter / profile.size())
                                                 : 1;
  std::vector<float> fine(factor * profile.size());
  resample(samples, fine);
  smooth(bead, fine);
  for (std::size_t k = 0; k < profile.size(); ++k) profile[k] = fine[factor * k];
}

EndReport EndCleaner::make_profile(End end, std::span<float> profile) {
  Trace trace = checked_trace(survey_.scan(end), options_);
  const bool on_grid = trace.evenly_spaced && trace.positions == profile.size();
  EndReport report{.samples = trace.positions,
                   .resampled = !on_grid,
                   .repairs = std::move(trace.repairs),
                   .doubts = std::move(trace.warnings)};
  if (trace.has_dropouts()) report.repairs.push_back("bridged " + trace.describe_dropouts());
  if (trace.disagreement_mm > turn_tolerance_mm && !options_.as_measured)
    doubt(end, fmt::format("its turns contradict each other by {:.2f} mm", trace.disagreement_mm),
          "scan it again", report);
  const std::vector<Sample> steel =
      options_.as_measured ? std::vector<Sample>() : remove_reflections(end, trace, report);

  std::vector<Sample> centred = trace.samples;
  auto fitted = centre_on_circle(centred);
  const std::optional<Bead> bead = bead_of(end, fitted ? fitted->radius : trace.samples.front().radius);
  check_seam(end, trace, bead, report);
  if (bead && fitted) fitted = centre_without(*bead, *fitted, centred);
  constexpr std::string_view no_circle = "the samples form no circle around the scanner";
  if (!fitted && !options_.as_measured) throw InputError(fmt::format("{}: check the columns", no_circle));
  if (!fitted) report.doubts.emplace_back(no_circle);
  const Point centre = fitted ? fitted->centre : Point{};

  if (const auto bumps = options_.as_measured ? std::vector<Spike>() : find_bumps(centred); !bumps.empty())
    report.doubts.push_back(fmt::format("it has {}, kept as steel: is it water, dirt or spatter?",
                                        describe_spikes(bumps, "narrow bump")));

  sample(centred, {}, profile);
  // Between the profile's angles, a bead of one sample would lose up to half of its height.
  for (const Sample& narrow : options_.filter_upr ? std::vector<Sample>() : steel)
    if (const auto [angle, radius] = seen_from(centre, narrow); !bead || !bead->covers(angle))
      profile[static_cast<std::size_t>(
                  std::lround(wrapped(angle) / 360 * static_cast<double>(profile.size()))) %
              profile.size()] = static_cast<float>(radius);
  check_detail(end, centred, profile, report);
  report.diameter_mm = 2 * (fitted ? fitted->radius : mean_radius(profile));
  report.centre_x_mm = trace.pole.x + centre.x;
  report.centre_y_mm = trace.pole.y + centre.y;

  report.out_of_roundness_mm = out_of_roundness(profile);
  if (options_.as_measured) fill(trace, bead, profile);
  if (!(std::ranges::min(profile) > 0)) throw InputError(fmt::format("{}: a radius comes to 0", no_circle));
  return report;
}

}  // namespace pipefit
