// Which welds may be recorded as made.

#include <algorithm>

#include "plan/mend/damage.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"
#include "workflow/actions.hpp"

namespace pipefit {
namespace {

/// Whether the crew has taken this weld's pipe for it since the last revision, and so has been told its mark.
bool was_taken_since_issue(const Project& project, const Weld& weld) {
  const Ledger& ledger = project.ledger;
  return ledger.taken.contains({weld.fixed, weld.loose}) &&
         std::ranges::any_of(*ledger.events, [&](const Event& event) {
           return event.kind == Event::Kind::swap && event.stamp.order > ledger.revision()->stamp.order &&
                  event.subject == project.lot().names[weld.loose.pipe()];
         });
}

/// A crew can only have made what it was given.
void refuse_unissued(const Edit& edit, const std::vector<bool>& made) {
  const Project& project = edit.project;
  const Revision* revision = project.ledger.revision();
  if (revision == nullptr) return;
  for (const Report report = evaluate_welds(project); const WeldRow& row : report.welds) {
    const Weld& weld = report.string().welds[row.number - 1];
    if (!made[row.number - 1] || row.made || !row.changed || was_taken_since_issue(project, weld)) continue;
    // A scan that comes with the news of the weld changes only its figures.
    if (Damage{.suspects = edit.pending.rescanned}.suspects_weld(weld) &&
        std::ranges::any_of(revision->issued.marks,
                            [&](const Mark& mark) { return !mark.was_missing && mark.is(weld); }))
      continue;
    throw InputError(
        fmt::format("weld {0} is not as revision {1} gave it to the crew, so they cannot have made it so. "
                    "Issue the changes first; or, if it is made, "
                    "say which pipe they took for it, as with --took t{0}:{2}:{3}, and then record it",
                    row.tag.text(), quote(revision->name), project.lot().names[row.loose.pipe()],
                    project.lot().side_name(row.loose).front()));
  }
}

}  // namespace

void set_made(Edit& edit, const std::vector<bool>& made) {
  Ledger& ledger = edit.project.ledger;
  const String& string = edit.string();
  const std::set<End> gauged = ledger.gauged();
  const std::vector<bool> was_made = ledger.made_along(string);
  if (made == was_made) return;
  std::vector<bool> taken_back(made.size());
  for (std::size_t at = 0; at < made.size(); ++at) {
    const Weld& weld = string.welds[at];
    taken_back[at] = was_made[at] && !made[at];
    if (!made[at] && gauged.contains(weld.fixed))
      throw InputError(
          fmt::format("weld {0} has readings, so it stays made: give --cut-out t{0} if it has been cut out, "
                      "or --withdraw t{0} if they are not its own",
                      weld.tag.text()));
    if (made[at] && ledger.awaits_scan(weld))
      throw InputError(
          fmt::format("weld {} awaits a scan and has no mark, so it cannot be made: give the scan first, or "
                      "name the other welds with --made",
                      weld.tag.text()));
  }
  refuse_unissued(edit, made);
  if (const std::string ranges = weld_ranges(string, taken_back); !ranges.empty()) {
    edit.log(Event::Kind::not_made, "welds " + ranges, "taken back");
    edit.notes.push_back(fmt::format("welds {} no longer count as made", ranges));
  }
  ledger.set_made(string, made, edit.project.rules(edit.plan().options));
  edit.pending.wants_bound = true;
}

}  // namespace pipefit
