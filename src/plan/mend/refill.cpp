#include "plan/mend/refill.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace pipefit::planning {
namespace {

/// Takes from the `spares`, which lie the nearest first, the one that goes best after the string so far and
/// before the `next` pipe.
End take_best(Judge& judge, std::vector<Pipe>& spares, const Entries& so_far, std::optional<End> next) {
  const PlanOptions& options = judge.options();
  const auto badness = [&](End entry) {
    const float before = so_far.empty() ? 0 : judge.fit(so_far.back().other(), entry).hilo;
    const float after = next ? judge.fit(entry.other(), *next).hilo : 0;
    return std::tuple(!judge.may_enter(entry, static_cast<std::uint32_t>(so_far.size())),
                      options.most_turns() && entry.side() == Side::south,
                      (passes(before, options.limit_mm) ? 0 : 1) + (passes(after, options.limit_mm) ? 0 : 1),
                      std::max(before, after));
  };
  std::vector<End> entries;
  for (const Pipe pipe :
       std::span(spares).first(std::min<std::size_t>(spares.size(), options.reach.value_or(spares.size()))))
    entries.insert(entries.end(), {End::of(pipe, Side::north), End::of(pipe, Side::south)});
  const End best = std::ranges::min(entries, {}, badness);
  std::erase(spares, best.pipe());
  return best;
}

}  // namespace

Entries refilled(Judge& judge, const Rules& rules, const Entries& entries) {
  std::vector<bool> is_in(rules.lot().pipes());
  for (const End entry : entries) is_in[entry.pipe()] = true;
  std::vector<Pipe> spares = rules.yard().rack;
  std::erase_if(spares, [&](Pipe pipe) -> bool { return is_in[pipe]; });
  const auto is_usable = [&](End entry) { return rules.is_usable(entry.pipe()); };
  auto size = static_cast<std::uint32_t>(std::ranges::count_if(entries, is_usable));

  Entries filled;
  for (auto at = entries.begin(); at != entries.end(); ++at) {
    if (is_usable(*at)) {
      filled.push_back(*at);
    } else if (size < judge.wanted_pipes()) {
      const bool has_next = at + 1 != entries.end() && is_usable(at[1]);
      filled.push_back(take_best(judge, spares, filled, has_next ? std::optional(at[1]) : std::nullopt));
      ++size;
    }
  }
  // More pipes go in before whatever must close the string.
  const auto is_last = [&](const Rules::PinnedPipe& pin) { return pin.binds && !pin.place; };
  std::size_t open =
      filled.size() - (rules.end_item() ? 1 : 0) - (std::ranges::any_of(rules.pins(), is_last) ? 1 : 0);
  while (open > 0 && open < filled.size() && judge.is_locked(filled[open])) --open;
  const Entries closing(filled.begin() + static_cast<std::ptrdiff_t>(std::min(open, filled.size())),
                        filled.end());
  filled.resize(filled.size() - closing.size());
  while (filled.size() + closing.size() < judge.wanted_pipes()) {
    const bool is_final = !closing.empty() && filled.size() + closing.size() + 1 == judge.wanted_pipes();
    filled.push_back(
        take_best(judge, spares, filled, is_final ? std::optional(closing.front()) : std::nullopt));
  }
  for (std::size_t at = filled.size(); at-- > 0 && filled.size() + closing.size() > judge.wanted_pipes();)
    if (judge.is_movable(filled[at].pipe())) filled.erase(filled.begin() + static_cast<std::ptrdiff_t>(at));
  filled.insert(filled.end(), closing.begin(), closing.end());
  return filled;
}

}  // namespace pipefit::planning
