#include "core/string.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

Entries String::entries() const {
  Entries all(size());
  for (std::size_t place = 0; place < all.size(); ++place) all[place] = entry_at(place);
  return all;
}

std::vector<Pipe> String::pipes() const {
  std::vector<Pipe> all(size());
  std::ranges::transform(entries(), all.begin(), &End::pipe);
  return all;
}

std::uint32_t String::stalk_at(std::size_t place) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(stalks, place % size(), {}, &Stalk::first) -
                                    stalks.begin() - 1);
}

std::uint32_t String::cut_ends() const {
  std::uint32_t count = 0;
  for (const Weld& weld : welds) count += pipefit::cut_ends(weld.cuts);
  return count;
}

std::uint32_t String::turns(const Lot& lot) const {
  const auto is_turned = [&](End entry) { return entry.side() == Side::south && !lot.is_item(entry.pipe()); };
  return static_cast<std::uint32_t>(std::ranges::count_if(entries(), is_turned));
}

Stalk String::without_items(const Lot& lot, Stalk run) const {
  if (run.count > 0 && lot.is_item(entry_at(run.first).pipe())) run = {run.first + 1, run.count - 1};
  if (run.count > 0 && lot.is_item(entry_at(run.first + run.count - 1).pipe())) --run.count;
  return run;
}

double String::length_m(const Lot& lot, const Stalk& stalk) const {
  double micrometres = 0;  // They add exactly, so three 12.2 m pipes are 36.6 m.
  for (std::uint32_t place = stalk.first; place < stalk.first + stalk.count; ++place)
    micrometres += std::round(lot.lengths_m[entry_at(place).pipe()] * 1e6);
  return micrometres / 1e6;
}

std::vector<double> String::weld_metres(const Lot& lot) const {
  std::vector<double> metres(welds.size());
  for (std::size_t at = 0; at < welds.size(); ++at)
    metres[at] = (at == 0 ? 0 : metres[at - 1]) + lot.lengths_m[welds[at].fixed.pipe()];
  return metres;
}

std::vector<double> String::seam_rolls_deg(const Lot& lot) const {
  std::vector<double> rolls{first_seam_deg};
  for (const Weld& weld : welds) rolls.push_back(signed_degrees(rolls.back() + seam_offset_deg(weld, lot)));
  return rolls;
}

double seam_offset_deg(const Weld& weld, const Lot& lot) {
  return signed_degrees(mark_deg(weld.step, lot.points) - lot.seam_deg(weld.fixed) -
                        lot.seam_deg(weld.loose));
}

}  // namespace pipefit
