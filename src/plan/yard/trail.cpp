#include "plan/yard/trail.hpp"

#include <algorithm>

namespace pipefit::planning {

void Trail::add(std::vector<Group> layer) {
  layers_.push_back(std::move(layer));
  constexpr std::size_t layers_between_settlings = 128;
  if ((settled_.size() + layers_.size()) % layers_between_settlings == 0) settle();
}

std::vector<Trail::Stride> Trail::strides_to(std::size_t layer, Place place) const {
  std::vector<Stride> strides(layer + 1);
  for (std::size_t at = layer + 1; at-- > 0;) {
    const Group& group = layers_[at][place.group];
    const Link& link = group.links[place.state];
    strides[at] = {group.node, {link.first_roll, link.rolls}};
    place = link.parent;
  }
  return strides;
}

void Trail::settle() {
  std::vector<Place> ancestors;
  for (const Group& group : layers_.back())
    for (const Link& link : group.links) ancestors.push_back(link.parent);
  for (std::size_t layer = layers_.size() - 1; layer-- > 0;) {
    std::ranges::sort(ancestors);
    ancestors.erase(std::unique(ancestors.begin(), ancestors.end()), ancestors.end());
    if (ancestors.size() == 1) {
      std::ranges::copy(strides_to(layer, ancestors[0]), std::back_inserter(settled_));
      layers_.erase(layers_.begin(), layers_.begin() + static_cast<std::ptrdiff_t>(layer) + 1);
      return;
    }
    for (Place& place : ancestors) place = layers_[layer][place.group].links[place.state].parent;
  }
}

Candidate Trail::trace_back(const Problem& problem, Place last) const {
  std::vector<Stride> strides = settled_;
  std::ranges::copy(strides_to(layers_.size() - 1, last), std::back_inserter(strides));
  Candidate candidate;
  for (const Stride& stride : std::span(strides).subspan(1)) candidate.order.push_back(stride.node);
  if (!problem.has_sector()) return candidate;

  const std::uint32_t points = problem.points();
  candidate.rolls = {(strides.back().rolls.first + strides.back().rolls.count / 2) % points};
  for (std::size_t at = candidate.order.size(); at-- > (problem.anchor() == no_node ? 1U : 0U);) {
    const Node fixed = problem.stock().node_before(candidate.order, at), loose = candidate.order[at];
    const std::span<const float> hilos = problem.by_mark(fixed, loose);
    const StepRun before = strides[at].rolls;
    const float limit =
        problem.limits_move() ? problem.greatest_limit() : problem.limit(static_cast<std::uint32_t>(at), 0);
    const bool is_cut = problem.cuts() && !passes(std::ranges::min(hilos), limit);
    std::tuple<bool, std::uint32_t, float, std::uint32_t> best{true, no_node, INFINITY, 0};
    for (std::uint32_t nth = 0; nth < before.count; ++nth) {
      const std::uint32_t roll = (before.first + nth) % points,
                          mark = (candidate.rolls.back() + points - roll) % points;
      const Joint joint =
          is_cut ? problem.joint_at(fixed, loose, mark, hilos[mark], limit) : Joint{hilos[mark]};
      best = std::min(best, {!passes(joint.hilo, limit), joint.cuts, hilos[mark], roll});
    }
    candidate.rolls.push_back(std::get<3>(best));
  }
  std::ranges::reverse(candidate.rolls);
  return candidate;
}

}  // namespace pipefit::planning
