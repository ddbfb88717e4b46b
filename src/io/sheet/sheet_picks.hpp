#pragma once

#include "io/sheet/pdf.hpp"
#include "report/report.hpp"

namespace pipefit {

/// Every pipe in rack order, with where it goes. There are no pages unless the tally gives racks or the plan
/// has rules for seams or places.
Pages picking_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

}  // namespace pipefit
