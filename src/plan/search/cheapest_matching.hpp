#pragma once

#include <optional>

#include "plan/search/graph.hpp"

namespace pipefit::planning {

/// Welds are free, so the cheapest matching has the fewest spares.
inline constexpr Prices spares_only{.spare = full_cost};

/// The cheapest perfect matching on the pairs of `known` and each end's nearest arcs, if there is one.
/// Sets the graph's costs to reduced costs, which are 0 on most of the matching and seldom negative.
std::optional<Mates> cheapest_matching(Graph& graph, const Prices& prices, std::span<const Node> known = {});

/// No string within the threshold and the fences has fewer spares, whatever the unknown welds are.
/// More than the stock if there is no string at all.
std::uint32_t fewest_spares(const Graph& graph);

}  // namespace pipefit::planning
