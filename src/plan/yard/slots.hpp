#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// A bit for each slot.
using Bits = std::vector<std::uint64_t>;

inline bool has_bit(const std::uint64_t* bits, std::uint32_t slot) {
  return (bits[slot / 64] >> slot % 64 & 1) != 0;
}

/// Numbers the pipes that are within reach of some state of the beam. A slot is used again once its pipe is
/// gone from all of them, so a state's bits are few, however long the rack is.
class Slots {
 public:
  explicit Slots(std::uint32_t pieces) : slots_(pieces, no_node) {}

  /// no_node for a piece that has none.
  std::uint32_t of(std::uint32_t piece) const { return slots_[piece]; }
  std::uint32_t count() const { return static_cast<std::uint32_t>(pipes_.size()); }
  std::uint32_t words() const { return count() / 64 + 1; }

  void give(std::uint32_t pipe) {
    if (free_.empty()) {
      free_.push_back(count());
      pipes_.emplace_back();
    }
    slots_[pipe] = free_.back();
    pipes_[free_.back()] = pipe;
    free_.pop_back();
  }

  /// Frees the slots that lack their bits, and calls `visit` with each one's pipe.
  template <typename Visit>
  void keep_only(const Bits& bits, const Visit& visit) {
    for (std::uint32_t slot = 0; slot < count(); ++slot) {
      if (pipes_[slot] == no_node || has_bit(bits.data(), slot)) continue;
      visit(pipes_[slot]);
      slots_[std::exchange(pipes_[slot], no_node)] = no_node;
      free_.push_back(slot);
    }
  }

  /// Calls `visit` with the pipe of each of these bits, until it returns false.
  template <typename Visit>
  void visit_pipes(std::span<const std::uint64_t> bits, const Visit& visit) const {
    for (std::size_t word = 0; word < bits.size(); ++word)
      for (std::uint64_t left = bits[word]; left != 0; left &= left - 1)
        if (!visit(pipes_[64 * word + std::countr_zero(left)])) return;
  }

 private:
  std::vector<std::uint32_t> slots_;  ///< Of each piece.
  std::vector<std::uint32_t> pipes_;  ///< In each slot, or no_node.
  std::vector<std::uint32_t> free_;
};

}  // namespace pipefit::planning
