#include "core/rules.hpp"

#include <algorithm>

namespace pipefit {

Rules::Rules(std::shared_ptr<const Lot> lot, PlanOptions options, Yard yard)
    : lot_(std::move(lot)),
      options_(std::move(options)),
      yard_(std::move(yard)),
      is_usable_(lot_->pipes()),
      built_numbers_(lot_->pipes()),
      made_(yard_.sections.empty() ? 0 : lot_->ends()) {
  std::vector<std::pair<Pipe, std::uint32_t>> settled;  // The pipes that facts have placed.
  std::uint32_t turns = 0;
  const auto settle = [&](End entry, std::uint32_t place) {
    settled.emplace_back(entry.pipe(), place);
    turns += entry.side() == Side::south ? 1 : 0;
  };
  for (std::uint32_t number = 0; number < yard_.sections.size(); ++number) {
    const Section& section = yard_.sections[number];
    for (std::uint32_t nth = 0; nth < section.welds.size(); ++nth)
      made_[section.welds[nth].fixed.index] = {{number, nth}};
    for (std::uint32_t nth = 0; nth < section.pipes(); ++nth) {
      const End entry = section.entry_at(nth);
      if (is_built(entry.pipe())) continue;  // A ring's last section may end on its first pipe.
      settle(entry, section.place + nth);
      built_numbers_[entry.pipe()] = ++usable_pipes_;
      is_usable_[entry.pipe()] = true;
    }
  }
  for (const Yard::Taken& taken : yard_.taken)
    if (!is_built(taken.loose.pipe())) settle(taken.loose, taken.place);
  for (const Pipe pipe : yard_.rack) is_usable_[pipe] = true;
  usable_pipes_ += static_cast<std::uint32_t>(yard_.rack.size());
  const std::uint32_t most_turns = options_.most_turns().value_or(lot_->pipes());
  turns_left_ = most_turns - std::min(turns, most_turns);

  for (const Pin& pin : options_.pins) {
    const std::optional<Pipe> pipe = lot_->find(pin.pipe);
    if (!pipe)
      throw InputError(
          fmt::format("--pin {}@{} cannot hold: there is no such pipe in this lot", pin.pipe, pin.place),
          "pin");
    const auto contradicts = [&](const auto& fact) {
      return (fact.first == *pipe) != (fact.second + 1 == pin.place);
    };
    pins_.push_back(
        {*pipe, pin.place - 1,
         is_usable(*pipe) && pin.place <= usable_pipes_ && std::ranges::none_of(settled, contradicts)});
  }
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
