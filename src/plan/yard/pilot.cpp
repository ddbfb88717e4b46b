#include "plan/yard/pilot.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "plan/yard/rolls.hpp"

namespace pipefit::planning {
namespace {

/// Of an end that fits none of its samples, with a reach and without. There nothing else keeps hard ends from
/// being left to the last.
constexpr float hardest_price_in_reach = 0.15F;
constexpr float hardest_price_anywhere = 0.35F;
constexpr float surcharge_rise = 0.05F;
constexpr float surcharge_decay = 0.98F;
constexpr float trouble_decay = 0.5F;
constexpr double even_share = 0.2;  ///< Of a pass's states, spread without regard to trouble.
constexpr double most_above_mean = 8;

}  // namespace

/// An end is sampled against pipes that will lie within reach along with its own, under the limit there.
Pilot::Pilot(const Problem& problem, BeamCrew& crew)
    : problem_(problem),
      shares_(problem.stock().nodes()),
      surcharges_(shares_.size()),
      trouble_(problem.count()) {
  const std::span<const std::uint32_t> rack = problem.rack();
  const std::vector<float> limits = problem.limits(problem.conformed({}));
  const auto pipes = static_cast<std::uint32_t>(rack.size());
  const std::uint32_t span = std::min(pipes, std::max(3 * problem.reach(), samples / 2) + 1);
  crew.run(pipes > 1 ? pipes : 0, Work{pipes} * samples * problem.points(),
           [&](std::size_t number, unsigned /*member*/, Gauge& gauge) {
             const auto depth = static_cast<std::uint32_t>(number);
             const std::uint32_t first = std::min(depth - std::min(depth, span / 2), pipes - span);
             const float limit = problem.limits_reach()
                                     ? limits[std::min<std::size_t>(
                                           depth - std::min(depth, problem.reach() / 2), limits.size() - 1)]
                                     : problem.greatest_limit();
             for (const Node node : {2 * rack[depth], 2 * rack[depth] + 1})
               for (std::uint32_t nth = 0; nth < samples; ++nth) {
                 const std::uint32_t other = first + nth / 2 * (span - 1) / (samples / 2);
                 shares_[node].at(nth) =
                     gauge.hilo(2 * rack[other < depth ? other : other + 1] + nth % 2, node) / limit;
               }
           });
}

Course Pilot::course(const Pricing& pricing, double width) const {
  Course course{surcharges_};
  const double easy = pricing.easy_share();
  const float hardest_price = problem_.limits_reach() ? hardest_price_in_reach : hardest_price_anywhere;
  for (Node node = 0; node < problem_.stock().tail(); ++node) {
    const auto fitting =
        static_cast<float>(std::ranges::count_if(shares_[node], [&](float share) { return share <= easy; }));
    constexpr float doubt = 0.4F;
    course.prices[node] +=
        hardest_price * std::log((samples + doubt) / (fitting + doubt)) / std::log(samples / doubt + 1);
    // Where only the worst weld counts, the small costs of good welds are the better guide.
    if (!problem_.counts_failing()) course.prices[node] /= 3;
  }
  const double mean =
      std::accumulate(trouble_.begin(), trouble_.end(), 0.0) / static_cast<double>(trouble_.size());
  for (const float trouble : trouble_) {
    const double factor =
        mean > 0 ? even_share + (1 - even_share) * std::min<double>(trouble / mean, most_above_mean) : 1;
    course.widths.push_back(static_cast<std::uint32_t>(std::clamp(width * factor, 4.0, 60'000.0)));
  }
  return course;
}

void Pilot::learn(const Candidate& found, const Pricing& pricing) {
  for (float& surcharge : surcharges_) surcharge *= surcharge_decay;
  for (float& trouble : trouble_) trouble *= trouble_decay;
  const std::vector<Joint> joints = joints_of(problem_, found);
  const std::vector<float> limits = problem_.limits(found.order);
  const std::uint32_t lead_in = 6 * std::min(problem_.reach(), 100U) + 10;
  for (std::uint32_t at = 1; at < joints.size(); ++at) {
    if (!pricing.is_in_the_way(joints[at], limits[at])) continue;
    for (const Node node : {far_end(found.order[at - 1]), found.order[at]})
      surcharges_[node] += surcharge_rise;
    for (std::uint32_t near = at - std::min(at, lead_in); near < std::min(at + lead_in, problem_.count());
         ++near)
      ++trouble_[near];
  }
}

}  // namespace pipefit::planning
