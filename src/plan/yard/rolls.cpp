#include "plan/yard/rolls.hpp"

#include <cmath>
#include <numeric>
#include <ranges>

namespace pipefit::planning {
namespace {

constexpr std::uint32_t best_marks = 40;
constexpr std::uint32_t spread_marks = 24;
// Each outweighs any number of the next, and a change counts 1.
constexpr std::uint64_t failure = std::uint64_t{1} << 34;
constexpr std::uint64_t cut_end_count = 1 << 16;
/// In a longer string, a pair that can pass uncut is not asked what its other marks need.
constexpr std::uint32_t most_priced_at_every_mark = 40;

/// Of the welds so far.
struct PathCost {
  std::uint64_t count = 0;
  double value = 0;  ///< The worst share, or the sum.

  friend auto operator<=>(const PathCost&, const PathCost&) = default;
};

constexpr PathCost impossible{std::uint64_t{1} << 62};

class RollSearch {
 public:
  RollSearch(const Problem& problem, const Order& order, std::span<const std::uint32_t> known)
      : problem_(problem),
        order_(order),
        known_(known),
        points_(problem.points()),
        limits_(problem.limits(order)),
        first_weld_(problem.anchor() == no_node ? 1 : 0) {}

  /// Without `cap`, the rolls with the least worst share; with it, those with the least sum and no share
  /// above it. With `every_mark`, it takes longer and misses nothing.
  std::vector<std::uint32_t> run(std::optional<double> cap, bool every_mark) {
    std::vector<PathCost> costs(points_, impossible);
    for (const std::uint32_t roll : problem_.anchor_rolls()) costs[roll] = {};
    for (std::uint32_t roll = 0; first_weld_ == 1 && roll < points_; ++roll)
      if (problem_.rolls(order_[0]).holds(roll, points_)) costs[roll] = {};
    std::vector<std::vector<Step>> marks;  // For each weld, the best into each roll.
    for (std::uint32_t at = first_weld_; at < order_.size(); ++at)
      costs = advance(costs, at, cap, every_mark, marks.emplace_back(points_));

    const auto least = std::ranges::min_element(costs);
    if (*least == impossible) return {};
    std::vector<std::uint32_t> rolls{static_cast<std::uint32_t>(least - costs.begin())};
    for (const auto& weld : std::views::reverse(marks))
      rolls.push_back((rolls.back() + points_ - weld[rolls.back()]) % points_);
    std::ranges::reverse(rolls);
    return rolls;
  }

  void take_as_known(std::span<const std::uint32_t> rolls) { known_ = rolls; }

 private:
  std::vector<std::uint32_t> marks_to_try(std::span<const float> hilos, std::uint32_t at,
                                          bool every_mark) const {
    std::vector<std::uint32_t> marks(points_);
    std::iota(marks.begin(), marks.end(), 0);
    if (every_mark || points_ <= best_marks + spread_marks) return marks;
    std::ranges::nth_element(marks, marks.begin() + best_marks, {},
                             [&](std::uint32_t mark) { return std::pair(hilos[mark], mark); });
    marks.resize(best_marks);
    for (std::uint32_t part = 0; part < spread_marks; ++part) marks.push_back(part * points_ / spread_marks);
    if (!known_.empty())
      marks.push_back((known_[at + 1 - first_weld_] + points_ - known_[at - first_weld_]) % points_);
    if (const Node fixed = problem_.stock().node_before(order_, at);
        problem_.is_mend() && !problem_.is_new(fixed, order_[at]))
      marks.push_back(problem_.painted_mark(fixed));
    std::ranges::sort(marks);
    return marks;
  }

  std::vector<PathCost> advance(const std::vector<PathCost>& costs, std::uint32_t at,
                                std::optional<double> cap, bool every_mark, std::vector<Step>& taken) const {
    const Node fixed = problem_.stock().node_before(order_, at);
    const std::span<const float> hilos = problem_.by_mark(fixed, order_[at]);
    const StepRun allowed = problem_.rolls(order_[at]);
    const float limit = limits_[at];
    const bool guesses = problem_.cuts() && order_.size() > most_priced_at_every_mark &&
                         passes(std::ranges::min(hilos), limit);
    std::vector<PathCost> next(points_, impossible);
    for (const std::uint32_t mark : marks_to_try(hilos, at, every_mark)) {
      const Joint joint =
          guesses ? Joint{hilos[mark]} : problem_.joint_at(fixed, order_[at], mark, hilos[mark], limit);
      const double share = double{joint.hilo} / limit;
      if (std::isinf(share) || share > cap.value_or(share)) continue;
      const bool changed =
          problem_.is_mend() && (problem_.is_new(fixed, order_[at]) || mark != problem_.painted_mark(fixed));
      const std::uint64_t count =
          ((problem_.counts_failing() || cap) && !passes(joint.hilo, limit) ? failure : 0) +
          joint.cuts * cut_end_count + (changed ? 1 : 0);
      std::uint32_t from = (allowed.first + points_ - mark) % points_;
      for (std::uint32_t left = allowed.count, roll = allowed.first; left > 0; --left) {
        const PathCost cost{costs[from].count + count,
                            cap ? costs[from].value + joint.hilo : std::max(costs[from].value, share)};
        if (cost < next[roll]) std::tie(next[roll], taken[roll]) = std::pair(cost, static_cast<Step>(mark));
        roll = roll + 1 == points_ ? 0 : roll + 1;
        from = from + 1 == points_ ? 0 : from + 1;
      }
      problem_.stock().effort().spend(allowed.count);
    }
    return next;
  }

  const Problem& problem_;
  const Order& order_;
  std::span<const std::uint32_t> known_;
  std::uint32_t points_;
  std::vector<float> limits_;
  std::uint32_t first_weld_;
};

}  // namespace

std::vector<Joint> joints_of(const Problem& problem, const Candidate& candidate) {
  const std::vector<float> limits = problem.limits(candidate.order);
  std::vector<Joint> joints(candidate.order.size());
  for (std::uint32_t at = problem.anchor() == no_node ? 1 : 0; at < joints.size(); ++at) {
    const Node fixed = problem.stock().node_before(candidate.order, at), loose = candidate.order[at];
    if (problem.has_sector()) {
      const std::uint32_t mark = problem.mark_of(candidate, at);
      joints[at] = problem.joint_at(fixed, loose, mark, problem.by_mark(fixed, loose)[mark], limits[at]);
    } else {
      joints[at] = problem.joint(fixed, loose, problem.cache().hilo(fixed, loose), limits[at]);
    }
  }
  return joints;
}

Candidate scored(const Problem& problem, Candidate candidate) {
  const std::vector<float> limits = problem.limits(candidate.order);
  const std::vector<Joint> joints = joints_of(problem, candidate);
  for (std::uint32_t at = problem.anchor() == no_node ? 1 : 0; at < joints.size(); ++at) {
    const Node fixed = problem.stock().node_before(candidate.order, at);
    const bool moved = problem.is_mend() && problem.has_sector() &&
                       problem.mark_of(candidate, at) != problem.painted_mark(fixed);
    problem.add(candidate.score, joints[at], limits[at], problem.is_new(fixed, candidate.order[at]) || moved);
  }
  return candidate;
}

std::optional<Candidate> lay(const Problem& problem, const Order& order,
                             std::span<const std::uint32_t> known) {
  if (!problem.keeps_order_rules(order)) return std::nullopt;
  if (!problem.has_sector()) return scored(problem, {order});
  RollSearch search(problem, order, known);
  std::vector<std::uint32_t> rolls = search.run(std::nullopt, false);
  if (rolls.empty()) rolls = search.run(std::nullopt, true);
  if (rolls.empty()) return std::nullopt;
  search.take_as_known(rolls);
  const Candidate first = scored(problem, {order, rolls});
  // A guess at a mark's cuts may have been wrong.
  const std::vector<std::uint32_t> better = search.run(first.score.worst_share, false);
  return better.empty() ? first
                        : std::ranges::min({scored(problem, {order, better}), first}, {}, &Candidate::score);
}

}  // namespace pipefit::planning
