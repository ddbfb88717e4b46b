#include "project/machining.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "project/screening.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

std::map<End, float> pending_cuts(const String& string) {
  std::map<End, float> cuts;
  for (const Weld& weld : string.welds)
    for (const std::size_t side : {0, 1})
      if (weld.cuts.at(side).pending_mm() > 0) cuts[weld.end(side)] = weld.cuts.at(side).radius_mm;
  return cuts;
}

}  // namespace

void apply_cuts(Project& project) {
  std::map<End, float> cuts = project.plan ? pending_cuts(project.plan->string) : std::map<End, float>();
  cuts.merge(pending_cuts({project.ledger.aside}));
  std::shared_ptr<const Machined>& machined = project.machined.latest;
  if (cuts.empty()) return machined.reset();
  const bool centres = project.scanned().is_centred && project.plan->options.centre_cuts;
  if (!machined || machined->prepared != project.prepared || machined->cuts != cuts ||
      machined->is_centred != centres) {
    Lot lot = project.scanned();
    for (const auto& [end, radius] : cuts) cut_end(lot, end, radius, centres);
    machined = std::make_shared<const Machined>(
        Machined{project.prepared, std::move(cuts), centres, std::move(lot)});
  }
}

void keep_done_cuts(String& string, const String& before) {
  std::map<End, Cut> done;
  for (const Weld& weld : before.welds)
    for (const std::size_t side : {0, 1})
      if (weld.cuts.at(side).is_done) done[weld.end(side)] = weld.cuts.at(side);
  for (Weld& weld : string.welds)
    for (const std::size_t side : {0, 1})
      if (weld.cuts.at(side).radius_mm == 0 && done.contains(weld.end(side)))
        weld.cuts.at(side) = done[weld.end(side)];
}

std::string thin_wall_phrase(const Project& project) {
  const Tolerances tolerances{.min_wall_mm = project.plan->options.min_wall_mm};
  if (!tolerances.any()) return "";
  std::vector<std::string> thin;
  const Rules rules = project.rules(project.plan->options);
  for (const Pipe pipe : project.plan->string.pipes())
    for (const End end : {End::of(pipe, Side::north), End::of(pipe, Side::south)})
      if (!rules.is_in_section(pipe) && project.scanned().has_outside(end) &&
          !out_of_tolerance(*project.prepared, end, tolerances).empty())
        thin.push_back(project.scanned().label(end));
  if (thin.empty()) return "";
  return fmt::format(
      "the string has {} under --min-wall before any cut, which only --hold or --reject takes out: {}",
      counted(thin.size(), "end"), listed(thin, 8));
}

std::string list_change_phrase(const Project& project, const String& before) {
  const std::map<End, float> was = pending_cuts(before), now = pending_cuts(project.plan->string);
  std::vector<std::string> dropped, fresh, parts;
  for (const auto& [end, radius] : was)
    if (!now.contains(end)) dropped.push_back(project.lot().label(end));
  for (const auto& [end, radius] : now)
    if (!was.contains(end) || was.at(end) != radius)
      fresh.push_back(fmt::format("{} to Ø {:g}", project.lot().label(end), 2 * radius));
  if (!fresh.empty()) parts.push_back("now cut " + listed(fresh, 8));
  if (!dropped.empty()) parts.push_back("no longer cut " + listed(dropped, 8));
  if (parts.empty()) return "";
  return fmt::format("the machinist's list has changed: {}{}", fmt::join(parts, "; "),
                     was.empty() ? "" : ". If an end on the old list has been machined, give its new scan");
}

}  // namespace pipefit
