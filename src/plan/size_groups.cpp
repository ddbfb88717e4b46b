#include "plan/size_groups.hpp"

#include <algorithm>
#include <ranges>

#include "core/parallel.hpp"

namespace pipefit::planning {
namespace {

/// With fewer ends on either side, the usual search compares them all.
constexpr std::size_t fewest_ends = 2 * PairSource::partners_at_hand;

struct Extent {
  float least = 0;
  float greatest = 0;
  Node node = 0;
};

/// No rotation brings two ends nearer than their least radii, or their greatest, are to each other.
float floor_between(const Extent& small, const Extent& large) {
  return std::max(large.least - small.least, large.greatest - small.greatest);
}

float best_across(Stock& stock, std::span<const Extent> small, std::span<const Extent> large,
                  float scan_error_mm) {
  float best = INFINITY;
  std::array<Node, 2> ends{};
  // Both are sorted by their least radii, so the likeliest pairs come first.
  for (const Extent& low : std::views::reverse(small))
    for (const Extent& high : large) {
      if (high.least - low.least + scan_error_mm >= best) break;
      stock.effort().spend(1);
      if (!stock.may_join(low.node, high.node) || floor_between(low, high) + scan_error_mm >= best) continue;
      if (const float hilo = stock.hilo(low.node, high.node); hilo < best)
        std::tie(best, ends) = std::pair(hilo, std::array{low.node, high.node});
    }
  stock.allow_widening(ends.size());
  stock.widen(ends, ends.size());
  return best;
}

}  // namespace

float bound_by_sizes(Stock& stock, const Lot& lot, const PairRule& rule, std::uint32_t count) {
  std::vector<Extent> extents(stock.tail());
  in_parallel_runs(extents.size(), Profiles(lot).ends_in_task(), [&](std::size_t first, std::size_t last) {
    for (auto node = static_cast<Node>(first); node < last; ++node) {
      const auto [least, greatest] = std::ranges::minmax(lot.profile(stock.end_of(node)));
      extents[node] = {least, greatest, node};
    }
  });
  std::ranges::sort(extents, {}, [](const Extent& extent) { return std::pair(extent.least, extent.node); });
  float bound = 0;
  float greatest_below = 0;
  std::vector<std::uint8_t> ends_below(stock.pipes());
  std::uint32_t whole_pipes = 0;
  for (std::size_t below = 1; below < extents.size(); ++below) {
    greatest_below = std::max(greatest_below, extents[below - 1].greatest);
    whole_pipes += ++ends_below[extents[below - 1].node / 2] == 2 ? 1 : 0;
    // A pipe with an end of each size would cross without a weld.
    const bool apart = greatest_below < extents[below].least && std::size_t{2} * whole_pipes == below;
    if (apart && std::min(below, extents.size() - below) >= fewest_ends &&
        count > std::max(whole_pipes, stock.pipes() - whole_pipes))
      bound = std::max(bound, best_across(stock, std::span(extents).first(below),
                                          std::span(extents).subspan(below), rule.scan_error_mm));
  }
  return bound;
}

}  // namespace pipefit::planning
