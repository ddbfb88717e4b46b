#include "workflow/holding.hpp"

#include "project/screening.hpp"
#include "text/phrases.hpp"
#include "workflow/actions.hpp"

namespace pipefit {

void screen_pipes(Edit& edit, const PlanOptions& options) {
  Project& project = edit.project;
  Ledger& ledger = project.ledger;
  const Lot& lot = project.scanned();
  const Tolerances tolerances = Tolerances::of(options);
  if (!tolerances.any() && ledger.screened.empty()) return;
  check_tolerances(lot, tolerances);
  std::vector<bool> is_welded(lot.pipes());
  for (const MadeWeld& made : ledger.made) is_welded[made.fixed.pipe()] = is_welded[made.loose.pipe()] = true;

  std::vector<std::string> held, welded, freed;
  for (const Pipe pipe : lot.rack()) {
    const std::string reason = reason_to_hold(*project.prepared, pipe, tolerances);
    if (reason.empty() && ledger.screened.erase(pipe) > 0) {
      // Before a job is under way, nobody has taken it off the rack.
      restore_pipe(edit, pipe, "within the tolerances");
      if (!ledger.is_under_way()) std::erase(ledger.returned, pipe);
      freed.push_back(lot.names[pipe]);
    }
    if (reason.empty() || ledger.set_aside.contains(pipe)) continue;
    (is_welded[pipe] ? welded : held).push_back(reason);
    if (is_welded[pipe]) continue;
    set_aside(edit, pipe, SetAside::held, "out of tolerance, " + reason);
    ledger.screened.insert(pipe);
  }

  const auto tell = [&](std::vector<std::string> list, std::string_view what) {
    constexpr std::size_t most = 6;
    const std::size_t count = list.size();
    list.resize(std::min(count, most));
    if (count > most) list.push_back(fmt::format("and {} more", count - most));
    if (count > 0)
      edit.notes.push_back(fmt::format("{} {} ({})", counted(count, "pipe"), what, fmt::join(list, "; ")));
  };
  tell(held, "held as out of tolerance");
  tell(welded, "out of tolerance, but welded already");
  tell(freed, "within the tolerances now, and off hold");
}

}  // namespace pipefit
