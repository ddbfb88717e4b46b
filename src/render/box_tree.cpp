#include "render/box_tree.hpp"

#include <algorithm>
#include <cassert>

namespace pipefit {

BoxTree::BoxTree(std::vector<Bounds> boxes) {
  assert(!boxes.empty());
  tiers_.push_back(std::move(boxes));
  while (tiers_.back().size() > 1) {
    const std::vector<Bounds>& below = tiers_.back();
    std::vector<Bounds> pairs((below.size() + 1) / 2);
    for (std::size_t at = 0; at < pairs.size(); ++at)
      pairs[at] = below[2 * at].with(below[std::min(2 * at + 1, below.size() - 1)]);
    tiers_.push_back(std::move(pairs));
  }
}

}  // namespace pipefit
