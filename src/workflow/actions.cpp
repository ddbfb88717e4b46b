#include "workflow/actions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "project/screening.hpp"
#include "project/settings.hpp"
#include "text/phrases.hpp"
#include "workflow/made_sections.hpp"
#include "workflow/naming.hpp"
#include "workflow/remeasure.hpp"

namespace pipefit {
namespace {

constexpr double shortest_pipe_m = 0.05;

std::uint32_t weld_named(Edit& edit, std::string_view text) {
  need_plan(edit.project);
  return find_weld(edit.project, text);
}

/// The words from the second argument on.
std::string reason_in(const Arguments& arguments) {
  std::string why;
  for (std::size_t at = 1; at < arguments.size(); ++at)
    if (at > 1 || arguments[at].text != "--why") why += std::string(arguments[at].text) + ' ';
  return Value{"a reason", why}.line();
}

/// Those that are made ahead of the run stay so.
void record_welded(Edit& edit, const Arguments& arguments) {
  std::vector<bool> made = edit.project.ledger.made_along(edit.string());
  const bool is_count = arguments[0].text.find_first_not_of("+-.,0123456789") == std::string_view::npos;
  const std::uint32_t welded = is_count ? arguments[0].count() : weld_named(edit, arguments[0].text) + 1;
  if (welded > made.size())
    throw InputError(fmt::format("--welded {} is more than the plan's {} welds", welded, made.size()));
  std::fill(made.begin(), std::find(made.begin(), made.end(), false), false);
  std::fill_n(made.begin(), welded, true);
  set_made(edit, made);
  if (is_count && welded > 0 && edit.string().welds[welded - 1].tag != Tag{welded})
    edit.notes.push_back(fmt::format("the first {} welds end with the tag {}", welded,
                                     edit.string().welds[welded - 1].tag.text()));
}

template <bool is_made>
void record_made(Edit& edit, const Arguments& arguments) {
  std::vector<bool> made = edit.project.ledger.made_along(edit.string());
  for (const std::uint32_t at : find_welds(edit.project, arguments[0].text)) made[at] = is_made;
  set_made(edit, made);
}

void withdraw_readings(Edit& edit, const Arguments& arguments) {
  const Weld& weld = edit.string().welds[weld_named(edit, arguments[0].text)];
  const std::string why = reason_in(arguments);
  if (why.empty())
    throw InputError("withdrawing readings needs a reason for the log, such as --why \"mistyped\"");
  std::vector<Reading> readings = *edit.project.ledger.readings;
  std::vector<float> figures;
  for (Reading& reading : readings) {
    if (reading.fixed != weld.fixed || !reading.counts()) continue;
    std::tie(reading.is_withdrawn, reading.tag) = std::pair(true, weld.tag);
    figures.push_back(reading.hilo_mm);
  }
  if (figures.empty()) throw InputError(fmt::format("weld {} has no readings to withdraw", weld.tag.text()));
  edit.project.ledger.readings = std::move(readings);
  edit.log(Event::Kind::withdrawal, "weld " + weld.tag.text(),
           fmt::format("{} mm: {}", fmt::join(figures, ", "), why));
  edit.notes.push_back(fmt::format("withdrew {} of weld {}, which is still made",
                                   counted(figures.size(), "reading"), weld.tag.text()));
}

/// Says whether the end now awaits a scan. One that was scanned along with the news of the cut does not.
bool void_scan(Edit& edit, End end) {
  if (!edit.project.prepared->ends[end.index].is_scanned()) return false;
  if (std::ranges::count(edit.pending.rescanned, end) > 0) {
    Survey survey = *edit.project.survey;
    for (EarlierScan& earlier : survey.earlier)
      earlier.is_void |= earlier.pipe == edit.project.lot().names[end.pipe()] && earlier.side == end.side();
    edit.project.survey = std::make_shared<const Survey>(std::move(survey));
    return false;
  }
  edit.project.ledger.void_scans.insert(end);
  return true;
}

void cut_out(Edit& edit, const Arguments& arguments) {
  Ledger& ledger = edit.project.ledger;
  const Lot& lot = edit.project.lot();
  Weld& weld = edit.string().welds[weld_named(edit, arguments[0].text)];
  if (!ledger.is_made(weld))
    throw InputError(fmt::format("weld {} is not made, so it cannot be cut out", weld.tag.text()));
  std::vector<Reading> readings = *ledger.readings;
  std::optional<float> measured_mm;
  for (Reading& reading : readings)
    if (reading.fixed == weld.fixed && !std::exchange(reading.is_cut_out, true) && !reading.is_withdrawn)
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
      "cut out weld {}{}", weld.tag.text(),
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
  need_plan(project);
  for (const Weld& weld : project.made_welds())
    if (weld.fixed == end || weld.loose == end)
      throw InputError(
          fmt::format("{0} is in the made weld {1}: give --cut-out t{1} first", label, weld.tag.text()));
  const double length_m = project.lot().lengths_m[end.pipe()], left_m = length_m - mm / 1000;
  if (left_m < shortest_pipe_m && !project.lot().is_item(end.pipe()))
    throw InputError(
        fmt::format("{} cannot be cut back by {:g} mm: the pipe is {:g} m long", label, mm, length_m));

  Survey survey = *project.survey;
  survey.pipes[project.prepared->surveyed[end.pipe()]].cuts_mm.push_back(mm);

  project.survey = std::make_shared<const Survey>(std::move(survey));
  project.review();
  const std::string cut =
      fmt::format("{:g} mm", mm) + (left_m > 0 ? fmt::format(", leaving {:g} m", left_m) : "");
  edit.log(Event::Kind::cut_back, label, cut);
  const bool awaits = void_scan(edit, end);
  edit.notes.push_back(
      fmt::format("cut {} back by {}{}", label, cut, awaits ? "; that end needs a new scan" : ""));
}

void restore_named_scan(Edit& edit, const Arguments& arguments) {
  const auto [pipe, side] = split_last(arguments[0].text, "name the end as PIPE:END, such as P0017:N");
  restore_scan(edit, find_end(edit.project.lot(), pipe, side));
}

void restore_named(Edit& edit, const Arguments& arguments) {
  const Project& project = edit.project;
  const Pipe named = find_pipe(project.lot(), arguments[0].text);
  const std::vector<Pipe> section = section_with(project, named);
  const Tolerances tolerances = settings_of(project).tolerances();
  for (const Pipe pipe : section.empty() ? std::vector{named} : section)
    if (const std::string reason = reason_to_hold(*project.prepared, pipe, tolerances);
        !reason.empty() && project.ledger.set_aside.contains(pipe))
      throw InputError(fmt::format("{} is out of tolerance ({}): {}change the tolerance",
                                   project.lot().names[pipe], reason,
                                   section.empty() ? "scan it again, or " : "to use its section, "));
  restore_pipe(edit, named, "");
  for (const Pipe pipe : section) {
    if (pipe != named) restore_pipe(edit, pipe, "with its section");
    std::erase(edit.project.ledger.returned, pipe);
  }
  if (!section.empty()) bring_section_back(edit, named);
  edit.pending.wants_bound = true;
}

template <SetAside state>
void take_out(Edit& edit, const Arguments& arguments) {
  const Project& project = edit.project;
  const Pipe pipe = find_pipe(project.lot(), arguments[0].text);
  const std::string& name = project.lot().names[pipe];
  if (state == SetAside::rejected) need_plan(project);
  if (project.lot().is_item(pipe))
    throw InputError(fmt::format(
        "{} is an end item, and no pipe: give another --start-with or --end-with, or none", name));
  if (const auto known = project.ledger.set_aside.find(pipe);
      known != project.ledger.set_aside.end() && known->second > state)
    throw InputError(fmt::format("{} is rejected: --restore it first", name));
  const std::vector<Pipe> section = section_with(project, pipe);
  if (!section.empty()) take_section_out(edit, pipe);
  set_aside(edit, pipe, state, reason_in(arguments));
  for (const Pipe other : section) set_aside(edit, other, state, "in one section with " + name);
  edit.pending.mends = true;
}

void record_taken(Edit& edit, const Arguments& arguments) {
  const Lot& lot = edit.project.lot();
  const String& string = edit.string();
  const auto [number, end] = arguments[0].split(':');
  const auto [pipe, side] =
      split_last(end ? end->text : "", "the pipe that was taken is WELD:PIPE:END, such as 56:P0017:N");
  const std::uint32_t at = find_weld(edit.project, number.text);
  const End loose = find_end(lot, pipe, side);
  const Weld weld = string.welds[at];
  const auto refuse = [&](std::string_view why) {
    throw InputError(fmt::format("weld {} cannot take {}: {}", weld.tag.text(), lot.label(loose), why));
  };
  const Rules rules = edit.project.rules(edit.plan().options);
  if (edit.project.ledger.is_made(weld)) refuse("it is made already");
  if (!rules.is_usable(loose.pipe()))
    refuse("that pipe is not on the rack: it is rejected, on hold, or awaits a scan");
  const auto ahead = rules.sections_ahead();
  const auto section = std::ranges::find(ahead, loose, &Section::entry);
  if (std::ranges::count(ahead, loose, &Section::exit) > 0 && !lot.is_item(loose.pipe()))
    refuse(
        "a made section cannot be turned end for end, since its marks and readings are of its ends as they "
        "lie");
  if (section != ahead.end() && lot.is_item(section->exit().pipe()) && weld.loose != loose)
    refuse("that must close the string");
  if ((rules.is_in_section(loose.pipe()) && section == ahead.end()) ||
      std::ranges::count(std::span(string.welds).first(at + 1), loose.pipe(),
                         [](const Weld& before) { return before.fixed.pipe(); }) > 0)
    refuse("that pipe is not on the rack then");
  edit.project.ledger.taken.emplace(weld.fixed, loose);
  edit.log(
      Event::Kind::swap, lot.names[loose.pipe()],
      fmt::format("taken for weld {}{}", weld.tag.text(),
                  loose.pipe() == weld.loose.pipe() ? "" : " in place of " + lot.names[weld.loose.pipe()]));
  if (section != ahead.end() && weld.loose != loose) move_section(edit, *section, at);
  edit.pending.swap = {at, loose};
  edit.pending.mends = true;
}

void mend_all(Edit& edit, const Arguments& /*arguments*/) {
  need_plan(edit.project);
  edit.pending.mends = edit.pending.mends_every_failing_weld = true;
}

using Phase = Action::Phase;

constexpr auto actions = std::to_array<Action>({
    {Phase::fact, "welded", "N", "Record the first N welds as made, or those up to a tag such as t47",
     record_welded, false},
    {Phase::fact, "made", "WELDS", "Record these welds as made, such as 1-40,51-60", record_made<true>},
    {Phase::fact, "not-made", "WELDS", "Take that back, if it was a slip", record_made<false>},
    {Phase::fact, "withdraw", "WELD WHY...", "Set a weld's readings aside; the log keeps them",
     withdraw_readings},
    {Phase::fact, "cut-out", "WELD", "A made weld was cut out, and its ends need new scans", cut_out},
    {Phase::fact, "cut-back", "PIPE:END:MM", "An end was cut, and needs a new scan", cut_back},
    {Phase::fact, "restore-scan", "PIPE:END", "Bring back the scan that another replaced by mistake",
     restore_named_scan, true, true},
    {Phase::fact, "restore", "PIPE", "Make a held or rejected pipe a spare", restore_named},
    {Phase::mend, "reject", "PIPE [WHY...]",
     "Take a pipe out, with any that are welded to it, and mend the string", take_out<SetAside::rejected>},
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
  ledger.screened.erase(pipe);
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
  edit.project.ledger.screened.erase(pipe);
  edit.project.ledger.send_to_back(pipe);
  edit.log(Event::Kind::restoration, name, why);
}

}  // namespace pipefit
