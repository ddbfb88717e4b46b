#include "core/rules.hpp"

#include <algorithm>
#include <utility>

namespace pipefit {

Rules::Rules(std::shared_ptr<const Lot> lot, PlanOptions options, Yard yard)
    : lot_(std::move(lot)),
      options_(std::move(options)),
      yard_(std::move(yard)),
      is_usable_(lot_->pipes()),
      section_numbers_(lot_->pipes()),
      is_built_(lot_->pipes()),
      made_(yard_.sections.empty() ? 0 : lot_->ends()) {
  take_items();
  std::vector<std::pair<Pipe, std::uint32_t>> settled;  // The pipes that facts have placed.
  std::uint32_t turns = 0;
  const auto settle = [&](End entry, std::uint32_t place) {
    if (lot_->is_item(entry.pipe())) return;
    settled.emplace_back(entry.pipe(), place);
    turns += entry.side() == Side::south ? 1 : 0;
  };
  for (std::uint32_t number = 0; number < yard_.sections.size(); ++number) {
    const Section& section = yard_.sections[number];
    for (std::uint32_t nth = 0; nth < section.welds.size(); ++nth)
      made_[section.welds[nth].fixed.index] = {{number, nth}};
    for (std::uint32_t nth = 0; nth < section.pipes(); ++nth) {
      const End entry = section.entry_at(nth);
      if (is_in_section(entry.pipe())) continue;  // A ring's last section may end on its first pipe.
      settle(entry, section.place + nth);
      section_numbers_[entry.pipe()] = ++usable_pipes_;
      is_built_[entry.pipe()] = !section.welds.empty();
      is_usable_[entry.pipe()] = true;
    }
  }
  for (const Yard::Taken& taken : yard_.taken)
    if (!is_built(taken.loose.pipe())) settle(taken.loose, taken.place);
  for (const Pipe pipe : yard_.rack) is_usable_[pipe] = true;
  usable_pipes_ += static_cast<std::uint32_t>(yard_.rack.size());
  const std::uint32_t most_turns = options_.most_turns().value_or(lot_->pipes());
  turns_left_ = most_turns - std::min(turns, most_turns);

  take_pins(settled);
}

void Rules::take_items() {
  std::vector<Section>& sections = yard_.sections;
  std::erase_if(sections, [](const Section& section) { return section.welds.empty(); });
  const auto find = [&](const std::optional<EndItem>& item) -> std::optional<End> {
    if (!item) return std::nullopt;
    const std::optional<Pipe> pipe = lot_->find(item->name);
    if (!pipe || !lot_->is_item(*pipe))
      throw InputError(fmt::format("{} is no end item of this lot", item->name));
    return End::of(*pipe, item->side);
  };
  if (const std::optional<End> welded = find(options_.start_with)) start_item_ = welded->other();
  end_item_ = find(options_.end_with);
  if (start_item_.has_value() != std::exchange(yard_.has_start_item, start_item_.has_value())) {
    for (Section& section : sections)
      section.place = start_item_ ? section.place + 1 : std::max(section.place, 1U) - 1;
    for (Yard::Taken& taken : yard_.taken) taken.place += start_item_ ? 1 : -1;
  }
  for (const Section& section : sections)
    for (std::uint32_t nth = 0; !lot_->items.empty() && nth < section.pipes(); ++nth)
      if (const End entry = section.entry_at(nth);
          lot_->is_item(entry.pipe()) && !(entry == start_item_ && section.place + nth == 0) &&
          !(entry == end_item_ && &section == &sections.back() && nth + 1 == section.pipes()))
        throw InputError(
            fmt::format("{} is welded already, so --start-with and --end-with must leave it as it is: "
                        "cut its weld out first",
                        lot_->names[entry.pipe()]),
            section.place + nth == 0 ? "start-with" : "end-with");
  if (start_item_ && (sections.empty() || sections.front().entry() != start_item_))
    sections.insert(sections.begin(), {.seam_deg = NAN, .item = *start_item_});
  if (end_item_ && (sections.empty() || sections.back().exit() != end_item_->other()))
    sections.push_back({.place = lot_->pipes(), .seam_deg = NAN, .item = *end_item_});
}

void Rules::take_pins(std::span<const std::pair<Pipe, std::uint32_t>> settled) {
  for (const Pin& pin : options_.pins) {
    const std::optional<Pipe> pipe = lot_->find(pin.pipe);
    if (!pipe)
      throw InputError(fmt::format("--pin {} cannot hold: there is no such pipe in this lot", pin.text()),
                       "pin");
    const bool may_lie = is_usable(*pipe) && !lot_->is_item(*pipe);
    if (pin.place == Pin::last) {
      const auto built = static_cast<std::uint32_t>(usable_pipes_ - yard_.rack.size()) - (end_item_ ? 1 : 0);
      const bool is_closed = end_item_ && is_built(end_item_->pipe());
      // Other pipes can follow the one that the string has so far, and then it is not the last.
      const bool can_be_last =
          is_built(*pipe)
              ? number_in_sections(*pipe) == built &&
                    (built > lead_pipes() || lead_pipes() + (end_item_ ? 1 : 0) >= wanted_places())
              : !is_closed && lead_pipes() + (end_item_ ? 1 : 0) < wanted_places() &&
                    std::ranges::count(settled, *pipe, &std::pair<Pipe, std::uint32_t>::first) == 0;
      pins_.push_back({*pipe, std::nullopt, may_lie && can_be_last});
      continue;
    }
    const std::uint32_t place = pin.place - (start_item_ ? 0 : 1);
    const auto contradicts = [&](const auto& fact) {
      return (fact.first == *pipe) != (fact.second == place);
    };
    pins_.push_back(
        {*pipe, place,
         may_lie && pin.place + items() <= usable_pipes_ && std::ranges::none_of(settled, contradicts)});
  }
}

std::uint32_t Rules::places_for(std::uint32_t pipes) const {
  if (end_item_ && sections_ahead().empty()) return lead_pipes();
  return std::min(pipes, usable_pipes_ - items()) + items();
}

std::vector<std::uint32_t> Rules::places_ahead(std::uint32_t places) const {
  const auto closes = [&](const Section& section) {
    const Pipe last = section.exit().pipe();
    return (end_item_ && last == end_item_->pipe()) || std::ranges::any_of(pins_, [&](const PinnedPipe& pin) {
             return pin.binds && !pin.place && pin.pipe == last;
           });
  };
  const std::span<const Section> ahead = sections_ahead();
  std::vector<std::uint32_t> firsts(ahead.size());
  for (std::size_t at = ahead.size(); at-- > 0;)
    firsts[at] = closes(ahead[at]) ? places -= std::min(places, ahead[at].pipes()) : ahead[at].place;
  return firsts;
}

const Weld* Rules::made_weld(End fixed) const {
  if (made_.empty() || !made_[fixed.index]) return nullptr;
  const auto [section, nth] = *made_[fixed.index];
  return &yard_.sections[section].welds[nth];
}

bool Rules::awaits_scan(const Weld& weld) const {
  return std::ranges::binary_search(yard_.void_scans, weld.fixed) ||
         std::ranges::binary_search(yard_.void_scans, weld.loose);
}

std::vector<std::optional<std::uint32_t>> Rules::zones_along(std::span<const End> entries) const {
  std::vector<std::optional<std::uint32_t>> zones(entries.size());
  double metres = 0;
  for (std::size_t at = 0; !options_.zones.empty() && at < entries.size(); ++at)
    zones[at] = options_.zone_at(at + 1, metres += lot_->lengths_m[entries[at].pipe()]);
  return zones;
}

}  // namespace pipefit
