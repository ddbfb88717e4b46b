#include "clean/review.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>

#include "clean/lot_checks.hpp"
#include "clean/trace.hpp"
#include "text/natural_order.hpp"
#include "text/phrases.hpp"
#include "text/short_names.hpp"

namespace pipefit {
namespace {

constexpr double odd_size_share = 0.05;
constexpr double odd_shape_share = 0.05;
/// A step of 5° costs about 0.1 mm of hi-lo.
constexpr std::uint32_t fewest_trusted_points = 72;
constexpr double smallest_likely_bore_mm = 50;
constexpr double largest_likely_bore_mm = 5000;
/// Even if the unit was stated.
constexpr double smallest_bore_mm = 5;
/// No pipe is rounder, and no scanner quieter.
constexpr double least_out_of_roundness_mm = 0.02;

void warn(PreparedLot& prepared, const std::string& warning) {
  prepared.warnings.push_back(warning);
  prepared.notes.push_back(warning);
}

double median_of(const std::vector<EndReport>& ends, double EndReport::* figure) {
  std::vector<double> values;
  values.reserve(ends.size());
  for (const EndReport& end : ends) values.push_back(end.*figure);
  return quantile(values, 0.5);
}

std::string_view likely_cause(double ratio) {
  const auto near = [&](double factor) { return std::abs(ratio / factor - 1) < odd_size_share; };
  if (near(1 / 25.4)) return "is it in inches?";
  if (near(2)) return "are its values diameters?";
  if (near(25.4) || near(0.5)) return "is it, or are the rest, in the wrong unit or given as diameters?";
  if (near(1000) || near(0.001)) return "is it in another unit?";
  return "is it from another lot?";
}

void warn_of_sizes(PreparedLot& prepared, const ScanOptions& options) {
  const double usual = median_of(prepared.ends, &EndReport::diameter_mm);
  const double usual_shape = median_of(prepared.ends, &EndReport::out_of_roundness_mm);
  for (EndReport& end : prepared.ends) {
    if (std::abs(end.diameter_mm / usual - 1) > odd_size_share)
      end.oddities.push_back(fmt::format("its diameter of {:.2f} mm is far from the lot's {:.2f} mm: {}",
                                         end.diameter_mm, usual, likely_cause(end.diameter_mm / usual)));
    else if (end.out_of_roundness_mm > std::max(odd_shape_share * usual, 5 * usual_shape))
      end.oddities.push_back(
          fmt::format("it is {:.2f} mm out of round, far more than the rest: look for false readings",
                      end.out_of_roundness_mm));
  }
  const bool is_stated = options.units || options.as_measured;
  if (usual < (is_stated ? smallest_bore_mm : smallest_likely_bore_mm) || usual > largest_likely_bore_mm)
    warn(prepared, fmt::format("the bores measure {:.4g} mm; if the scans are not in mm, give --units, and "
                               "if they are deviations, --nominal-diameter",
                               usual));
  else if (usual_shape > odd_shape_share * usual && usual >= smallest_likely_bore_mm)
    warn(prepared, fmt::format("the ends are usually {:.3g} mm out of round in a bore of {:.4g} mm, as no "
                               "pipe is: check the columns",
                               usual_shape, usual));
  else if (std::ranges::max(prepared.ends, {}, &EndReport::out_of_roundness_mm).out_of_roundness_mm <
               least_out_of_roundness_mm &&
           !options.as_measured)
    warn(prepared,
         fmt::format(
             "every end is round to {} mm, as no pipe is: check that the radii are measured, and not nominal",
             least_out_of_roundness_mm));
}

/// A few odd ends are likelier to be mistakes; many alike are another size of pipe.
void note_sizes(PreparedLot& prepared) {
  std::vector<double> diameters;
  diameters.reserve(prepared.ends.size());
  for (const EndReport& end : prepared.ends) diameters.push_back(end.diameter_mm);
  std::ranges::sort(diameters);
  std::vector<std::string> sizes;
  for (std::size_t first = 0, last = 1; last <= diameters.size(); ++last) {
    if (last < diameters.size() && diameters[last] / diameters[last - 1] - 1 <= odd_size_share) continue;
    if (last - first >= 4)
      sizes.push_back(fmt::format("{} ends of {:.1f} mm", last - first, diameters[(first + last) / 2]));
    first = last;
  }
  if (sizes.size() > 1)
    warn(prepared,
         fmt::format(
             "the lot mixes {} sizes of bore ({}), which cannot be welded to each other: plan each by itself",
             sizes.size(), listed(sizes, 4)));
}

void warn_of_coarseness(PreparedLot& prepared) {
  for (EndReport& end : prepared.ends)
    if (end.is_scanned() && end.samples < fewest_trusted_points)
      end.oddities.push_back(fmt::format("{} points are too few to trust a rotation: scan at least {}",
                                         end.samples, fewest_trusted_points));
  if (prepared.lot.points < fewest_trusted_points)
    prepared.notes.push_back(
        fmt::format("with {} points a mark moves in steps of {:.1f}°, too coarse to trust",
                    prepared.lot.points, 360.0 / prepared.lot.points));
}

void warn_of_walls(PreparedLot& prepared, const Survey& survey) {
  const Lot& lot = prepared.lot;
  for (End end; !lot.outside.empty() && end.index < lot.ends(); ++end.index) {
    std::vector<std::string>& oddities = prepared.ends[end.index].oddities;
    if (!lot.has_outside(end)) {
      if (prepared.ends[end.index].is_scanned() && survey.scan(prepared.in_survey(end)).outside.empty())
        oddities.emplace_back("its outside is missing, so its weld has no figures for the wall");
      continue;
    }
    const Wall wall = wall_of(lot, end);
    if (wall.is_constant())
      oddities.push_back(
          fmt::format("its wall is a constant {:.4g} mm, which is probably the nominal one", wall.mean_mm));
    else if (wall.mean_mm > prepared.ends[end.index].diameter_mm / 2)
      oddities.push_back(
          fmt::format("its wall is {:.4g} mm: is its outside given as a diameter?", wall.mean_mm));
  }
}

void warn_of_copies(PreparedLot& prepared, const Survey& survey) {
  for (const auto& [end, other] :
       find_copies(prepared.lot, survey, [&](End own) { return prepared.in_survey(own); }))
    prepared.ends[end.index].oddities.push_back(
        fmt::format("its scan is a duplicate of {}: was one saved twice?", prepared.lot.label(other)));
}

/// Racks and slots go in their natural order, 9 before 10. Pipes with neither come last.
void take_seams_and_racks(PreparedLot& prepared, const Survey& survey) {
  Lot& lot = prepared.lot;
  const auto surveyed = [&](Pipe pipe) -> const SurveyedPipe& {
    return survey.pipes[prepared.surveyed[pipe]];
  };
  lot.seams_deg.clear();
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe)
    lot.seams_deg.push_back(surveyed(pipe).seam_deg.value_or(0));
  if (std::ranges::count(lot.seams_deg, 0) == lot.pipes()) lot.seams_deg.clear();
  lot.racked.clear();
  lot.racked = lot.rack();
  const auto compare = [](const std::string& a, const std::string& b) {
    const auto unpadded = [](const std::string& text) {
      return text.c_str() + std::min(text.find_first_not_of('0'), text.size());
    };
    return a.empty() != b.empty() ? (a.empty() ? 1 : -1) : compare_naturally(unpadded(a), unpadded(b));
  };
  std::ranges::stable_sort(lot.racked, [&](Pipe a, Pipe b) {
    const int racks = compare(surveyed(a).rack, surveyed(b).rack);
    return (racks != 0 ? racks : compare(surveyed(a).slot, surveyed(b).slot)) < 0;
  });
}

void note_cleaning(PreparedLot& prepared, const Survey& survey, const ScanOptions& options) {
  for (const auto& [end, why] : prepared.refusals)
    prepared.notes.push_back(fmt::format("skipped the pipe of {}: {}", survey.label(end), why));
  if (const auto resampled = std::ranges::count_if(prepared.ends, &EndReport::resampled); resampled > 0)
    prepared.notes.push_back(fmt::format("resampled {} of {} ends to {} evenly spaced points", resampled,
                                         prepared.lot.ends(), prepared.lot.points));
  if (options.filter_upr)
    prepared.notes.push_back(fmt::format(
        "smoothed at {:g} undulations per revolution, which hides narrow hi-lo", *options.filter_upr));
  if (const Angle bead = options.ignore_bead; bead.value > 0)
    prepared.notes.push_back(fmt::format("bridged {:.4g}{} about every seam, so the hi-lo there is not known",
                                         bead.value, bead.is_length ? " mm" : "°"));
}

template <typename List>
std::string sum_up(const PreparedLot& prepared, List list, std::string_view what) {
  std::vector<std::string> labels;
  for (End end; end.index < prepared.lot.ends(); ++end.index)
    if (!std::invoke(list, prepared.ends[end.index]).empty()) labels.push_back(prepared.lot.label(end));
  return labels.empty() ? ""
                        : fmt::format("{} with {} ({}); inspect lists them", counted(labels.size(), "end"),
                                      what, listed(labels, 4));
}

}  // namespace

void review_lot(PreparedLot& prepared, const Survey& survey, const ScanOptions& options) {
  prepared.lot.names.clear();
  prepared.lot.lengths_m.clear();
  prepared.lot.is_lettered.clear();
  prepared.lot.items.clear();
  prepared.lot.is_centred = !options.as_measured;
  for (const std::uint32_t place : prepared.surveyed) {
    const SurveyedPipe& pipe = survey.pipes[place];
    if (pipe.is_item) prepared.lot.items.push_back(prepared.lot.pipes());
    prepared.lot.names.push_back(pipe.name);
    prepared.lot.is_lettered.push_back(pipe.is_lettered);
    const double length_m = pipe.length_m.value_or(options.pipe_length_m.value_or(default_pipe_length_m));
    prepared.lot.lengths_m.push_back(
        pipe.is_item ? 0 : length_m - std::reduce(pipe.cuts_mm.begin(), pipe.cuts_mm.end()) / 1000);
  }
  prepared.lot.short_names = short_names(prepared.lot.names);
  take_seams_and_racks(prepared, survey);
  for (EndReport& end : prepared.ends) end.oddities.clear();
  prepared.notes = survey.notes;
  prepared.warnings.clear();
  for (const std::string& warning : survey.warnings) warn(prepared, warning);
  for (const auto& [topic, text] : survey.tally_notes) {
    if (topic == TallyNote::may_be_feet)
      warn(prepared, text);
    else
      prepared.notes.push_back(text);
  }
  note_cleaning(prepared, survey, options);
  warn_of_sizes(prepared, options);
  note_sizes(prepared);
  warn_of_coarseness(prepared);
  warn_of_walls(prepared, survey);
  warn_of_copies(prepared, survey);
  if (const std::string repairs = sum_up(prepared, &EndReport::repairs, "repairs"); !repairs.empty())
    prepared.notes.push_back(repairs);
  if (const std::string warnings = sum_up(prepared, &EndReport::warnings, "warnings"); !warnings.empty())
    warn(prepared, warnings);
}

}  // namespace pipefit
