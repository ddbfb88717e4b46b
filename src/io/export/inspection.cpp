#include "io/export/inspection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/export/tables.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

std::string wall_cells(const PreparedLot& prepared, End end) {
  if (!prepared.lot.has_outside(end)) return std::string(prepared.lot.outside.empty() ? 0 : 40, ' ');
  const Wall wall = wall_of(prepared.lot, end);
  return fmt::format("  {:8.3f}  {:8.3f}  {:8.3f}  {:8.3f}", prepared.ends[end.index].outside_diameter_mm,
                     wall.least_mm, wall.mean_mm, wall.greatest_mm);
}

}  // namespace

std::string inspection_text(const Project& project, const Tolerances& tolerances, bool lists_all) {
  const PreparedLot& prepared = *project.prepared;
  const Lot& lot = prepared.lot;
  std::size_t width = 4;
  for (const std::string& name : lot.names) width = std::max(width, name.size());
  std::string text;
  std::vector<End> ends = prepared.by_need_of_a_look();
  const auto within = std::ranges::stable_partition(
      ends, [&](End end) { return !out_of_tolerance(prepared, end, tolerances).empty(); });
  for (const End end : ends) {
    const EndReport& report = prepared.ends[end.index];
    const auto failing = out_of_tolerance(prepared, end, tolerances);
    if (!lists_all && failing.empty() && report.repairs.empty() && report.warnings().empty()) continue;
    if (text.empty())
      text = fmt::format("{:<{}}  end  samples  diameter  out of round  centre x  centre y{}  (mm)\n", "pipe",
                         width, lot.outside.empty() ? "" : "   outside  wall min      mean       max");
    text += fmt::format("{:<{}}  {:<3}  {:7}  {:8.3f}  {:12.3f}  {:8.3f}  {:8.3f}", lot.names[end.pipe()],
                        width, end.letter(), report.samples, report.diameter_mm, report.out_of_roundness_mm,
                        rounded(report.centre_x_mm, 1e3), rounded(report.centre_y_mm, 1e3));
    text += wall_cells(prepared, end);
    if (!failing.empty()) text += fmt::format("  Out of tolerance: {}.", fmt::join(failing, ", "));
    for (const std::string& warning : report.warnings())
      text += fmt::format("  Warning: {}{}", warning, warning.ends_with('?') ? "" : ".");
    for (const std::string& repair : report.repairs) text += fmt::format("  Repair: {}.", repair);
    text += '\n';
  }
  text += fmt::format("{}, {} points an end\n", counted(lot.rack().size(), "pipe"), lot.points);
  if (tolerances.any())
    text += fmt::format("{} of {} ends out of tolerance\n", ends.size() - within.size(), ends.size());
  for (const FileLayout& layout : project.survey->layouts) text += layout_phrase(layout) + '\n';
  for (const std::string& warning : prepared.warnings) text += fmt::format("Warning: {}.\n", warning);
  return text;
}

std::string families_text(const Lot& lot, const Families& families, float limit_mm) {
  struct Members {
    std::vector<std::string> labels;
    float least = INFINITY, greatest = 0;
  };
  std::vector<Members> all(families.count + 1);
  std::vector<std::string> any_order;
  for (End end; end.index < lot.ends(); ++end.index) {
    const auto& [least, greatest, family] = families.ends[end.index];
    Members& members = all[family];
    members.labels.push_back(lot.label(end));
    members.least = std::min(members.least, least);
    members.greatest = std::max(members.greatest, greatest);
    if (end.side() == Side::north && families.any_order[end.pipe()])
      any_order.push_back(lot.names[end.pipe()]);
  }
  std::string text = families_phrase(families, limit_mm) + "\n\nfamily   ends  radii, mm\n";
  for (std::size_t k = 1; k <= all.size(); ++k)
    if (const auto& [labels, least, greatest] = all[k % all.size()]; !labels.empty())
      text += fmt::format("{:<6}  {:5}  {:.3f} to {:.3f}  {}\n", k < all.size() ? std::to_string(k) : "wide",
                          labels.size(), least, greatest, listed(labels, 6));
  return text + fmt::format("\nIn any order: {}.\n", listed(any_order, 20));
}

std::string families_phrase(const Families& families, float limit_mm) {
  return fmt::format(
      "{} {} of ends that fit within {} mm at any rotation, and {} in none. {} can go in any order.",
      families.count, families.count == 1 ? "family" : "families", limit_mm,
      counted(families.wide_ends(), "wide end"), counted(families.any_order_pipes(), "pipe"));
}

std::string layout_phrase(const FileLayout& layout) {
  std::vector<std::string> taken, ignored;
  for (const auto& [number, name, use, unit] : layout.columns) {
    const std::string column = name.empty() ? fmt::format("column {}", number) : quote(name);
    if (use.empty())
      ignored.push_back(column);
    else
      taken.push_back(fmt::format("{} as {}{}", column, use, unit.empty() ? "" : " in " + unit));
  }
  return fmt::format("{}{}: took {}; ignored {}.", layout.file,
                     layout.files > 1 ? fmt::format(" and {} more", layout.files - 1) : "",
                     fmt::join(taken, ", "), ignored.empty() ? "none" : listed(ignored, 20));
}

}  // namespace pipefit
