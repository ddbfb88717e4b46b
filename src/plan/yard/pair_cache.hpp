#pragma once

#include <algorithm>

#include "plan/yard/joint.hpp"

namespace pipefit::planning {

/// The judged hi-los that a search asks for again and again, in a bounded amount of memory.
class PairCache {
 public:
  PairCache(const Stock& stock, Gauge& gauge, std::uint32_t points);

  /// At the pair's best step. Neither node may be wild.
  float hilo(Node a, Node b) {
    const std::uint32_t key = key_of(a, b);
    Entry& entry = entries_[slot_of(key, entry_bits_)];
    if (entry.key != key) entry = {key, measure(a, b)};
    return entry.hilo;
  }
  /// At every mark, with infinity at those that are forbidden. It lasts until the next call.
  std::span<const float> by_mark(Node a, Node b);

 private:
  struct Entry {
    std::uint32_t key = 0;  ///< 0 is no pair.
    float hilo = 0;
  };

  std::uint32_t key_of(Node a, Node b) const { return std::min(a, b) << node_bits_ | std::max(a, b); }
  /// A table with room for every key has no collisions.
  std::uint32_t slot_of(std::uint32_t key, int bits) const {
    return bits == 2 * node_bits_ ? key : key * 0x9E3779B1U >> (32 - bits);
  }
  float measure(Node a, Node b) const;

  const Stock* stock_;
  Gauge* gauge_;
  int node_bits_;
  int entry_bits_;
  int curve_bits_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> curve_keys_;
  std::vector<std::vector<float>> curves_;
};

}  // namespace pipefit::planning
