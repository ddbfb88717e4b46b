#include "workflow/actions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "clean/review.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

constexpr double shortest_pipe_m = 0.05;

void set_made(Edit& edit, const std::vector<bool>& made) {
  Ledger& ledger = edit.project.ledger;
  const String& string = edit.string();
  const std::set<End> gauged = ledger.gauged();
  const std::vector<bool> was_made = ledger.made_along(string);
  std::vector<bool> taken_back(made.size());
  for (std::size_t at = 0; at < made.size(); ++at) {
    const Weld& weld = string.welds[at];
    taken_back[at] = was_made[at] && !made[at];
    if (!made[at] && gauged.contains(weld.fixed))
      throw InputError(
          fmt::format("weld {} has readings, so it stays made: give --cut-out {} if it has been cut out",
                      weld_name(at, weld.tag), at + 1));
    if (made[at] && ledger.awaits_scan(weld))
      throw InputError(
          fmt::format("weld {} awaits a scan and has no mark, so it cannot be made: give the scan first, or "
                      "name the other welds with --made",
                      weld_name(at, weld.tag)));
  }
  if (const std::string ranges = weld_ranges(taken_back); !ranges.empty())
    edit.notes.push_back(fmt::format("welds {} were recorded as made, and no longer are", ranges));
  ledger.set_made(string, made);
  edit.pending.wants_bound = made != was_made;
}

/// Those that are made ahead of the run stay so.
void record_welded(Edit& edit, const Arguments& arguments) {
  const std::uint32_t welded = arguments[0].count();
  std::vector<bool> made = edit.project.ledger.made_along(edit.string());
  if (welded > made.size())
    throw InputError(fmt::format("--welded {} is more than the plan's {} welds", welded, made.size()));
  std::fill(made.begin(), std::find(made.begin(), made.end(), false), false);
  std::fill_n(made.begin(), welded, true);
  set_made(edit, made);
}

template <bool is_made>
void record_made(Edit& edit, const Arguments& arguments) {
  const String& string = edit.string();
  std::vector<bool> made = edit.project.ledger.made_along(string);
  std::vector<std::string> renumbered;
  for (const std::uint32_t at : find_welds(string, arguments[0].text)) {
    made[at] = is_made;
    if (const Tag tag = string.welds[at].tag; tag != Tag{at + 1}) renumbered.push_back(weld_name(at, tag));
  }
  if (!renumbered.empty())
    edit.notes.push_back(
        fmt::format("running numbers and tags differ here: that names {}. Write t47 for the tag 47",
                    listed(renumbered, 4)));
  set_made(edit, made);
}

/// Says whether the end now awaits a scan. One that was scanned along with the news of the cut does not.
bool void_scan(Edit& edit, End end) {
  if (std::ranges::count(edit.pending.rescanned, end) > 0) return false;
  edit.project.ledger.void_scans.insert(end);
  return true;
}

void cut_out(Edit& edit, const Arguments& arguments) {
  Ledger& ledger = edit.project.ledger;
  const Lot& lot = edit.project.lot();
  const std::uint32_t at = find_weld(edit.string(), arguments[0].text);
  Weld& weld = edit.string().welds[at];
  if (!ledger.is_made(weld))
    throw InputError(fmt::format("weld {} is not made, so it cannot be cut out", weld_name(at, weld.tag)));
  std::vector<Reading> readings = *ledger.readings;
  std::optional<float> measured_mm;
  for (Reading& reading : readings)
    if (reading.fixed == weld.fixed && !std::exchange(reading.is_cut_out, true))
      measured_mm = std::max(measured_mm.value_or(0), reading.hilo_mm);
  ledger.readings = std::move(readings);
  std::erase_if(ledger.made, [&](const MadeWeld& made) { return made.fixed == weld.fixed; });
  weld.by_hand = false;
  edit.log(Event::Kind::cut_out, "weld " + weld.tag.text(),
           fmt::format("{} to {}{}", lot.label(weld.fixed), lot.label(weld.loose),
                       measured_mm ? fmt::format(", which measured {:g} mm", *measured_mm) : ""));
  std::vector<End> awaited;
  for (const End end : {weld.fixed, weld.loose})
    if (void_scan(edit, end)) awaited.push_back(end);
  edit.notes.push_back(fmt::format(
      "cut out weld {}{}", weld_name(at, weld.tag),
      awaited.empty() ? "" : fmt::format("; scan {} again", fmt::join(lot.labels(awaited), " and "))));
}

/// A pipe's name may hold colons, so the parts after it are found from the right.
std::pair<std::string_view, std::string_view> split_last(std::string_view text, std::string_view usage) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) throw InputError(std::string(usage));
  return {text.substr(0, colon), text.substr(colon + 1)};
}

void cut_back(Edit& edit, const Arguments& arguments) {
  Project& project = edit.project;
  constexpr std::string_view usage = "a cut-back is PIPE:END:MM, such as P0017:N:150";
  const auto [place, length] = split_last(arguments[0].text, usage);
  const auto [pipe, side] = split_last(place, usage);
  const End end = find_end(project.lot(), pipe, side);
  const double mm = Value{"a cut-back's MM", length}.number(0, 1e5);
  const std::string label = project.lot().label(end);
  const std::vector<Weld>& welds = edit.string().welds;
  for (std::size_t at = 0; at < welds.size(); ++at)
    if ((welds[at].fixed == end || welds[at].loose == end) && project.ledger.is_made(welds[at]))
      throw InputError(fmt::format("{} is in the made weld {}: give --cut-out {} first", label,
                                   weld_name(at, welds[at].tag), at + 1));
  const double length_m = project.lot().lengths_m[end.pipe()], left_m = length_m - mm / 1000;
  if (left_m < shortest_pipe_m)
    throw InputError(
        fmt::format("{} cannot be cut back by {:g} mm: the pipe is {:g} m long", label, mm, length_m));

  Survey survey = *project.survey;
  survey.pipes[project.prepared->surveyed[end.pipe()]].cuts_mm.push_back(mm);
  PreparedLot prepared = *project.prepared;
  review_lot(prepared, survey, project.scan_options);
  project.survey = std::make_shared<const Survey>(std::move(survey));
  project.prepared = std::make_shared<const PreparedLot>(std::move(prepared));
  edit.log(Event::Kind::cut_back, label, fmt::format("{:g} mm, leaving {:g} m", mm, left_m));
  const bool awaits = void_scan(edit, end);
  edit.notes.push_back(fmt::format("cut {} back by {:g} mm, leaving {:g} m{}", label, mm, left_m,
                                   awaits ? "; that end needs a new scan" : ""));
}

void restore_named(Edit& edit, const Arguments& arguments) {
  restore_pipe(edit, find_pipe(edit.project.lot(), arguments[0].text), "");
  edit.pending.wants_bound = true;
}

template <SetAside state>
void take_out(Edit& edit, const Arguments& arguments) {
  const Project& project = edit.project;
  const Pipe pipe = find_pipe(project.lot(), arguments[0].text);
  const std::string& name = project.lot().names[pipe];
  if (state == SetAside::rejected) need_plan(project);
  if (std::ranges::any_of(project.ledger.made, [&](const MadeWeld& made) {
        return made.fixed.pipe() == pipe || made.loose.pipe() == pipe;
      }))
    throw InputError(
        fmt::format("--{} {} names a pipe that is already welded: --cut-out its welds first, or lower "
                    "--welded if that was a slip",
                    arguments[0].name, name));
  if (const auto known = project.ledger.set_aside.find(pipe);
      known != project.ledger.set_aside.end() && known->second > state)
    throw InputError(fmt::format("{} is rejected: --restore it first", name));
  std::string why;
  for (std::size_t at = 1; at < arguments.size(); ++at)
    if (at > 1 || arguments[at].text != "--why") why += std::string(arguments[at].text) + ' ';
  set_aside(edit, pipe, state, Value{"a reason", why}.line());
  edit.pending.mends = true;
}

void record_taken(Edit& edit, const Arguments& arguments) {
  const Lot& lot = edit.project.lot();
  const String& string = edit.string();
  const auto [number, end] = arguments[0].split(':');
  const auto [pipe, side] =
      split_last(end ? end->text : "", "the pipe that was taken is WELD:PIPE:END, such as 56:P0017:N");
  const std::uint32_t at = find_weld(string, number.text);
  const End loose = find_end(lot, pipe, side);
  const Weld& weld = string.welds[at];
  const auto refuse = [&](std::string_view why) {
    throw InputError(
        fmt::format("weld {} cannot take {}: {}", weld_name(at, weld.tag), lot.label(loose), why));
  };
  const Rules rules = edit.project.rules(edit.plan().options);
  if (edit.project.ledger.is_made(weld)) refuse("it is made already");
  if (!rules.is_usable(loose.pipe()))
    refuse("that pipe is not on the rack: it is rejected, on hold, or awaits a scan");
  if (rules.is_built(loose.pipe()) ||
      std::ranges::count(std::span(string.welds).first(at + 1), loose.pipe(),
                         [](const Weld& before) { return before.fixed.pipe(); }) > 0)
    refuse("that pipe is not on the rack then");
  edit.project.ledger.taken.emplace(weld.fixed, loose);
  edit.log(Event::Kind::swap, lot.names[loose.pipe()],
           fmt::format("taken for weld {} in place of {}", weld.tag.text(), lot.names[weld.loose.pipe()]));
  edit.pending.swap = {at, loose};
  edit.pending.mends = true;
}

void mend_all(Edit& edit, const Arguments& /*arguments*/) {
  need_plan(edit.project);
  edit.pending.mends = edit.pending.mends_every_failing_weld = true;
}

void issue_revision(Edit& edit, const Arguments& arguments) {
  Ledger& ledger = edit.project.ledger;
  const std::string name = arguments[0].line();
  if (name.empty()) throw InputError("a revision needs a name, such as A");
  std::vector<Revision> revisions = *ledger.revisions;
  if (const auto same = std::ranges::find(revisions, name, &Revision::name); same != revisions.end())
    throw InputError(fmt::format("revision {} was issued on {}: give the new one another name", quote(name),
                                 same->stamp.date));
  revisions.push_back({name, edit.project.next_stamp(), ledger.as_issued(edit.string())});
  const Changes changes = changes_of(edit.project);
  edit.notes.push_back("issued revision " + name +
                       (changes.since == nullptr
                            ? ""
                            : fmt::format(": {} since {}", changes_phrase(changes), changes.since->name)));
  ledger.revisions = std::move(revisions);
}

using Phase = Action::Phase;

constexpr auto actions = std::to_array<Action>({
    {Phase::fact, "welded", "N", "Record the welds up to this one as made, so that no later plan moves them",
     record_welded, false},
    {Phase::fact, "made", "WELDS", "Record these welds as made, such as 1-40,51-60", record_made<true>},
    {Phase::fact, "not-made", "WELDS", "Take that back, if it was a slip", record_made<false>},
    {Phase::fact, "cut-out", "WELD", "A made weld was cut out, and its ends need new scans", cut_out},
    {Phase::fact, "cut-back", "PIPE:END:MM", "An end was cut, and needs a new scan", cut_back},
    {Phase::fact, "restore", "PIPE", "Make a held or rejected pipe a spare", restore_named},
    {Phase::mend, "reject", "PIPE [WHY...]", "Take a pipe out, and mend the string",
     take_out<SetAside::rejected>},
    {Phase::mend, "hold", "PIPE [WHY...]", "Take a pipe out for now, and mend the string",
     take_out<SetAside::held>},
    {Phase::mend, "took", "WELD:PIPE:END", "The crew took this pipe for a weld: mend from there",
     record_taken, false},
    {Phase::mend, "mend", "", "Mend every failing weld, and fill the string", mend_all, false},
    {Phase::issue, "issue", "NAME", "Freeze the plan as the revision that the crew holds", issue_revision,
     false},
    {Phase::none, "record", "FILE...", "Add files of gauge readings", record_files, false, true},
    {Phase::none, "reading", "WELD MM [PLACE] [WELDER] [DATE]",
     "Add one reading, at degrees, a clock time, tape such as 250mm, or none", record_typed},
});

}  // namespace

std::span<const Action> all_actions() {
  return actions;
}

const Action& find_action(std::string_view name) {
  return find_named<Action>(name, actions, "action");
}

Change act(Words words) {
  const auto run = find_action(words.front()).run;
  return [run, words = std::move(words)](Edit& edit) { run(edit, Arguments(words)); };
}

bool set_aside(Edit& edit, Pipe pipe, SetAside state, const std::string& why) {
  Ledger& ledger = edit.project.ledger;
  if (const auto known = ledger.set_aside.find(pipe);
      known != ledger.set_aside.end() && known->second >= state)
    return false;
  ledger.set_aside[pipe] = state;
  std::erase(ledger.returned, pipe);
  const bool is_tallys = state == SetAside::held && why.empty() && edit.project.surveyed(pipe).is_on_hold;
  edit.log(state == SetAside::held ? Event::Kind::hold : Event::Kind::rejection,
           edit.project.lot().names[pipe], is_tallys ? "by the tally" : why);
  edit.pending.mends = true;
  return true;
}

void restore_pipe(Edit& edit, Pipe pipe, const std::string& why) {
  const std::string& name = edit.project.lot().names[pipe];
  if (edit.project.ledger.set_aside.erase(pipe) == 0)
    throw InputError(fmt::format("{} is neither held nor rejected, so there is nothing to restore", name));
  edit.project.ledger.send_to_back(pipe);
  edit.log(Event::Kind::restoration, name, why);
}

}  // namespace pipefit
