#include "plan/yard/ways.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit::planning {
namespace {

/// Where a weld must stand in the way, the marks within this factor of its best count as one way.
constexpr float near_best = 1.06F;

/// Gathers the runs of marks that cost no more than one ceiling after another.
class WayFinder {
 public:
  explicit WayFinder(std::span<const float> costs) : costs_(costs) {}

  /// A run of the first ceiling that holds any is priced by its best mark, as most of a string's welds can
  /// have theirs. A later one is taken only where the sector forces it, and so is priced by its worst.
  void add_runs(float ceiling, std::size_t most) {
    const auto points = static_cast<std::uint32_t>(costs_.size());
    const auto is_within = [&](float cost) { return cost <= ceiling && std::isfinite(cost); };
    const auto marks = static_cast<std::uint32_t>(std::ranges::count_if(costs_, is_within));
    if (marks <= covered_) return;
    const bool is_first = std::exchange(covered_, marks) == 0;
    const auto outside =
        static_cast<std::uint32_t>(std::ranges::find_if_not(costs_, is_within) - costs_.begin());
    std::vector<Way> runs;
    bool is_open = false;
    for (std::uint32_t seen = 0, mark = outside % points; seen < points;
         ++seen, mark = mark + 1 == points ? 0 : mark + 1) {
      const float cost = costs_[mark];
      if (is_within(cost) && !is_open) runs.push_back({static_cast<Step>(mark), 0, cost});
      is_open = is_within(cost);
      if (!is_open) continue;
      ++runs.back().count;
      runs.back().cost = is_first ? std::min(runs.back().cost, cost) : std::max(runs.back().cost, cost);
    }
    std::ranges::stable_sort(runs, std::greater(), &Way::count);
    for (const Way& run : std::span(runs).first(std::min(most, runs.size()))) add(run);
  }

  void add(Way way) {
    if (ways_.count < ways_.all.size()) ways_.all.at(ways_.count++) = way;
  }
  std::size_t room() const { return ways_.all.size() - ways_.count; }

  Ways finish() {
    std::ranges::stable_sort(std::span(ways_.all).first(ways_.count), {}, &Way::cost);
    return ways_;
  }

 private:
  std::span<const float> costs_;
  std::uint32_t covered_ = 0;
  Ways ways_;
};

}  // namespace

float least_cost(const Problem& problem, const Pricing& pricing, float hilo, float limit) {
  return pricing(problem.cuts() && !passes(hilo, limit) ? Joint{0, 1} : Joint{hilo}, limit, false);
}

Ways ways_to_weld(const Problem& problem, const Pricing& pricing, Gauge& gauge, Node fixed, Node loose,
                  float hilo, float limit) {
  CutBook& book = problem.cut_book();
  const Joint best = book.joint(gauge, fixed, loose, hilo, limit);
  if (!problem.has_sector()) return {{{{0, 1, pricing(best, limit, problem.is_new(fixed, loose))}}}, 1};

  std::vector<float> costs;
  gauge.measure_marks(fixed, loose, costs);
  const auto needs = best.cuts > 0 ? book.needs_by_mark(gauge, fixed, loose, limit) : std::span<const Need>();
  const auto price = [&](Joint joint) { return pricing(joint, limit, problem.is_mend()); };
  for (std::size_t mark = 0; mark < costs.size(); ++mark)
    if (const Joint joint = needs.empty() ? Joint{costs[mark]} : book.after(needs[mark], costs[mark], limit);
        std::isfinite(joint.hilo))
      costs[mark] = price(joint);
  std::ranges::rotate(costs, costs.end() - problem.inner_roll(loose));
  gauge.add_work(2 * costs.size());

  WayFinder finder(costs);
  if (problem.is_mend() && !problem.is_new(fixed, loose))
    if (const std::uint32_t mark = problem.painted_mark(fixed); std::isfinite(costs[mark]))
      finder.add({static_cast<Step>(mark), 1, costs[mark] - pricing.of_a_change()});
  // The product may round to just over the bar.
  const auto at_share = [&](double share) {
    return price({std::nextafter(static_cast<float>(share * limit), 0.0F)});
  };
  finder.add_runs(at_share(pricing.easy_share()), 3);
  if (best.cuts > 0) finder.add_runs(price(best), 3);
  if (finder.room() > 3) finder.add_runs(best.cuts > 0 ? price({best.hilo, 2}) : at_share(pricing.bar()), 2);
  if (finder.room() > 4) finder.add_runs(price({near_best * hilo}), 2);
  finder.add_runs(INFINITY, 2);
  return finder.finish();
}

}  // namespace pipefit::planning
