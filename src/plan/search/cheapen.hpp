#pragma once

#include "plan/search/graph.hpp"

namespace pipefit::planning {

/// A string of as many pipes as `start`, within `threshold` as that is, and at most as dear. The prices'
/// `spare` is ignored. The stock must have learnt `start`.
Order cheapen(const Stock& stock, const Order& start, float threshold, Prices prices);

}  // namespace pipefit::planning
