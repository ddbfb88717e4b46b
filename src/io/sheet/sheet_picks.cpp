#include <fmt/format.h>

#include <algorithm>

#include "io/sheet/figures.hpp"
#include "io/sheet/parts.hpp"

namespace pipefit {
namespace {

// In points.
constexpr double picks_top = 58;
constexpr double pick_height = 14.5;
constexpr double gutter = 18;

/// Where it lies, its name, its place in the string, its stalk and a remark.
using Cells = std::array<std::string, 5>;
constexpr std::array<double, 6> edges{0.06, 0.3, 0.6, 0.72, 0.82, 1};

struct Pick {
  Cells cells;
  bool is_wanted = false;
  std::optional<std::size_t> stalk;  ///< From 1.
};

std::vector<Pick> picks_of(const Report& report) {
  const Lot& lot = report.lot();
  std::vector<Pick> by_pipe(lot.pipes());
  const String& string = report.string();
  const std::uint32_t first = string.without_items(lot).first;
  for (std::size_t stalk = 1; stalk <= string.stalks.size(); ++stalk) {
    const Stalk& pipes = string.stalks[stalk - 1];
    for (std::uint32_t at = pipes.first; at < pipes.first + pipes.count; ++at) {
      const End entered = string.entry_at(at);
      const bool welded = report.is_built[entered.pipe()];
      const char* remark = welded ? "welded" : entered.side() == Side::south ? "TURN" : "";
      by_pipe[entered.pipe()] = {
          {"", "", std::to_string(at + 1 - first), std::to_string(stalk), remark}, !welded, stalk};
    }
  }
  for (const Pipe pipe : report.spares) by_pipe[pipe].cells[4] = "spare";
  for (const Pipe pipe : report.held) by_pipe[pipe].cells[4] = "on hold";
  for (const Pipe pipe : report.rejected) by_pipe[pipe].cells[4] = "rejected";

  std::vector<Pick> picks;
  const std::vector<Pipe>& returned = report.project.ledger.returned;
  std::vector<Pipe> rack = lot.rack();
  std::erase_if(rack, [&](Pipe pipe) { return std::ranges::count(returned, pipe) > 0; });
  rack.insert(rack.end(), returned.begin(), returned.end());
  for (const Pipe pipe : rack) {
    Cells& cells = picks.emplace_back(std::move(by_pipe[pipe])).cells;
    cells[0] =
        std::ranges::count(returned, pipe) > 0 ? "at the back" : rack_place(report.project.surveyed(pipe));
    if (cells[0].empty()) cells[0] = fmt::format("no. {}", picks.size());
    cells[1] = isolated(lot.short_name(pipe));
  }
  return picks;
}

void draw_column(Pdf& pdf, const Box& box, std::span<const Pick> picks) {
  double y = box.y - pick_height;
  const auto draw_row = [&](const Cells& cells, const TextStyle& style) {
    for (std::size_t at = 0; at < cells.size(); ++at)
      pdf.label({box.x + edges.at(at) * box.width, y + 2}, (edges.at(at + 1) - edges.at(at)) * box.width - 3,
                cells.at(at), style);
    y += pick_height;
    pdf.line({box.x, y}, {box.right(), y}, Ink::rule, 0.5);
  };
  draw_row({"Rack / slot", "Pipe", "Pick", "Stalk", ""}, {8.5, Ink::black, true});
  for (const Pick& pick : picks) {
    if (pick.is_wanted) pdf.outline({box.x + 1, y + 3.5, 7.5, 7.5}, Ink::grey, 0.5);
    draw_row(pick.cells, {8.5, pick.is_wanted ? Ink::black : Ink::grey});
  }
}

}  // namespace

Pages picking_pages(const Box& page, const Report& report, std::optional<std::uint32_t> only_stalk) {
  const PlanOptions& options = report.options();
  const auto is_racked = [](const SurveyedPipe& pipe) { return !pipe.rack.empty() || !pipe.slot.empty(); };
  if (!options.has_place_rule() && !options.has_seam_rule() &&
      std::ranges::none_of(report.project.survey->pipes, is_racked))
    return {};
  std::vector<Pick> all = picks_of(report);
  if (only_stalk) std::erase_if(all, [&](const Pick& pick) { return pick.stalk != *only_stalk; });
  const auto rows = static_cast<std::size_t>((page.height - picks_top) / pick_height);
  Pages pages;
  for (std::size_t first = 0; first < all.size(); first += 2 * rows) {
    const auto own = std::span(all).subspan(first, std::min(2 * rows, all.size() - first));
    pages.emplace_back([page, rows, picks = std::vector(own.begin(), own.end())](Pdf& pdf) {
      pdf.label({page.x, page.y - 2}, page.width, "Picking list", {15, Ink::black, true});
      pdf.label({page.x, page.y + 19}, page.width,
                "In rack order, the nearest pipe first. Pick is the pipe's place in the string: take 1, then "
                "2, and so on.",
                {9, Ink::grey});
      const Box left{page.x, page.y + picks_top, (page.width - gutter) / 2};
      draw_column(pdf, left, std::span(picks).first(std::min(rows, picks.size())));
      if (picks.size() > rows)
        draw_column(pdf, {left.right() + gutter, left.y, left.width}, std::span(picks).subspan(rows));
    });
  }
  return pages;
}

}  // namespace pipefit
