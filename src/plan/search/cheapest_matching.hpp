#pragma once

#include <optional>

#include "plan/search/graph.hpp"

namespace pipefit::planning {

/// Welds are free, so the cheapest matching has the fewest spares.
inline constexpr Prices spares_only{.spare = full_cost};

/// The cheapest perfect matching on the pairs of `known` and each end's nearest arcs, if there is one.
/// Sets the graph's costs to reduced costs, which are 0 on most of the matching and seldom negative.
std::optional<Mates> cheapest_matching(Graph& graph, const Prices& prices, std::span<const Node> known = {});

/// The same by auction: far sooner in a large graph, but dearer by up to `precision` a weld, and a little
/// more for odd cycles. No reduced cost on those arcs is negative. Needs a graph without fences, and prices
/// below 2³¹.
std::optional<Mates> cheap_matching(Graph& graph, const Prices& prices, std::span<const Node> known,
                                    Cost precision);

/// No string within the threshold and the fences has fewer spares, whatever the unknown welds are.
/// More than the stock if there is no string at all.
std::uint32_t fewest_spares(const Graph& graph);

}  // namespace pipefit::planning
