#pragma once

// The least worst weld, found and proved by asking at one threshold after another whether a string exists.

#include "plan/search/stock.hpp"

namespace pipefit::planning {

struct Bottleneck {
  Order order;
  float bound = 0;  ///< mm. No string of as many pipes has a smaller worst weld.
};

/// Where the ends fall into sizes that are far apart, and a string of `count` pipes must cross from one to
/// another, its worst weld is at least the best across. Finds that weld and makes it known. Otherwise 0.
float bound_by_sizes(Stock& stock, const Lot& lot, float scan_error_mm, std::uint32_t count);

/// A bound for strings as long as `order`, from the quick tests and a little search. The stock must have
/// learnt `order`.
float prompt_bound(Stock& stock, const Order& order, float known_bound = 0);

/// A string as long as `start`, and no worse. The stock must have learnt `start`.
Bottleneck least_worst(Stock& stock, const Bottleneck& start, double budget_share = 1);

/// The longest string found within `limit`, up to `enough` pipes. The stock must have learnt `start`.
Order longest_within(Stock& stock, const Order& start, float limit, std::uint32_t enough);

/// The same with more effort, for all the stock, and whether it is proved that no string is longer.
std::pair<Order, bool> longest_passing(Stock& stock, const Order& start, float limit);

/// The ends that keep a string of `pipes` pipes from being better than `bound`, worst fitting first.
std::vector<End> limiting_ends(const Stock& stock, std::uint32_t pipes, float bound);

}  // namespace pipefit::planning
