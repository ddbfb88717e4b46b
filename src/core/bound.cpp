#include "core/bound.hpp"

#include <algorithm>
#include <cstring>

namespace pipefit {
namespace {

/// NaN, which stands for no figure, equals itself here.
template <typename Number>
bool have_same_bits(const std::vector<Number>& a, const std::vector<Number>& b) {
  return &a == &b || (a.size() == b.size() &&
                      (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(Number)) == 0));
}

/// Whether every pair of ends fits as it did.
bool has_same_pairs(const Rules& was, const Rules& now) {
  const auto for_pairs = [](PlanOptions options) {
    std::tie(options.limit_mm, options.zones, options.stalks, options.stalk_length_m) =
        std::tuple(0.0F, std::vector<Zone>(), std::nullopt, std::nullopt);
    options.seams_on_datum = false;
    options.bore_range_mm = options.outside_range_mm = std::nullopt;
    options.max_out_of_roundness_mm = options.max_outside_out_of_roundness_mm = options.max_wall_mm =
        std::nullopt;
    return options;
  };
  const PlanOptions& options = now.options();
  return for_pairs(was.options()) == for_pairs(options) && have_same_bits(was.lot().radii, now.lot().radii) &&
         (!(options.wall_limits().any() || options.counterbore) ||
          have_same_bits(was.lot().outside, now.lot().outside)) &&
         (!options.has_seam_rule() || have_same_bits(was.lot().seams_deg, now.lot().seams_deg));
}

bool has_same_limits(const Rules& was, const Rules& now) {
  return was.options().limit_mm == now.options().limit_mm && was.options().zones == now.options().zones &&
         (now.options().zones.empty() || was.lot().lengths_m == now.lot().lengths_m);
}

/// Whether every string that is allowed now was allowed before.
bool is_narrower(const Rules& was, const Rules& now, const String& string) {
  for (Pipe pipe = 0; pipe < now.lot().pipes(); ++pipe)
    if (now.is_usable(pipe) && !was.is_usable(pipe)) return false;
  for (const Section& section : was.yard().sections)
    for (std::size_t nth = 0; nth < section.welds.size(); ++nth)
      if (const std::size_t at = section.place + nth; at >= string.welds.size() ||
                                                      string.welds[at].fixed != section.welds[nth].fixed ||
                                                      now.made_weld(string.welds[at].fixed) == nullptr)
        return false;
  const PlanOptions& options = now.options();
  if (!options.reach && options.pins.empty() && !options.most_turns() && !options.seam_within) return true;
  // A pipe that leaves the rack out of turn no longer stands in the way, and loses its pin.
  std::vector<Pipe> rack = was.yard().rack;
  std::erase_if(rack, [&](Pipe pipe) {
    return now.is_built(pipe) && (!options.reach || now.number_in_sections(pipe) <= now.lead_pipes());
  });
  return (rack == now.yard().rack || !options.has_place_rule()) &&
         now.yard().taken.size() <= was.yard().taken.size();
}

}  // namespace

Bound Bound::under(const Rules& now, const String& string,
                   const std::function<float(const Weld&)>& judged_mm) const {
  const bool holds =
      rules && pipes == string.size() && has_same_pairs(*rules, now) && is_narrower(*rules, now, string);
  Bound left = holds ? *this : Bound{};
  if (holds && (!has_same_limits(*rules, now) || rules->usable_pipes() != now.usable_pipes()))
    left = {worst_mm, limiting_ends};
  const auto zones = now.zones_along(string.entries());
  for (std::size_t at = 0; holds && at < string.welds.size(); ++at) {
    const Weld& weld = string.welds[at];
    if (now.made_weld(weld.fixed) == nullptr || rules->made_weld(weld.fixed) != nullptr) continue;
    // While the welds that have been made stay under a bound, one of the others must still reach it.
    const float hilo = judged_mm(weld), limit = now.options().limit_in(zones[at]);
    if (hilo >= left.worst_mm) left.worst_mm = 0;
    if (double{hilo} / limit >= left.worst_share) left.worst_share = 0;
    if (!passes(hilo, limit) && left.failing > 0) --left.failing;
  }
  std::erase_if(left.limiting_ends,
                [&](End end) { return left.worst_mm == 0 || !now.is_usable(end.pipe()); });
  left.rules = std::make_shared<const Rules>(now);
  left.pipes = string.size();
  return left;
}

}  // namespace pipefit
