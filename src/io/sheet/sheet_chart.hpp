#pragma once

#include <span>

#include "io/sheet/pdf.hpp"
#include "report/report.hpp"

namespace pipefit {

/// A bar for each weld's judged hi-lo, with the limits and the bound.
void draw_chart(Pdf& pdf, const Box& frame, const Report& report);

}  // namespace pipefit
