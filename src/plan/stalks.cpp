#include "plan/stalks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/errors.hpp"

namespace pipefit {
namespace {

/// Whole micrometres, held in a double. They add exactly, so three 12.2 m pipes fit a 36.6 m stalk.
double micrometres(double metres) {
  return std::round(metres * 1e6);
}

void check_stalk_values(const PlanOptions& options, std::size_t pipes) {
  if (options.stalks && (*options.stalks < 1 || *options.stalks > pipes))
    throw InputError(
        fmt::format("--stalks must be from 1 to the string's {} pipes, not {}", pipes, *options.stalks));
  if (options.stalk_length_m && !(std::isfinite(*options.stalk_length_m) && *options.stalk_length_m > 0))
    throw InputError(
        fmt::format("--stalk-length must be a length in metres, not {}", *options.stalk_length_m));
}

void check_pipe_fits(const PlanOptions& options, const Lot& lot, Pipe pipe) {
  if (options.stalk_length_m && micrometres(lot.lengths_m[pipe]) > micrometres(*options.stalk_length_m))
    throw InputError(fmt::format("--stalk-length {} is shorter than pipe {}, which is {} m long",
                                 *options.stalk_length_m, lot.names[pipe], lot.lengths_m[pipe]));
}

/// For each place on the string, given by its distance from the start, the fewest stalks of at most
/// `longest` that reach from there to the end. Needs every pipe to fit.
std::vector<std::uint32_t> stalks_to_end(const std::vector<double>& places, double longest) {
  std::vector<std::uint32_t> stalks(places.size());
  std::size_t cut = places.size() - 1;
  for (std::size_t place = cut; place-- > 0;) {
    while (places[cut] - places[place] > longest) --cut;
    stalks[place] = 1 + stalks[cut];
  }
  return stalks;
}

/// The painter's partition, by bisection on the answer.
double least_longest(const std::vector<double>& places, std::uint32_t count) {
  double low = 0;
  for (std::size_t place = 1; place < places.size(); ++place)
    low = std::max(low, places[place] - places[place - 1]);
  for (double high = places.back(); low < high;) {
    const double middle = std::floor(std::midpoint(low, high));
    if (middle >= high || middle + 1 == middle) return high;  // Too long to count in micrometres.
    if (stalks_to_end(places, middle).front() <= count) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// Of the ways to cut `count` stalks of at most `longest`, one that keeps them even.
std::vector<Stalk> cut_evenly(const std::vector<double>& places, std::uint32_t count, double longest) {
  const auto needed = stalks_to_end(places, longest);
  const auto pipes = static_cast<std::uint32_t>(places.size() - 1);
  std::vector<Stalk> stalks;
  for (std::uint32_t first = 0, left = count; left > 0; --left) {
    const double even = places[first] + (places.back() - places[first]) / left;
    std::uint32_t cut = first + 1;
    while (needed[cut] >= left) ++cut;
    while (cut + left <= pipes && places[cut + 1] - places[first] <= longest &&
           places[cut + 1] - even <= even - places[cut])
      ++cut;
    stalks.push_back({first, cut - first, (places[cut] - places[first]) / 1e6});
    first = cut;
  }
  return stalks;
}

}  // namespace

void check_stalk_options(const PlanOptions& options, const Lot& lot, std::span<const Pipe> rejected) {
  check_stalk_values(options, options.keep.value_or(lot.pipes() - rejected.size()));
  std::vector<Pipe> pipes;
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe)
    if (std::ranges::find(rejected, pipe) == rejected.end()) pipes.push_back(pipe);
  // Where pipes may be left out, the longest need not be on the string.
  const auto [shortest, longest] = std::ranges::minmax(pipes, {}, [&](Pipe p) { return lot.lengths_m[p]; });
  check_pipe_fits(options, lot, options.keep || options.only_passing ? shortest : longest);
}

void cut_stalks(Plan& plan, const Lot& lot) {
  const PlanOptions& options = plan.options;
  const std::vector<Pipe> pipes = plan.string();
  if (pipes.empty()) return plan.stalks.clear();
  check_stalk_values(options, pipes.size());
  std::vector<double> places{0};
  for (const Pipe pipe : pipes) {
    check_pipe_fits(options, lot, pipe);
    places.push_back(places.back() + micrometres(lot.lengths_m[pipe]));
  }
  const std::uint32_t fewest =
      options.stalk_length_m ? stalks_to_end(places, micrometres(*options.stalk_length_m)).front() : 1;
  const std::uint32_t count = options.stalks.value_or(fewest);
  if (count < fewest)
    throw InputError(fmt::format("--stalks {} is too few for --stalk-length {}: the string needs {} stalks",
                                 count, *options.stalk_length_m, fewest));
  plan.stalks = cut_evenly(places, count, least_longest(places, count));
}

}  // namespace pipefit
