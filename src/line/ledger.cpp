#include "line/ledger.hpp"

#include <algorithm>
#include <iterator>

namespace pipefit {
namespace {

std::vector<Event> lasting_events(const Ledger& ledger) {
  std::vector<Event> events;
  std::ranges::copy_if(*ledger.events, std::back_inserter(events),
                       [](const Event& event) { return !event.can_be_undone() && !event.is_decision(); });
  return events;
}

}  // namespace

MadeWeld MadeWeld::of(const String& string, std::size_t weld, std::uint32_t revisions, float limit_mm) {
  const Weld& own = string.welds[weld];
  return {own.fixed, own.loose, own.step, {string.stalk_at(weld), string.stalk_at(weld + 1)},
          revisions, limit_mm};
}

const MadeWeld* Ledger::made_on(End fixed) const {
  const auto found = std::ranges::lower_bound(made, fixed, {}, &MadeWeld::fixed);
  return found != made.end() && found->fixed == fixed ? &*found : nullptr;
}

void Ledger::set_made(const String& string, const std::vector<bool>& is_made, const Rules& rules) {
  const auto zones = rules.zones_along(string.entries());
  std::vector<MadeWeld> now(aside.size());
  std::ranges::transform(aside, now.begin(), [&](const Weld& weld) { return *made_on(weld.fixed); });
  for (std::size_t at = 0; at < string.welds.size(); ++at)
    if (const MadeWeld* known = made_on(string.welds[at].fixed); is_made[at])
      now.push_back(known != nullptr ? *known
                                     : MadeWeld::of(string, at, static_cast<std::uint32_t>(revisions->size()),
                                                    rules.options().limit_in(zones[at])));
  std::ranges::sort(now, {}, &MadeWeld::fixed);
  made = std::move(now);
}

std::vector<bool> Ledger::made_along(const String& string) const {
  std::vector<bool> all(string.welds.size());
  for (std::size_t at = 0; at < all.size(); ++at) all[at] = is_made(string.welds[at]);
  return all;
}

std::set<End> Ledger::gauged() const {
  std::set<End> ends;
  for (const Reading& reading : *readings)
    if (reading.counts()) ends.insert(reading.fixed);
  return ends;
}

std::vector<Pipe> Ledger::pipes(SetAside state) const {
  std::vector<Pipe> found;
  for (const auto& [pipe, own] : set_aside)
    if (own == state) found.push_back(pipe);
  return found;
}

void Ledger::send_to_back(Pipe pipe) {
  std::erase(returned, pipe);
  returned.push_back(pipe);
}

void Ledger::add(Event event) {
  std::vector<Event> all = *events;
  all.push_back(std::move(event));
  events = std::move(all);
}

Issued Ledger::as_issued(const String& string) const {
  Issued issued{.first_seam_deg = string.first_seam_deg};
  issued.marks.reserve(string.welds.size());
  for (const Weld& weld : string.welds)
    issued.marks.push_back({weld.tag,
                            weld.fixed,
                            weld.loose,
                            weld.step,
                            awaits_scan(weld),
                            {weld.cuts[0].radius_mm, weld.cuts[1].radius_mm}});
  for (std::uint32_t place = 0; place < string.size(); ++place)
    issued.stalks.emplace_back(string.entry_at(place).pipe(), string.stalk_at(place));
  return issued;
}

Yard Ledger::yard(const Lot& lot, const String& string) const {
  Yard yard{.void_scans = {void_scans.begin(), void_scans.end()},
            .has_start_item = !string.welds.empty() && lot.is_item(string.entry_at(0).pipe())};
  std::vector<bool> is_on_rack(lot.pipes(), true);
  for (const End end : void_scans) is_on_rack[end.pipe()] = false;
  for (const Pipe pipe : string.pipes()) is_on_rack[pipe] = true;
  for (const auto& [pipe, state] : set_aside) is_on_rack[pipe] = false;
  const std::vector<double> seams = made.empty() ? std::vector<double>() : string.seam_rolls_deg(lot);
  for (std::uint32_t at = 0; at < string.welds.size(); ++at) {
    const Weld& weld = string.welds[at];
    if (taken.contains({weld.fixed, weld.loose})) yard.taken.push_back({weld.fixed, weld.loose, at + 1});
    if (!is_made(weld) || set_aside.contains(weld.fixed.pipe())) continue;
    if (yard.sections.empty() || yard.sections.back().exit() != weld.fixed)
      yard.sections.push_back({.place = at, .seam_deg = seams[at]});
    yard.sections.back().welds.push_back(weld);
    is_on_rack[weld.fixed.pipe()] = is_on_rack[weld.loose.pipe()] = false;
  }
  std::vector<bool> is_returned(lot.pipes());
  for (const Pipe pipe : returned) is_returned[pipe] = true;
  std::ranges::copy_if(lot.rack(), std::back_inserter(yard.rack),
                       [&](Pipe pipe) { return is_on_rack[pipe] && !is_returned[pipe]; });
  std::ranges::copy_if(returned, std::back_inserter(yard.rack),
                       [&](Pipe pipe) { return is_on_rack[pipe] && !lot.is_item(pipe); });
  return yard;
}

bool Ledger::has_lasting_facts_of(const Ledger& other) const {
  return readings == other.readings && revisions == other.revisions && void_scans == other.void_scans &&
         (events == other.events || lasting_events(*this) == lasting_events(other));
}

Ledger Ledger::rewound_to(Ledger other) const {
  std::tie(other.readings, other.revisions, other.void_scans) = std::tie(readings, revisions, void_scans);
  std::vector<Event> all = *events;
  std::erase_if(all, [](const Event& event) { return event.can_be_undone(); });
  std::ranges::copy_if(*other.events, std::back_inserter(all), &Event::can_be_undone);
  std::ranges::stable_sort(all, {}, [](const Event& event) { return event.stamp.order; });
  other.events = std::move(all);
  const std::set<End> lasting = gauged();
  std::erase_if(other.made, [&](const MadeWeld& weld) { return lasting.contains(weld.fixed); });
  for (const End fixed : lasting) other.made.push_back(*made_on(fixed));
  std::ranges::sort(other.made, {}, &MadeWeld::fixed);
  return other;
}

}  // namespace pipefit
