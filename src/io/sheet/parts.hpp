#pragma once

// What the marking sheet, the changes page, the report and the log are made of. Stalks count from 1.

#include "io/sheet/flow.hpp"
#include "io/sheet/sheet.hpp"

namespace pipefit {

/// The room on each page of the project's paper.
Box page_box(const Report& report);

/// Every page carries the job, the revision, the date and a line to sign on.
Printed bind_pages(const Report& report, const std::string& title, const Pages& pages, ScreenPage only);

/// Such as "Changes since revision A". A draft names no revision.
std::string since_phrase(const Report& report, const Changes& changes);

/// Gives the top of what goes under the heading.
double draw_heading(Pdf& pdf, const Box& page, double top, std::string_view text);

/// Sentences, each with a title.
using Facts = std::vector<std::pair<std::string_view, std::string>>;
/// What nobody must miss about these welds.
Facts weld_facts(const Report& report, std::span<const WeldRow> welds);
/// What is made, and the pipes outside the string.
Facts stock_facts(const Report& report);
void draw_facts(Pdf& pdf, const Box& box, const Facts& facts);

/// The sheet's first page, or that of one stalk's.
void draw_cover(Pdf& pdf, const Box& page, const Report& report, std::optional<std::uint32_t> stalk);

/// A bar for each weld's judged hi-lo, with the limits and the bound.
void draw_chart(Pdf& pdf, const Box& frame, const Report& report);

/// The welds, by stalk and zone. The report must outlive the pages.
Pages weld_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

/// Every pipe in rack order, with where it goes. There are no pages unless the tally gives racks or the plan
/// has rules for seams or places.
Pages picking_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

/// The machinist's list, for the welds that are `wanted` by their index. Nothing is added if it is empty.
void add_counterbores(Flow& flow, const Report& report, const std::function<bool(std::size_t)>& wanted);
/// Each weld's outside hi-lo, mid-wall offset and stress concentration, if any has them.
void add_wall_figures(Flow& flow, std::span<const WeldRow> welds);

/// The machinist's list by itself; none if it is empty.
Pages machinist_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk);

}  // namespace pipefit
