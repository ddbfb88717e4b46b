#pragma once

#include <functional>
#include <unordered_map>

#include "plan/counterbore/cutter.hpp"
#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// The pairs of a stock that have been priced. Others are priced on demand, only as far as the question
/// needs.
class PriceBook {
 public:
  struct Entry {
    Node a = 0, b = 0;
    Need need = Need::nothing;
  };

  /// It starts with the known partners that pass. Both must outlive it.
  PriceBook(const Stock& stock, Cutter& cutter, float limit_mm);

  const Stock& stock() const { return stock_; }
  const std::vector<Entry>& entries() const { return entries_; }
  /// Enters a pair if it needs no more than `most` and is not entered yet, and says whether it did. Neither
  /// node is wild.
  bool enter(Node a, Node b, Need most = Need::failure);
  /// Enters it, too.
  Need need(Node a, Node b);
  /// Of the weld before each pipe.
  std::vector<Need> needs(const Order& order);

  /// Calls `work` with a stock that knows just these pairs, in which a pair's hi-lo is what `figure` makes of
  /// it.
  void with_stock(const std::function<float(const Entry&)>& figure, const std::function<void(Stock&)>& work);

 private:
  static std::uint64_t key_of(Node a, Node b) { return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b); }
  bool takes(Node a, Node b, Need need);
  void add(Node a, Node b, Need need);

  const Stock& stock_;
  Cutter& cutter_;
  float limit_mm_;
  std::vector<Entry> entries_;
  std::unordered_map<std::uint64_t, Need> entered_;
  /// What each pair is known to need at least, by its lower node. Large stocks go without.
  std::vector<std::vector<Need>> floors_;
};

}  // namespace pipefit::planning
