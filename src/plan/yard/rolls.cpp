#include "plan/yard/rolls.hpp"

#include <cmath>
#include <numeric>
#include <ranges>

namespace pipefit::planning {
namespace {

constexpr std::uint32_t best_marks = 40;
constexpr std::uint32_t spread_marks = 24;
constexpr std::uint32_t failure = 1 << 16;  ///< It outweighs any number of changes, which count 1.

/// Of the welds so far.
struct Toll {
  std::uint32_t count = 0;
  double value = 0;  ///< The worst share, or the sum.

  friend auto operator<=>(const Toll&, const Toll&) = default;
};

constexpr Toll impossible{std::uint32_t{1} << 31};

Node fixed_before(const Course& course, const Order& order, std::uint32_t at) {
  return at == 0 ? course.anchor() : far_end(order[at - 1]);
}

class RollSearch {
 public:
  RollSearch(const Course& course, const Order& order, std::span<const std::uint32_t> known)
      : course_(course),
        order_(order),
        known_(known),
        points_(course.points()),
        limits_(course.limits(order)),
        first_weld_(course.anchor() == no_node ? 1 : 0) {}

  /// Without `cap`, the rolls with the least worst share; with it, those with the least sum and no share
  /// above it. With `every_mark`, it takes longer and misses nothing.
  std::vector<std::uint32_t> run(std::optional<double> cap, bool every_mark) {
    std::vector<Toll> costs(points_, impossible);
    for (const std::uint32_t roll : course_.anchor_rolls()) costs[roll] = {};
    for (std::uint32_t roll = 0; first_weld_ == 1 && roll < points_; ++roll)
      if (course_.rolls(order_[0]).holds(roll, points_)) costs[roll] = {};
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
    if (const Node fixed = fixed_before(course_, order_, at);
        course_.is_mend() && !course_.is_new(fixed, order_[at]))
      marks.push_back(course_.painted_mark(fixed));
    std::ranges::sort(marks);
    return marks;
  }

  std::vector<Toll> advance(const std::vector<Toll>& costs, std::uint32_t at, std::optional<double> cap,
                            bool every_mark, std::vector<Step>& taken) const {
    const Node fixed = fixed_before(course_, order_, at);
    const std::span<const float> hilos = course_.cache().by_mark(fixed, order_[at]);
    const StepRun allowed = course_.rolls(order_[at]);
    std::vector<Toll> next(points_, impossible);
    for (const std::uint32_t mark : marks_to_try(hilos, at, every_mark)) {
      const double share = double{hilos[mark]} / limits_[at];
      if (std::isinf(share) || share > cap.value_or(share)) continue;
      const bool changed =
          course_.is_mend() && (course_.is_new(fixed, order_[at]) || mark != course_.painted_mark(fixed));
      const std::uint32_t count =
          (course_.counts_failing() && !passes(hilos[mark], limits_[at]) ? failure : 0) + (changed ? 1 : 0);
      std::uint32_t from = (allowed.first + points_ - mark) % points_;
      for (std::uint32_t left = allowed.count, roll = allowed.first; left > 0; --left) {
        const Toll cost{costs[from].count + count,
                        cap ? costs[from].value + hilos[mark] : std::max(costs[from].value, share)};
        if (cost < next[roll]) std::tie(next[roll], taken[roll]) = std::pair(cost, static_cast<Step>(mark));
        roll = roll + 1 == points_ ? 0 : roll + 1;
        from = from + 1 == points_ ? 0 : from + 1;
      }
      course_.stock().effort().spend(allowed.count);
    }
    return next;
  }

  const Course& course_;
  const Order& order_;
  std::span<const std::uint32_t> known_;
  std::uint32_t points_;
  std::vector<float> limits_;
  std::uint32_t first_weld_;
};

Laying scored(const Course& course, Laying laying) {
  const std::vector<float> limits = course.limits(laying.order);
  const std::vector<float> hilos = hilos_of(course, laying);
  for (std::uint32_t at = course.anchor() == no_node ? 1 : 0; at < hilos.size(); ++at) {
    const Node fixed = fixed_before(course, laying.order, at);
    const bool moved =
        course.is_mend() && course.sector() && mark_of(course, laying, at) != course.painted_mark(fixed);
    laying.score.add(hilos[at], limits[at], course.is_new(fixed, laying.order[at]) || moved);
  }
  return laying;
}

}  // namespace

std::uint32_t mark_of(const Course& course, const Laying& laying, std::uint32_t at) {
  const std::uint32_t own = course.anchor() == no_node ? at : at + 1;
  return (laying.rolls[own] + course.points() - laying.rolls[own - 1]) % course.points();
}

std::vector<float> hilos_of(const Course& course, const Laying& laying) {
  std::vector<float> hilos(laying.order.size());
  for (std::uint32_t at = course.anchor() == no_node ? 1 : 0; at < hilos.size(); ++at) {
    const Node fixed = fixed_before(course, laying.order, at);
    hilos[at] = course.sector() ? course.cache().by_mark(fixed, laying.order[at])[mark_of(course, laying, at)]
                                : course.cache().hilo(fixed, laying.order[at]);
  }
  return hilos;
}

std::optional<Laying> lay(const Course& course, const Order& order, std::span<const std::uint32_t> known) {
  if (!course.keeps_order_rules(order)) return std::nullopt;
  if (!course.sector()) return scored(course, {order});
  RollSearch search(course, order, known);
  std::vector<std::uint32_t> rolls = search.run(std::nullopt, false);
  if (rolls.empty()) rolls = search.run(std::nullopt, true);
  if (rolls.empty()) return std::nullopt;
  search.take_as_known(rolls);
  return scored(course, {order, search.run(scored(course, {order, rolls}).score.worst, false)});
}

}  // namespace pipefit::planning
