#include "report/free_ends.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace pipefit {

std::vector<FreeEnd> free_ends(const Report& report) {
  std::vector<FreeEnd> ends;
  if (report.string().is_ring()) return ends;
  const auto radius = static_cast<float>(report.project.median_bore_mm() / 2);
  for (const End end : {report.welds.front().fixed.other(), report.welds.back().loose.other()}) {
    if (report.lot().is_item(end.pipe()) || report.project.ledger.void_scans.contains(end)) continue;
    const auto [least, greatest] = std::ranges::minmax(report.lot().profile(end));
    ends.push_back({end, std::max(radius - least, greatest - radius)});
  }
  return ends;
}

std::string free_ends_verdict(const Report& report) {
  std::vector<std::string> parts;
  for (const auto& [end, hilo_mm] : free_ends(report))
    parts.push_back(fmt::format("{} has a hi-lo of {:.2f} mm", report.lot().label(end), hilo_mm));
  if (parts.empty()) return "";
  return fmt::format("Against a round bore of {:.1f} mm, the free end {}.", report.project.median_bore_mm(),
                     fmt::join(parts, ", and "));
}

}  // namespace pipefit
