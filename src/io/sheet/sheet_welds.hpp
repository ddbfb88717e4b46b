#pragma once

#include "io/sheet/pdf.hpp"
#include "report/report.hpp"

namespace pipefit {

/// The welds, by stalk and zone. The report must outlive the pages.
Pages weld_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

/// With as many decimals as it takes for a failing weld to read as over the limit.
std::string hilo_text(float hilo_mm, float limit_mm);

/// The tape readings at the window's two edges, and its angles either side of the mark.
std::pair<std::string, std::string> window_text(const WeldRow& row);

/// Such as "A / 9"; empty if the tally gives none.
std::string rack_place(const SurveyedPipe& pipe);

}  // namespace pipefit
