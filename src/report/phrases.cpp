#include "report/phrases.hpp"

#include <algorithm>
#include <cmath>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Such as "P0001 S to P0007 N at 412 mm".
std::string joint_phrase(const Lot& lot, End fixed, End loose, std::optional<double> mark_deg,
                         const std::optional<Tape>& tape) {
  return fmt::format("{} to {}{}", lot.label(fixed), lot.label(loose),
                     mark_deg ? " at " + mark_phrase(tape, *mark_deg) : ", no mark");
}

/// Such as "tape 412 mm, limit 0.5 mm, window −4.0° +6.0°".
std::string figures_phrase(const PrintedFigures& figures, double mark_deg) {
  const auto& [limit_mm, tape, window] = figures;
  return fmt::format(
      "{}limit {} mm, {}", tape ? fmt::format("tape {:.0f} mm, ", tape->mm(mark_deg)) : "", limit_mm,
      !window       ? "no window"
      : window->any ? "any rotation"
                    : fmt::format("window −{:.1f}° +{:.1f}°", window->below_deg, window->above_deg));
}

}  // namespace

std::string tags_of(std::span<const WeldRow> welds, const std::function<bool(const WeldRow&)>& holds,
                    std::size_t most) {
  std::vector<std::string> tags;
  for (const WeldRow& row : welds)
    if (holds(row)) tags.push_back(row.tag.text());
  return listed(tags, most);
}

std::string made_ranges(const Report& report) {
  return weld_ranges(report.string(), report.project.ledger.made_along(report.string()));
}

std::string weld_ranges(const String& string, const std::vector<bool>& is_named) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < is_named.size(); first = ++last) {
    while (last < is_named.size() && is_named[last]) ++last;
    if (last > first)
      ranges.push_back(string.welds[first].tag.text() +
                       (last == first + 1 ? "" : "-" + string.welds[last - 1].tag.text()));
  }
  return listed(ranges, 20);
}

std::string changes_phrase(const Changes& changes) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view noun, std::string_view what) {
    if (count > 0) parts.push_back(fmt::format("{} {}", counted(count, noun), what));
  };
  add(changes.new_marks(), "weld", "changed");
  add(changes.count(Changes::Kind::removed), "weld", "removed");
  add(std::ranges::count_if(changes.pipes, &Changes::OfPipe::moves), "pipe", "moved to another stalk");
  add(changes.count(Changes::Kind::withdrawn), "mark", "withdrawn");
  add(changes.count(Changes::Kind::released), "mark", "released");
  if (changes.first_seam_moved) parts.emplace_back("the first pipe rolled");
  return parts.empty() ? "no changes" : listed(parts, parts.size());
}

std::string mark_phrase(const std::optional<Tape>& tape, double degrees) {
  return tape ? fmt::format("{:.0f} mm", tape->mm(degrees)) : fmt::format("{:.1f}°", degrees);
}

std::string hilo_text(float hilo_mm, float limit_mm, int decimals) {
  while (decimals < 6 && !passes(hilo_mm, limit_mm) && hilo_mm - limit_mm < std::pow(10, -decimals))
    ++decimals;
  return fmt::format("{:.{}f}", hilo_mm, decimals);
}

std::string step_phrase(const WeldRow& row, int decimals) {
  return row.mark ? hilo_text(row.decisive_mm(), row.limit_mm, decimals) + " mm" : "awaits a scan";
}

std::array<std::string, 2> change_phrases(const Report& report, const Changes::OfWeld& change) {
  const Lot& lot = report.lot();
  const std::optional<Mark>& was = change.was;
  const WeldRow* now = change.now ? &report.welds[*change.now] : nullptr;
  if (was && now != nullptr && was->figures && was->is(report.string().welds[*change.now]) &&
      change.is_repainted()) {
    const auto phrase = [&](const PrintedFigures& figures) {
      const bool has_other_girth = figures.tape && was->figures->tape != now->tape;
      return figures_phrase(figures, now->mark->mark_deg) +
             (has_other_girth ? fmt::format(", on Ø {:.1f}", figures.tape->diameter_mm) : "");
    };
    return {phrase(*was->figures), phrase(now->figures())};
  }
  return {
      was ? joint_phrase(lot, was->fixed, was->loose, was->printed_deg(lot.points), report.tape_of(*was))
          : "new",
      now != nullptr ? joint_phrase(lot, now->fixed, now->loose, now->printed_deg(), now->tape) : "removed"};
}

std::string limits_phrase(const Report& report) {
  const float limit_mm = report.options().limit_mm;
  const bool is_one =
      report.options().zones.empty() &&
      std::ranges::count(report.welds, limit_mm, &WeldRow::limit_mm) == std::ssize(report.welds);
  return is_one ? fmt::format("the {} mm limit", limit_mm) : "their limits";
}

std::string length_phrase(const Report& report, double metres) {
  return fmt::format("{:.1f} m{}", metres, report.has_nominal_lengths() ? " nominal" : "");
}

std::string seam_place(double roll_deg) {
  const double degrees = std::round(std::abs(roll_deg));
  return degrees == 0 ? "on top" : fmt::format("{:.0f}° {}", degrees, roll_deg > 0 ? "left" : "right");
}

Whereabouts whereabouts(const Report& report, End end) {
  using enum Whereabouts::Kind;
  if (std::ranges::binary_search(report.rejected, end.pipe())) return {set_aside, "rejected"};
  if (std::ranges::binary_search(report.held, end.pipe())) return {set_aside, "on hold"};
  if (std::ranges::binary_search(report.spares, end.pipe())) return {spare, "spare"};
  if (report.lot().is_item(end.pipe()) && report.weld_numbers[end.index] == 0) return {set_aside, "end item"};
  if (report.weld_numbers[end.index] == 0) return {in_string, "a free end"};
  const WeldRow& row = report.welds[report.weld_numbers[end.index] - 1];
  return {in_string, row.made ? "made" : "weld " + row.tag.text()};
}

}  // namespace pipefit
