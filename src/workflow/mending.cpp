#include "workflow/mending.hpp"

#include <algorithm>
#include <map>

#include "core/broken_rule.hpp"
#include "plan/counterbore.hpp"
#include "plan/mend.hpp"
#include "plan/rule_checks.hpp"
#include "project/machining.hpp"
#include "project/settle.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

bool has(const std::vector<Pipe>& pipes, Pipe pipe) {
  return std::ranges::count(pipes, pipe) > 0;
}

void insert_in_order(std::vector<Pipe>& pipes, Pipe pipe) {
  pipes.insert(std::ranges::upper_bound(pipes, pipe), pipe);
}

void add_event(Project& project, Event::Kind kind, Pipe pipe, const std::string& detail) {
  project.plan->events.push_back({project.next_stamp(), kind, project.lot().names[pipe], detail});
}

void check_swap(const Project& project, const Damage::Swap& swap) {
  const Plan& plan = *project.plan;
  const Lot& lot = project.lot();
  const Pipe pipe = swap.loose.pipe();
  const auto refuse = [&](const std::string& why) {
    throw InputError(
        fmt::format("weld {} cannot take {}: {}", weld_name(plan, swap.weld), lot.label(swap.loose), why));
  };
  if (plan.is_made(swap.weld)) refuse("it is made already");
  const std::vector<Pipe> rack = plan.rack_at(lot, swap.weld);
  const auto depth = static_cast<std::size_t>(std::ranges::find(rack, pipe) - rack.begin());
  if (depth == rack.size()) refuse("that pipe is not on the rack then");
  if (depth >= plan.options.reach.value_or(lot.pipes()))
    refuse(fmt::format("that pipe lies {} deep, beyond the --reach", depth + 1));
  if (swap.loose.side() == Side::south && plan.options.most_turns() == 0U)
    refuse("no pipe may be turned end for end");
  for (const Pin& pin : plan.options.pins)
    if ((pin.place == swap.weld + 2) != (pin.pipe == lot.names[pipe]))
      refuse(fmt::format("{} is pinned at {}", pin.pipe, pin.place));
}

/// A project whose plan has set pipes aside that are still in its string.
struct Damaged {
  Project project;
  Damage damage;
  std::vector<std::string> notes;
  bool needs_mending = false;
};

Damaged damaged_by(const Applied& so_far, const MendString& mend) {
  Damaged damaged{
      so_far.project, {mend.every_failing_weld, so_far.owed.rescanned, mend.swap}, {}, !mend.is_empty()};
  Project& project = damaged.project;
  Plan& plan = *project.plan;
  if (project.revision() != nullptr) damaged.damage.issued = &project.revision()->issued;
  const auto take_out = [&](Pipe pipe, std::vector<Pipe>& list) {
    if (has(plan.rejected, pipe) || has(list, pipe)) return false;
    for (std::vector<Pipe>* pipes : {&plan.spares, &plan.held, &plan.unscanned, &plan.returned})
      std::erase(*pipes, pipe);
    insert_in_order(list, pipe);
    for (const Pin& pin : plan.options.pins)
      if (pin.pipe == project.lot().names[pipe])
        damaged.notes.push_back(
            fmt::format("{} was pinned at {}, and no pipe is now: pin another if that place needs one",
                        pin.pipe, pin.place));
    return damaged.needs_mending = true;
  };
  for (const Pipe pipe : mend.rejects)
    if (take_out(pipe, plan.rejected)) add_event(project, Event::Kind::rejection, pipe, mend.why);
  for (const Pipe pipe : mend.holds)
    if (take_out(pipe, plan.held)) note_hold(project, pipe, mend.why);
  for (const Pipe pipe : so_far.owed.holds) {
    const bool is_welded = plan.made_pipes(project.lot())[pipe];
    if (!is_welded && !take_out(pipe, plan.held)) continue;
    if (!is_welded) note_hold(project, pipe, "");
    damaged.notes.push_back(
        fmt::format("the tally puts {} on hold{}", project.lot().names[pipe],
                    is_welded ? ", but it is welded already, and stays in the string" : ""));
  }
  if (mend.swap)
    add_event(project, Event::Kind::swap, mend.swap->loose.pipe(),
              fmt::format("taken for weld {} in place of {}", plan.tag_at(mend.swap->weld).text(),
                          project.lot().names[plan.welds[mend.swap->weld].loose.pipe()]));
  for (std::size_t at = 0; at < plan.welds.size(); ++at) {
    const Weld& weld = plan.welds[at];
    const auto is_its_end = [&](End end) { return end == weld.fixed || end == weld.loose; };
    if (plan.passes(at) || weld.awaiting_scan || std::ranges::none_of(so_far.owed.rescanned, is_its_end))
      continue;
    damaged.notes.push_back(fmt::format("with its new scan, {}weld {} fails at {:.3f} mm",
                                        plan.is_made(at) ? "the made " : "", weld_name(plan, at),
                                        weld.judged_mm()));
    damaged.needs_mending |= !plan.is_made(at) && !plan.options.ring;
  }
  if (!damaged.needs_mending && so_far.owed.rescanned.empty()) return damaged;
  check_outsides(plan, project.lot());
  if (const auto broken = find_broken_wall(plan, project.lot())) {
    damaged.notes.push_back(fmt::format("with its new scan, {}", broken->what()));
    damaged.needs_mending = true;
  }
  return damaged;
}

/// An end that was to be cut may have been, so it keeps its cut in whatever weld it now has. A new weld that
/// fails gets more.
void carry_cuts(Project& mended, const Project& before, const Damage& damage) {
  std::map<End, Cut> cuts;
  for (const Weld& weld : before.plan->welds)
    for (const std::size_t side : {0, 1}) cuts[weld.end(side)] = weld.cuts.at(side);
  Plan& plan = *mended.plan;
  std::vector<std::size_t> failing;
  for (std::size_t at = 0; at < plan.welds.size(); ++at) {
    Weld& weld = plan.welds[at];
    weld.cuts = {cuts[weld.fixed], cuts[weld.loose]};
    const bool is_suspect =
        damage.every_failing_weld || !weld.tag.is_set() ||
        std::ranges::count(damage.suspects, weld.fixed) + std::ranges::count(damage.suspects, weld.loose) > 0;
    if (plan.options.counterbore && is_suspect && !plan.passes(at) && !plan.is_made(at) &&
        !before.awaits_scan(weld))
      failing.push_back(at);
  }
  cut_to_pass(plan, before.lot(), failing);
}

std::vector<Choice> choices_of(const Damaged& damaged, Pairs& pairs, const std::stop_token& stop) {
  const Project& project = damaged.project;
  std::vector<Choice> choices;
  for (Mend& mend :
       find_mends(project.lot(), pairs.for_mending(project, stop), *project.plan, damaged.damage, stop)) {
    Project mended = project;
    mended.plan = std::move(mend.plan);
    carry_cuts(mended, project, damaged.damage);
    inherit_tags(mended, project.plan->as_issued());
    settle(mended);
    choices.push_back({evaluate(std::move(mended)), mend.least_window_deg});
  }
  return choices;
}

void note_outcome(std::vector<std::string>& notes, const Project& mended, const Plan& before,
                  bool was_asked_outright) {
  const Plan& plan = *mended.plan;
  const Changes changes = changes_between(before.as_issued(), mended);
  if (!changes.empty()) notes.push_back("mended the string: " + changes_phrase(changes));
  if (changes.empty() && was_asked_outright)
    notes.emplace_back(plan.failing_remaining() == 0 ? "no weld needs mending"
                                                     : "no mend was found that fails fewer welds");
  if (const std::string list = list_change_phrase(mended, before); !list.empty()) notes.push_back(list);
  const std::size_t pipes = plan.string().size(), had = before.string().size();
  if (pipes < plan.options.keep)
    notes.push_back("no spare fits. " + shortness_verdict(evaluate(mended)));
  else if (pipes < had)
    notes.push_back(fmt::format("the string has {} pipes where it had {}, and is {:.1f} m shorter", pipes,
                                had, before.length_m() - plan.length_m()));
  if (const std::uint32_t failing = plan.failing_remaining(); failing > 0 && !was_asked_outright)
    notes.push_back(fmt::format("{} still to be made {}; --mend tries all that do", counted(failing, "weld"),
                                failing == 1 ? "fails" : "fail"));
}

}  // namespace

void check_mend(const Project& project, const MendString& mend) {
  const Plan& plan = *project.plan;
  if (plan.options.ring && !mend.is_empty())
    throw InputError("a --ring cannot be mended: sort with --ring=off first, and then reject the pipe",
                     "ring");
  const std::vector<bool> built = plan.made_pipes(project.lot());
  for (const auto& [option, pipes] : {std::pair{"--reject", &mend.rejects}, {"--hold", &mend.holds}})
    for (const Pipe pipe : *pipes) {
      if (built[pipe])
        throw InputError(
            fmt::format("{} {} names a pipe that is already welded: --cut-out its welds first, or lower "
                        "--welded if that was a slip",
                        option, project.lot().names[pipe]));
      if (pipes == &mend.holds && has(plan.rejected, pipe))
        throw InputError(fmt::format("{} is rejected: --restore it first", project.lot().names[pipe]));
      if (mend.swap && mend.swap->loose.pipe() == pipe)
        throw InputError(fmt::format("{} cannot be both taken and set aside", project.lot().names[pipe]));
      if (mend.swap && !has(plan.rack_at(project.lot(), mend.swap->weld), pipe) &&
          !plan.set_aside(project.lot())[pipe])
        throw InputError(
            fmt::format("{} comes before the pipe that was taken: set it aside in a step of its own",
                        project.lot().names[pipe]));
    }
  if (mend.swap) check_swap(project, *mend.swap);
}

std::vector<Choice> choices_for(const Applied& so_far, const MendString& mend, Pairs& pairs,
                                const std::stop_token& stop) {
  check_change(so_far.project, mend);
  return choices_of(damaged_by(so_far, mend), pairs, stop);
}

void mend_string(Applied& so_far, const MendString& mend, Pairs& pairs, const std::stop_token& stop) {
  const Damaged damaged = damaged_by(so_far, mend);
  so_far.notes.insert(so_far.notes.end(), damaged.notes.begin(), damaged.notes.end());
  so_far.owed = {};
  if (!damaged.needs_mending && mend.choice == 1) return;
  std::vector<Choice> choices = choices_of(damaged, pairs, stop);
  if (mend.choice > choices.size())
    throw InputError(fmt::format("there is no choice {}: --choices lists {}", mend.choice, choices.size()));
  Project& mended = choices[mend.choice - 1].report.project;
  if (!mends_without_partners(mended.lot())) pairs.bound(mended, stop);
  note_outcome(so_far.notes, mended, *so_far.project.plan, mend.every_failing_weld);
  so_far.project = std::move(mended);
}

void note_hold(Project& project, Pipe pipe, const std::string& why) {
  add_event(project, Event::Kind::hold, pipe,
            why.empty() && project.surveyed(pipe).is_on_hold ? "by the tally" : why);
}

void restore(Project& project, Pipe pipe, const std::string& why) {
  Plan& plan = *project.plan;
  if (std::erase(plan.held, pipe) + std::erase(plan.rejected, pipe) == 0)
    throw InputError(fmt::format("{} is neither held nor rejected, so there is nothing to restore",
                                 project.lot().names[pipe]));
  insert_in_order(plan.spares, pipe);
  plan.returned.push_back(pipe);
  plan.forget_bounds();
  add_event(project, Event::Kind::restoration, pipe, why);
}

}  // namespace pipefit
