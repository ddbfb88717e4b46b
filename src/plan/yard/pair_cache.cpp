#include "plan/yard/pair_cache.hpp"

#include <bit>

namespace pipefit::planning {
namespace {

constexpr int most_entry_bits = 22;
constexpr std::uint32_t most_curve_floats = 48 << 20;

}  // namespace

PairCache::PairCache(const Stock& stock, Gauge& gauge, std::uint32_t points)
    : stock_(&stock),
      gauge_(&gauge),
      node_bits_(static_cast<int>(std::bit_width(stock.nodes() - 1))),
      entry_bits_(std::min(2 * node_bits_, most_entry_bits)),
      curve_bits_(
          std::min({2 * node_bits_, 18, static_cast<int>(std::bit_width(most_curve_floats / points)) - 1})),
      entries_(std::size_t{1} << entry_bits_) {}

float PairCache::measure(Node a, Node b) const {
  const float hilo = gauge_->hilo(b, a);
  stock_->effort().spend(gauge_->take_work());
  return hilo;
}

std::span<const float> PairCache::by_mark(Node a, Node b) {
  curve_keys_.resize(std::size_t{1} << curve_bits_);
  curves_.resize(curve_keys_.size());
  const std::uint32_t key = key_of(a, b);
  const std::uint32_t slot = slot_of(key, curve_bits_);
  std::vector<float>& curve = curves_[slot];
  if (std::exchange(curve_keys_[slot], key) == key) return curve;
  gauge_->measure_marks(b, a, curve);
  stock_->effort().spend(gauge_->take_work());
  return curve;
}

}  // namespace pipefit::planning
