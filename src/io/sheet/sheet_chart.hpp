#pragma once

#include <span>

#include "io/sheet/pdf.hpp"
#include "project/weld_figures.hpp"

namespace pipefit {

/// A bar for each weld's judged hi-lo, with the limits and the bound.
void draw_chart(Pdf& pdf, const Box& frame, const Plan& plan, std::span<const WeldFigures> welds);

}  // namespace pipefit
