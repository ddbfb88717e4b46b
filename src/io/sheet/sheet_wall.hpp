#pragma once

#include "io/sheet/flow.hpp"
#include "report/report.hpp"

namespace pipefit {

/// The machinist's list, for the welds that are `wanted` by their index. Nothing is added if it is empty.
void add_counterbores(Flow& flow, const Report& report, const std::function<bool(std::size_t)>& wanted);
/// Each weld's outside hi-lo, mid-wall offset and stress concentration, if any has them.
void add_wall_figures(Flow& flow, std::span<const WeldRow> welds);

/// Those two for the marking sheet; none for a lot without an outside.
Pages wall_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

}  // namespace pipefit
