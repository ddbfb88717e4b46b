#include "match/partner_lists.hpp"

#include <algorithm>
#include <limits>

namespace pipefit {
namespace {

constexpr Partner vacant{std::numeric_limits<float>::infinity(), {std::numeric_limits<std::uint32_t>::max()}};

}  // namespace

PartnerLists::PartnerLists(std::uint32_t ends)
    : partners_(ends * length, vacant), farthest_(ends, vacant.hilo) {}

void PartnerLists::add(const Band& band) {
  const float* hilo = band.hilo.data();
  for (End i{band.rows.first}; i.index < band.rows.last; ++i.index)
    for (End j{i.index + 1}; j.index < band.rows.ends; ++j.index, ++hilo) {
      if (*hilo <= farthest_[i.index]) offer(i, {*hilo, j});
      if (*hilo <= farthest_[j.index]) offer(j, {*hilo, i});
    }
}

void PartnerLists::offer(End end, Partner partner) {
  const auto list = std::span(partners_).subspan(end.index * length, length);
  if (partner.end.pipe() == end.pipe() || partner >= list.back()) return;
  const auto place = std::upper_bound(list.begin(), list.end(), partner);
  if (place != list.begin() && place[-1] == partner) return;
  std::copy_backward(place, list.end() - 1, list.end());
  *place = partner;
  farthest_[end.index] = list.back().hilo;
}

std::span<const Partner> PartnerLists::of(End end) const {
  const auto list = std::span(partners_).subspan(end.index * length, length);
  return {list.begin(), std::lower_bound(list.begin(), list.end(), vacant)};
}

}  // namespace pipefit
