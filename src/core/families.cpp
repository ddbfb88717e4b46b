#include "core/families.hpp"

#include <algorithm>

namespace pipefit {
namespace {

struct Span {
  float least = 0, greatest = 0;
  std::uint32_t index = 0;

  friend auto operator<=>(const Span&, const Span&) = default;
};

std::vector<bool> largest_set(std::vector<Span> pipes, std::uint32_t in_lot, float limit) {
  std::ranges::sort(pipes);
  // A wide host with the pipes that fit it, or else the window that starts with the host.
  const auto members = [&](const Span& host) {
    const bool is_wide = host.greatest - host.least > limit;
    const auto first = std::ranges::partition_point(pipes, [&](const Span& pipe) {
      return is_wide ? host.greatest - pipe.least > limit : pipe.least < host.least;
    });
    std::vector<std::uint32_t> found;
    if (is_wide) found.push_back(host.index);
    for (auto pipe = first; pipe != pipes.end() && pipe->least - host.least <= limit; ++pipe)
      if (pipe->greatest - host.least <= limit) found.push_back(pipe->index);
    return found;
  };
  std::vector<std::uint32_t> best;
  for (const bool wants_wide : {false, true})
    for (const Span& host : pipes)
      if ((host.greatest - host.least > limit) == wants_wide)
        if (auto found = members(host); found.size() > best.size()) best = std::move(found);
  std::vector<bool> is_member(in_lot);
  for (const std::uint32_t pipe : best) is_member[pipe] = true;
  return is_member;
}

}  // namespace

std::size_t Families::wide_ends() const {
  return static_cast<std::size_t>(std::ranges::count(ends, 0, &OfEnd::family)) - item_ends;
}

std::size_t Families::any_order_pipes() const {
  return static_cast<std::size_t>(std::ranges::count(any_order, true));
}

Families find_families(const Lot& lot, float limit_mm) {
  Families families;
  std::vector<Span> narrow, pipes;
  for (End end; end.index < lot.ends(); ++end.index) {
    const auto [least, greatest] = std::ranges::minmax(lot.profile(end));
    families.ends.push_back({least, greatest});
    if (lot.is_item(end.pipe())) {
      ++families.item_ends;
      continue;
    }
    if (greatest - least <= limit_mm) narrow.push_back({least, greatest, end.index});
    if (end.side() == Side::north) pipes.push_back({least, greatest, end.pipe()});
    pipes.back() = {std::min(pipes.back().least, least), std::max(pipes.back().greatest, greatest),
                    end.pipe()};
  }
  std::ranges::sort(narrow);
  for (auto first = narrow.begin(); first != narrow.end(); ++first) {
    if (families.ends[first->index].family != 0) continue;
    ++families.count;
    for (auto end = first; end != narrow.end() && end->least - first->least <= limit_mm; ++end)
      if (std::uint32_t& family = families.ends[end->index].family;
          family == 0 && end->greatest - first->least <= limit_mm)
        family = families.count;
  }
  families.any_order = largest_set(std::move(pipes), lot.pipes(), limit_mm);
  return families;
}

}  // namespace pipefit
