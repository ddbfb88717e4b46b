// Freezing the plan as a revision.

#include <algorithm>

#include "project/machining.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"
#include "workflow/actions.hpp"

namespace pipefit {
namespace {

/// A zone that holds no weld is a mistake in its places, and leaves welds under a looser limit than was
/// meant.
void refuse_empty_zones(const Report& report) {
  const Project& project = report.project;
  const PlanOptions& options = report.options();
  const bool is_short = options.keep || options.length_m ? report.lacking_m() > 0
                                                         : !project.survey->awaited.empty() ||
                                                               !report.held.empty() || !report.spares.empty();
  for (const Zone& zone : options.zones) {
    const WeldRow& last = report.welds.back();
    if (is_short && !options.only_passing && zone.from > (zone.in_metres ? last.at_m : last.number)) continue;
    if (std::ranges::none_of(report.welds,
                             [&](const WeldRow& row) { return zone.holds(row.number, row.at_m); }))
      throw InputError(
          fmt::format("no weld lies in the zone {}, as the string has {} over {:.1f} m: correct the zone or "
                      "take it out. If more pipes are to come, list them in the tally",
                      zone.title(), counted(last.number, "weld"), last.at_m),
          "zone");
  }
}

}  // namespace

void issue_revision(Edit& edit, const Arguments& arguments) {
  Ledger& ledger = edit.project.ledger;
  const std::string name = arguments[0].line();
  if (name.empty()) throw InputError("a revision needs a name, such as A");
  std::vector<Revision> revisions = *ledger.revisions;
  if (const auto same = std::ranges::find(revisions, name, &Revision::name); same != revisions.end())
    throw InputError(fmt::format("revision {} was issued on {}: give the new one another name", quote(name),
                                 same->stamp.date));
  need_plan(edit.project);
  edit.project.check_tape();
  const Report report = evaluate_welds(edit.project);
  refuse_empty_zones(report);
  if (const std::string thin = thin_wall_phrase(edit.project); !thin.empty())
    throw InputError(thin, "min-wall");
  revisions.push_back({name, edit.project.next_stamp(), issued_of(report)});
  const Changes& changes = report.changes;
  edit.notes.push_back("issued revision " + name +
                       (changes.since == nullptr
                            ? ""
                            : fmt::format(": {} since {}", changes_phrase(changes), changes.since->name)));
  ledger.revisions = std::move(revisions);
}

}  // namespace pipefit
