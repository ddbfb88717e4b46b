#pragma once

#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// The first `count` pipes as they came, each entered by its North.
Order delivery_order(std::uint32_t count);
/// The same, up to any end item.
Order as_delivered(const Stock& stock, std::uint32_t count);

/// Exact greedy order may have to try every unused end for most of its welds, which a first guess does not.
enum class Greed { exact, hasty };

/// Starts with the first pipe, or at the made welds, and keeps attaching the unused end with the least hi-lo
/// at either free end, until there are `count` pipes. Ties go to the string's back, then to the lowest end.
Order greedy_order(const Stock& stock, std::uint32_t count, Greed greed);

}  // namespace pipefit::planning
