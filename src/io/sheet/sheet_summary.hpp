#pragma once

#include <span>
#include <string>

#include "io/sheet/pdf.hpp"
#include "report/report.hpp"

namespace pipefit {

/// Where the tape lies, such as "on the outside, Ø 323.9 mm".
std::string tape_seat(const SheetOptions& options);

/// The sheet's first page, within `page`.
void draw_summary(Pdf& pdf, const Box& page, const Report& report);

/// That of one stalk's sheet. Stalks count from 1.
void draw_stalk_summary(Pdf& pdf, const Box& page, const Report& report, std::uint32_t stalk);

}  // namespace pipefit
