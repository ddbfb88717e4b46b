#include "plan/stalks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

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

/// The fewest stalks of at most `longest`, where `places` are the joints' distances from the string's start.
/// Needs every pipe to fit.
std::uint32_t fewest_stalks(const std::vector<double>& places, double longest) {
  std::uint32_t count = 1;
  for (std::size_t first = 0, place = 1; place < places.size(); ++place) {
    if (places[place] - places[first] <= longest) continue;
    first = place - 1;
    ++count;
  }
  return count;
}

}  // namespace

void check_stalk_options(const Rules& rules) {
  const PlanOptions& options = rules.options();
  const Lot& lot = rules.lot();
  check_stalk_values(options, options.keep.value_or(rules.usable_pipes() - rules.items()));
  std::vector<Pipe> pipes;
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe)
    if (rules.is_usable(pipe) && !lot.is_item(pipe)) pipes.push_back(pipe);
  // Where pipes may be left out, the longest need not be on the string.
  const auto [shortest, longest] = std::ranges::minmax(pipes, {}, [&](Pipe p) { return lot.lengths_m[p]; });
  check_pipe_fits(options, lot, options.chooses_pipes() ? shortest : longest);
}

std::vector<std::uint32_t> overlong_stalks(const String& string, const Lot& lot, const PlanOptions& options) {
  std::vector<std::uint32_t> stalks;
  for (std::uint32_t at = 0; options.stalk_length_m && at < string.stalks.size(); ++at)
    if (micrometres(string.length_m(lot, string.stalks[at])) > micrometres(*options.stalk_length_m))
      stalks.push_back(at);
  return stalks;
}

/// The cuts of one string into `count` stalks. Made welds confine each stalk's first place to an interval.
class StalkCutter::Bounded {
 public:
  Bounded(const StalkCutter& cutter, std::span<const Pipe> pipes, const std::vector<double>& places,
          std::uint32_t count)
      : cutter_(cutter), pipes_(pipes), places_(places), firsts_(count + 1, {0, size()}), built_(count) {
    firsts_.front() = {0, 0};
    firsts_.back() = {size(), size()};
    std::vector<double> starts(count, INFINITY);
    for (std::uint32_t place = 0; place < size(); ++place) {
      if (!cutter.rules_.is_built(pipes[place])) continue;
      const std::uint32_t stalk = *cutter.stalk_of_[pipes[place]];
      firsts_[stalk].high = std::min(firsts_[stalk].high, place);
      firsts_[stalk + 1].low = std::max(firsts_[stalk + 1].low, place + 1);
      starts[stalk] = std::min(starts[stalk], places[place]);
      built_[stalk] = places[place + 1] - starts[stalk];
    }
  }

  bool fits(double longest) const { return !reachable(longest).empty(); }

  /// The painter's partition, by bisection on the answer. Needs some length to fit.
  double least_longest() const {
    double low = 0;
    for (double high = places_.back(); low < high;) {
      const double middle = std::floor(std::midpoint(low, high));
      if (middle >= high || middle + 1 == middle) return high;  // Too long to count in micrometres.
      if (fits(middle))
        high = middle;
      else
        low = middle + 1;
    }
    return low;
  }

  std::vector<Stalk> cut(double longest, Aim aim) const {
    const std::vector<Interval> firsts = reachable(longest);
    std::vector<Stalk> stalks;
    for (std::uint32_t first = 0, next = 1; next < firsts.size(); ++next) {
      const double even =
          places_[first] + (places_.back() - places_[first]) / static_cast<double>(firsts.size() - next);
      std::uint32_t best = std::max(firsts[next].low, first + 1);
      int gain = 0, best_gain = 0;  // In pipes that stay in their stalks.
      for (std::uint32_t cut = best + 1;
           cut <= firsts[next].high && places_[cut] - places_[first] <= std::max(longest, built_[next - 1]);
           ++cut) {
        if (const auto& was = cutter_.stalk_of_[pipes_[cut - 1]]; was && aim == Aim::as_before)
          gain += *was < next ? 1 : -1;
        if (gain < best_gain || (gain == best_gain && places_[cut] - even > std::abs(even - places_[best])))
          continue;
        std::tie(best, best_gain) = std::pair(cut, gain);
      }
      stalks.push_back({first, best - first});
      first = best;
    }
    return stalks;
  }

 private:
  struct Interval {
    std::uint32_t low;
    std::uint32_t high;
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(pipes_.size()); }

  /// For each stalk, the first places from which the string's end can be reached; empty if it cannot. What is
  /// built of a stalk may be of any length.
  std::vector<Interval> reachable(double longest) const {
    std::vector<Interval> firsts = firsts_;
    for (std::size_t stalk = built_.size(); stalk-- > 0;) {
      const Interval next = firsts[stalk + 1];
      if (next.high == 0) return {};
      const auto earliest =
          std::ranges::lower_bound(places_, places_[next.low] - std::max(longest, built_[stalk]));
      firsts[stalk] = {std::max(firsts[stalk].low, static_cast<std::uint32_t>(earliest - places_.begin())),
                       std::min(firsts[stalk].high, next.high - 1)};
      if (firsts[stalk].low > firsts[stalk].high) return {};
    }
    // Any pipe that is still to be laid must fit by itself.
    for (std::uint32_t place = 0; place < size(); ++place)
      if (!cutter_.rules_.is_built(pipes_[place]) && places_[place + 1] - places_[place] > longest) return {};
    return firsts;
  }

  const StalkCutter& cutter_;
  std::span<const Pipe> pipes_;
  const std::vector<double>& places_;
  std::vector<Interval> firsts_;
  std::vector<double> built_;  ///< Each stalk's length from its first built pipe to its last.
};

StalkCutter::StalkCutter(const Rules& rules, const String& before)
    : rules_(rules),
      stalk_of_(rules.lot().pipes()),
      count_(static_cast<std::uint32_t>(before.stalks.size())) {
  for (std::uint32_t place = 0; place < before.size(); ++place)
    stalk_of_[before.entry_at(place).pipe()] = before.stalk_at(place);
  for (const Stalk& stalk : before.stalks)
    longest_ = std::max(longest_, micrometres(before.length_m(rules.lot(), stalk)));
}

/// An end item belongs to the stalk of the pipe that it is welded to.
void StalkCutter::cut(String& string, Aim aim) const {
  if (string.welds.empty()) return string.stalks.clear();
  const std::vector<Pipe> all = string.pipes();
  const Stalk own = string.without_items(rules_.lot());
  string.stalks = stalks_of(std::span(all).subspan(own.first, own.count), aim);
  for (Stalk& stalk : string.stalks) stalk.first += own.first;
  string.stalks.front() = {0, string.stalks.front().count + own.first};
  string.stalks.back().count = string.size() - string.stalks.back().first;
}

std::vector<Stalk> StalkCutter::stalks_of(std::span<const Pipe> pipes, Aim aim) const {
  const PlanOptions& options = rules_.options();
  check_stalk_values(options, pipes.size());
  std::vector<double> places{0};
  std::uint32_t begun = 0;
  for (const Pipe pipe : pipes) {
    check_pipe_fits(options, rules_.lot(), pipe);
    places.push_back(places.back() + micrometres(rules_.lot().lengths_m[pipe]));
    if (rules_.is_built(pipe)) begun = std::max(begun, stalk_of_[pipe].value_or(0) + 1);
  }
  const double most = options.stalk_length_m ? micrometres(*options.stalk_length_m) : places.back();
  if (begun == 0) {
    const std::uint32_t fewest = fewest_stalks(places, most);
    if (options.stalks.value_or(fewest) < fewest)
      throw InputError(fmt::format("--stalks {} is too few for --stalk-length {}: the string needs {} stalks",
                                   *options.stalks, *options.stalk_length_m, fewest));
    const std::uint32_t count = options.stalks.value_or(fewest);
    if (aim == Aim::even || count != count_) {
      const Bounded cuts(*this, pipes, places, count);
      return cuts.cut(cuts.least_longest(), Aim::even);
    }
  }
  // Only the pipes beyond the last that is built can go into further stalks.
  const auto last_built =
      std::find_if(pipes.rbegin(), pipes.rend(), [&](Pipe pipe) { return rules_.is_built(pipe); });
  const std::uint32_t most_stalks = begun + static_cast<std::uint32_t>(last_built - pipes.rbegin());
  if (options.stalks && (*options.stalks < begun || *options.stalks > most_stalks))
    throw InputError(
        fmt::format("--stalks {} cannot hold, as made welds stay in their stalks: give from {} to {}",
                    *options.stalks, begun, most_stalks),
        "stalks");
  const Bounded finest(*this, pipes, places, options.stalks.value_or(most_stalks));
  if (!finest.fits(places.back()))
    throw InputError("the string cannot be cut so that made welds stay in their stalks", "stalks");
  const double allowed = std::max(most, finest.least_longest());
  const auto counts = std::views::iota(std::max(begun, 1U), most_stalks);
  const std::uint32_t count =
      options.stalks ? *options.stalks : *std::ranges::partition_point(counts, [&](std::uint32_t few) {
        return !Bounded(*this, pipes, places, few).fits(allowed);
      });
  const Bounded cuts(*this, pipes, places, count);
  return cuts.cut(std::max(cuts.least_longest(), aim == Aim::even ? 0 : std::min(longest_, most)), aim);
}

}  // namespace pipefit
