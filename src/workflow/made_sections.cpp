#include "workflow/made_sections.hpp"

#include <algorithm>
#include <map>

#include "project/tags.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// A place of a string that is being laid anew. Neighbours with the same label share a stalk.
struct LaidPlace {
  End entry;
  std::uint32_t stalk_label = 0;
};

std::vector<LaidPlace> laid_places(const String& string) {
  std::vector<LaidPlace> places;
  places.reserve(string.size());
  for (std::uint32_t place = 0; place < string.size(); ++place)
    places.push_back({string.entry_at(place), string.stalk_at(place)});
  return places;
}

/// Of the `welds`, the run that holds a pipe.
std::span<const Weld> run_with(std::span<const Weld> welds, Pipe pipe) {
  auto first = std::ranges::find_if(
      welds, [&](const Weld& weld) { return weld.fixed.pipe() == pipe || weld.loose.pipe() == pipe; });
  if (first == welds.end()) return {};
  auto last = first + 1;
  while (first != welds.begin() && first[-1].loose.pipe() == first->fixed.pipe()) --first;
  while (last != welds.end() && last[-1].loose.pipe() == last->fixed.pipe()) ++last;
  return {first, last};
}

bool starts_a_stalk(const String& string, std::uint32_t place) {
  return place == string.size() || std::ranges::count(string.stalks, place, &Stalk::first) > 0;
}

bool is_whole_stalks(const String& string, const Section& section) {
  return string.stalks.size() > 1 && starts_a_stalk(string, section.place) &&
         starts_a_stalk(string, section.place + section.pipes());
}

/// Ends that meet for the first time get their best mark, for the mend to judge. Stalks are numbered afresh,
/// those of made welds too.
void lay_anew(Edit& edit, std::vector<LaidPlace> places, std::span<const Weld> returning = {}) {
  Project& project = edit.project;
  const Lot& lot = project.lot();
  const String old = edit.string();
  std::map<std::pair<End, End>, Weld> known;
  for (const std::span<const Weld> welds : {std::span(old.welds), returning})
    for (const Weld& weld : welds) known[{weld.fixed, weld.loose}] = weld;
  if (places.size() < 2 + edit.plan().options.items().size())
    throw InputError("that would leave fewer than 2 pipes");
  if (lot.is_item(places.front().entry.pipe())) places.front().stalk_label = places[1].stalk_label;
  if (lot.is_item(places.back().entry.pipe()))
    places.back().stalk_label = places[places.size() - 2].stalk_label;

  std::map<End, Cut> cuts;
  for (const Weld& weld : old.welds)
    std::tie(cuts[weld.fixed], cuts[weld.loose]) = std::tie(weld.cuts[0], weld.cuts[1]);
  String string{.stalks = {{0, 1}}, .first_seam_deg = old.first_seam_deg};
  for (std::uint32_t place = 1; place < places.size(); ++place) {
    const End fixed = places[place - 1].entry.other(), loose = places[place].entry;
    const auto [weld, is_new] = known.try_emplace({fixed, loose});
    if (is_new) {
      weld->second = {
          fixed, loose, project.rule().best(fixed, loose).step, false, {cuts[fixed], cuts[loose]}};
      edit.pending.joined.push_back(fixed);
    }
    string.welds.push_back(weld->second);
    if (places[place].stalk_label != places[place - 1].stalk_label) string.stalks.push_back({place, 0});
    ++string.stalks.back().count;
  }
  for (std::uint32_t at = 0; at < string.welds.size(); ++at)
    if (const MadeWeld* made = project.ledger.made_on(string.welds[at].fixed))
      project.ledger.made[made - project.ledger.made.data()] =
          MadeWeld::of(string, at, made->revisions, made->limit_mm);
  if (std::optional<std::uint32_t>& stalks = edit.plan().options.stalks;
      stalks && stalks != string.stalks.size()) {
    stalks = static_cast<std::uint32_t>(string.stalks.size());
    edit.notes.push_back(fmt::format("the string now has {}", counted(*stalks, "stalk")));
  }
  edit.string() = std::move(string);
  inherit_tags(project, project.ledger.as_issued(old));
  edit.pending.mends = true;
}

}  // namespace

std::vector<Pipe> section_with(const Project& project, Pipe pipe) {
  const std::vector<Weld> made = project.made_welds();
  const std::span<const Weld> run = run_with(made, pipe);
  return String{{run.begin(), run.end()}}.pipes();
}

void take_section_out(Edit& edit, Pipe pipe) {
  Project& project = edit.project;
  if (!run_with(project.ledger.aside, pipe).empty()) return;
  const String& string = edit.string();
  const Rules rules = project.rules(edit.plan().options);
  const std::vector<Section>& sections = rules.yard().sections;
  const Section& section =
      *std::ranges::find_if(sections, [&](const Section& own) { return !run_with(own.welds, pipe).empty(); });
  const bool has_welds_after = std::ranges::any_of(
      sections, [&](const Section& later) { return later.place > section.place && !later.welds.empty(); });
  const bool is_double_joint = section.pipes() == 2 && has_welds_after;
  const bool is_stalk =
      is_whole_stalks(string, section) &&
      string.stalk_at(section.place) == string.stalk_at(section.place + section.pipes() - 1);
  if (project.lot().is_item(section.entry().pipe()) || project.lot().is_item(section.exit().pipe()) ||
      string.is_ring() || (section.place == 0 && !is_double_joint && !is_stalk))
    throw InputError(
        fmt::format("{} is already welded into the string itself, and not into a double joint or a stalk "
                    "that could leave it: "
                    "--cut-out its welds first, or lower --welded if that was a slip",
                    project.lot().names[pipe]));

  edit.notes.push_back(fmt::format("{} leaves with its section of {} pipes, whose welds stay made",
                                   project.lot().names[pipe], section.pipes()));
  for (const Weld& weld : section.welds) {
    project.ledger.aside.push_back(weld);
    project.ledger.made[project.ledger.made_on(weld.fixed) - project.ledger.made.data()].stalks = {};
  }
  // No stalk can be empty, and made welds after it leave no pipes to fill it with.
  if (!is_whole_stalks(string, section) || !has_welds_after) return;
  std::vector<LaidPlace> places = laid_places(string);
  places.erase(places.begin() + section.place, places.begin() + section.place + section.pipes());
  lay_anew(edit, std::move(places));
}

void bring_section_back(Edit& edit, Pipe pipe) {
  std::vector<Weld>& aside = edit.project.ledger.aside;
  const std::span<const Weld> run = run_with(aside, pipe);
  const Section section{.welds = {run.begin(), run.end()}};
  const auto first = aside.begin() + (run.data() - aside.data());
  aside.erase(first, first + std::ssize(run));

  const String& string = edit.string();
  const PlanOptions& options = edit.plan().options;
  const bool has_last = std::ranges::count(options.pins, Pin::last, &Pin::place) > 0;
  std::uint32_t place = string.size() - (options.end_with ? 1 : 0) - (has_last ? 1 : 0);
  while (place > 0 && place < string.size() && edit.project.ledger.is_made(string.welds[place - 1])) --place;
  if (place == 0)
    throw InputError("every weld is made up to the string's end, so the section has no place to go back to");

  std::vector<LaidPlace> places = laid_places(string);
  const bool is_own_stalk = (options.stalks || options.stalk_length_m) && section.pipes() > 2 &&
                            place == string.without_items(edit.project.lot()).first +
                                         string.without_items(edit.project.lot()).count;
  const std::uint32_t label = places[place - 1].stalk_label + (is_own_stalk ? 1 : 0);
  for (std::uint32_t nth = 0; nth < section.pipes(); ++nth)
    places.insert(places.begin() + place + nth, {section.entry_at(nth), label});
  edit.notes.push_back(fmt::format("the section of {} pipes with {} goes back at the string's end",
                                   section.pipes(), edit.project.lot().names[pipe]));
  lay_anew(edit, std::move(places), section.welds);
}

void move_section(Edit& edit, const Section& section, std::uint32_t weld) {
  const String& string = edit.string();
  if (section.place == weld + 1) return;
  std::vector<LaidPlace> places = laid_places(string);
  const auto first = places.begin() + section.place, last = first + section.pipes();
  if (!is_whole_stalks(string, section) || !starts_a_stalk(string, weld + 1))
    for (LaidPlace& place : std::span(first, last)) place.stalk_label = string.stalk_at(weld + 1);
  std::rotate(places.begin() + weld + 1, first, last);
  lay_anew(edit, std::move(places));
}

}  // namespace pipefit
