#pragma once

// What the marking sheet, the changes page and the log are made of. Stalks count from 1.

#include "io/sheet/flow.hpp"
#include "io/sheet/sheet.hpp"

namespace pipefit {

/// The room on each page of the project's paper.
Box page_box(const Report& report);

/// Every page carries the job, the revision, the date and a line to sign on.
Printed bind_pages(const Report& report, const std::string& title, const Pages& pages);

/// Where the tape lies, such as "on the outside, Ø 323.9 mm".
std::string tape_seat(const SheetOptions& options);

/// The sheet's first page, within `page`.
void draw_summary(Pdf& pdf, const Box& page, const Report& report);

/// That of one stalk's sheet.
void draw_stalk_summary(Pdf& pdf, const Box& page, const Report& report, std::uint32_t stalk);

/// A bar for each weld's judged hi-lo, with the limits and the bound.
void draw_chart(Pdf& pdf, const Box& frame, const Report& report);

/// The welds, by stalk and zone. The report must outlive the pages.
Pages weld_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

/// With as many decimals as it takes for a failing weld to read as over the limit.
std::string hilo_text(float hilo_mm, float limit_mm);

/// The tape readings at the window's two edges, and its angles either side of the mark.
std::pair<std::string, std::string> window_text(const WeldRow& row);

/// Such as "A / 9"; empty if the tally gives none.
std::string rack_place(const SurveyedPipe& pipe);

/// Every pipe in rack order, with where it goes. There are no pages unless the tally gives racks or the plan
/// has rules for seams or places.
Pages picking_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

/// The machinist's list, for the welds that are `wanted` by their index. Nothing is added if it is empty.
void add_counterbores(Flow& flow, const Report& report, const std::function<bool(std::size_t)>& wanted);
/// Each weld's outside hi-lo, mid-wall offset and stress concentration, if any has them.
void add_wall_figures(Flow& flow, std::span<const WeldRow> welds);

/// Those two for the marking sheet; none for a lot without an outside.
Pages wall_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

}  // namespace pipefit
