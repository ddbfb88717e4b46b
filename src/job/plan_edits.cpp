#include "job/plan_edits.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "io/cells.hpp"
#include "io/phrases.hpp"

namespace pipefit {

Weld turned(Weld weld, Step step, const Lot& lot) {
  const Profile fixed = lot.profile(weld.fixed);
  const Profile loose = lot.profile(weld.loose);
  weld.fit = fit_at(fixed, loose, step);
  weld.by_hand = weld.fit != best_fit(fixed, loose);
  return weld;
}

Plan with_turns(Plan plan, std::span<const Turn> turns, const Lot& lot) {
  for (const Turn& turn : turns) {
    if (turn.weld < plan.welded)
      throw InputError(fmt::format("weld {} is already made, so it cannot be turned", turn.weld + 1));
    plan.welds.at(turn.weld) = turned(plan.welds.at(turn.weld), turn.step, lot);
  }
  return plan;
}

Pipe find_pipe(const Lot& lot, std::string_view name) {
  auto pipe = lot.find(name);
  if (!pipe) pipe = lot.find(parse_pipe_name(name));
  if (!pipe) throw InputError(fmt::format("there is no pipe {} in this lot", quote(name)));
  return *pipe;
}

}  // namespace pipefit
