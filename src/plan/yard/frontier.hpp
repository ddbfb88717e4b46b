#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// One more pipe on a state of the beam.
struct Extension {
  double cost = 0;
  std::uint64_t key = 0;  ///< Of the state that it leads to.
  std::uint32_t parent = 0;
  Node node = 0;
  float hilo = 0;
  Step roll = 0;
  bool changed = false;
};

/// Keeps the cheapest extension to each state, and of those the cheapest `width`.
class Frontier {
 public:
  explicit Frontier(std::uint32_t width) : width_(width) {}

  /// Nothing that costs this much will be kept.
  double cutoff() const { return cutoff_; }
  std::size_t size() const { return kept_.size(); }

  void offer(const Extension& extension) {
    if (extension.cost >= cutoff_) return;
    if (2 * kept_.size() >= slots_.size()) index(4 * kept_.size());
    std::uint32_t& slot = slot_of(extension.key);
    if (slot == no_node) {
      slot = static_cast<std::uint32_t>(kept_.size());
      kept_.push_back(extension);
    } else if (extension.cost < kept_[slot].cost) {
      kept_[slot] = extension;
    }
    if (kept_.size() < std::size_t{2} * width_) return;
    trim();
    index(slots_.size());
  }

  /// The cheapest first. The frontier is then empty.
  std::vector<Extension> take() {
    trim();
    std::ranges::sort(kept_, is_cheaper);
    std::ranges::fill(slots_, no_node);
    cutoff_ = INFINITY;
    return std::exchange(kept_, {});
  }

 private:
  static bool is_cheaper(const Extension& a, const Extension& b) {
    return std::pair(a.cost, a.key) < std::pair(b.cost, b.key);
  }

  std::uint32_t& slot_of(std::uint64_t key) {
    std::size_t at = key & (slots_.size() - 1);
    while (slots_[at] != no_node && kept_[slots_[at]].key != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void index(std::size_t room) {
    slots_.assign(std::bit_ceil(std::max<std::size_t>(room, 16)), no_node);
    for (std::uint32_t at = 0; at < kept_.size(); ++at) slot_of(kept_[at].key) = at;
  }

  void trim() {
    if (kept_.size() <= width_) return;
    std::ranges::nth_element(kept_, kept_.begin() + width_, is_cheaper);
    cutoff_ = kept_[width_].cost;
    kept_.resize(width_);
  }

  std::uint32_t width_;
  double cutoff_ = INFINITY;
  std::vector<Extension> kept_;
  std::vector<std::uint32_t> slots_;  ///< Open addressing, by key.
};

}  // namespace pipefit::planning
