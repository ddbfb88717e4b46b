#pragma once

#include <cstdint>
#include <vector>

#include "render/camera.hpp"

namespace pipefit {

/// A bounding volume hierarchy over things that lie near their neighbours in a list, as a string's pipes do.
class BoxTree {
 public:
  /// The things from `first`, of which there are `count`, a power of two, unless the list ends sooner.
  struct Node {
    const Bounds& box;
    std::uint32_t first;
    std::uint32_t count;
  };

  /// There must be at least one box.
  explicit BoxTree(std::vector<Bounds> boxes);

  const std::vector<Bounds>& boxes() const { return tiers_.front(); }
  const Bounds& bounds() const { return tiers_.back().front(); }
  /// Depth first, and in the list's order. `visit(node)` says whether to go into the node's halves.
  template <typename Visit>
  void walk(const Visit& visit) const {
    walk(tiers_.size() - 1, 0, visit);
  }

 private:
  template <typename Visit>
  void walk(std::size_t tier, std::uint32_t index, const Visit& visit) const {
    if (index >= tiers_[tier].size() || !visit(Node{tiers_[tier][index], index << tier, 1U << tier}) ||
        tier == 0)
      return;
    walk(tier - 1, 2 * index, visit);
    walk(tier - 1, 2 * index + 1, visit);
  }

  std::vector<std::vector<Bounds>> tiers_;
};

}  // namespace pipefit
