#include "plan/mend/drafting.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "plan/mend/chains.hpp"

namespace pipefit::planning {
namespace {

constexpr std::size_t most_kept = 200;
constexpr std::uint32_t longest_chain = 8;
constexpr std::uint32_t enough_choices = 5;
constexpr std::uint32_t most_of_one_length = 150;  ///< They differ only in their windows.
constexpr std::size_t most_spare_sites = 48;
constexpr int most_detours = 12;

std::size_t hash_of(const Entries& entries) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(End)});
}

class Drafting {
 public:
  Drafting(Judge& judge, Length length) : judge_(judge), effort_(judge.effort()), length_(length) {}

  std::vector<Draft> run(std::vector<Entries> starts) && {
    std::vector<Draft> firsts;
    for (Entries& start : starts) keep(firsts.emplace_back(judge_.draft(std::move(start))));
    const Work budget = std::min<Work>(200'000'000 + Work{200'000} * judge_.lot().pipes(), 2'000'000'000);
    // Many faults share the partners that are measured for them.
    deadline_ = effort_.after(budget * std::min<Work>(1 + firsts.front().failing.size() / 6, 8));
    for (Draft& first : firsts) descend(std::move(first));
    // A draft that lacks a pipe may yet beat one that was made whole at once.
    for (int detour = 0; detour < most_detours && !effort_.past(deadline_); ++detour) {
      const auto promise = [&](const Draft& draft) {
        const Score& score = draft.score;
        return std::tuple(score.is_whole() || descended_.contains(hash_of(draft.entries)), score.broken,
                          score.failing, score.changed + score.lacking);
      };
      const Draft next = *std::ranges::min_element(kept_, {}, promise);
      const Score& best = kept_.front().score;
      if (std::get<0>(promise(next)) || next.score.failing > best.failing ||
          (best.is_whole() && next.score.changed + next.score.lacking > best.changed))
        break;
      descend(next);
    }
    return std::move(kept_);
  }

 private:
  /// Drafts that are not whole keep a share of the room, as detours start from them.
  void keep(const Draft& draft) {
    if (!seen_.insert(hash_of(draft.entries)).second) return;
    kept_.insert(std::ranges::upper_bound(kept_, draft.score, {}, &Draft::score), draft);
    if (kept_.size() <= most_kept) return;
    const auto surplus = kept_.begin() + most_kept * 3 / 4;
    kept_.erase(surplus->score.is_whole() ? surplus : kept_.end() - 1);
  }

  bool is_too_short(const Draft& draft, const Draft& from) const {
    return length_ == Length::kept && draft.score.lacking > from.score.lacking;
  }

  /// Takes the faults one by one, until none is left that a chain cures.
  void descend(Draft draft) {
    std::set<End> incurable;
    descended_.insert(hash_of(draft.entries));
    while (!draft.score.is_whole() && !effort_.past(deadline_)) {
      const auto next = std::ranges::find_if(
          draft.failing, [&](std::uint32_t place) { return !incurable.contains(draft.entries[place]); });
      const bool is_last = next == draft.failing.end();
      if (is_last && draft.score.broken + draft.score.lacking == 0) break;
      std::optional<Draft> better =
          improve(draft, is_last ? sites_for_length(draft) : std::vector<Chains::Site>{{*next}});
      if (better) {
        draft = std::move(*better);
        descended_.insert(hash_of(draft.entries));
      } else if (is_last) {
        break;
      } else {
        incurable.insert(draft.entries[*next]);
      }
    }
    for (const std::uint32_t place : draft.failing) soften(draft, place);
  }

  std::vector<Chains::Site> sites_for_length(const Draft& draft) const {
    std::vector<Chains::Site> sites{{static_cast<std::uint32_t>(draft.entries.size())}, {0}};
    for (const std::uint32_t place :
         std::span(draft.fresh).first(std::min<std::size_t>(draft.fresh.size(), 16)))
      sites.push_back({place});
    std::vector<bool> is_in(judge_.lot().pipes());
    for (const End entry : draft.entries) is_in[entry.pipe()] = true;
    for (End end; end.index < judge_.lot().ends() && sites.size() < most_spare_sites &&
                  draft.entries.size() < judge_.wanted_pipes();
         ++end.index)
      if (!is_in[end.pipe()] && judge_.is_movable(end.pipe()) && judge_.may_enter(end, judge_.wanted_pipes()))
        sites.push_back({.spare = end});
    return sites;
  }

  /// The share of what is left of the budget that one of the draft's faults may take.
  Work deadline_for(const Draft& draft) const {
    const Work left = effort_.past(deadline_) ? 0 : deadline_ - effort_.after(0);
    return effort_.after(left / (2 + draft.failing.size() / 2));
  }

  /// Tries ever longer chains, until one cures a fault and leaves no other in its place.
  std::optional<Draft> improve(const Draft& draft, const std::vector<Chains::Site>& sites) {
    const Score& from = draft.score;
    const bool is_final = from.failing <= 1 && from.lacking <= 1;
    std::optional<Draft> best;
    std::uint32_t cures = 0;
    const Chains::Found found = [&](Entries entries) {
      Draft next = judge_.draft(std::move(entries));
      if (next.score.faults() >= from.faults() || is_too_short(next, draft)) return true;
      const bool is_new = !seen_.contains(hash_of(next.entries));
      if (next.score.broken < std::max(from.broken, 1U) && next.score.lacking < std::max(from.lacking, 1U) &&
          (is_new || cures == 0))
        ++cures;
      keep(next);
      if (!best || next.score < best->score) best = std::move(next);
      return cures < most_of_one_length;
    };
    Chains chains(judge_, draft.entries);
    const Work deadline = deadline_for(draft);
    // Under a seam sector many drafts come to nothing.
    const std::uint32_t enough = judge_.options().seam_within ? 40 : is_final ? enough_choices : 1;
    for (std::uint32_t welds = 1, last = longest_chain; welds <= last && cures < enough; ++welds) {
      for (const Chains::Site& site : sites)
        if (cures < most_of_one_length) chains.search(site, {welds, false, deadline}, found);
      if (cures > 0) last = std::min(last, welds + 2);
      if (best && !is_final && best->score.lacking <= from.lacking) last = std::min(last, welds + 1);
    }
    return best;
  }

  /// Where a weld must fail, looks for a string in which it fails by less.
  void soften(const Draft& draft, std::uint32_t place) {
    if (draft.score.excess == 0 && draft.score.lacking == 0) return;
    const Chains::Found found = [&](Entries entries) {
      if (const Draft next = judge_.draft(std::move(entries));
          next.score < draft.score && !is_too_short(next, draft))
        keep(next);
      return true;
    };
    Chains chains(judge_, draft.entries);
    const Work deadline = std::min(deadline_for(draft), effort_.after(20'000'000));
    for (std::uint32_t welds = 1; welds <= 4; ++welds) chains.search({place}, {welds, true, deadline}, found);
  }

  Judge& judge_;
  Effort& effort_;
  Length length_;
  Work deadline_ = 0;
  std::vector<Draft> kept_;
  std::unordered_set<std::size_t> seen_;
  std::unordered_set<std::size_t> descended_;
};

}  // namespace

std::vector<Draft> find_drafts(Judge& judge, std::vector<Entries> starts, Length length) {
  return Drafting(judge, length).run(std::move(starts));
}

}  // namespace pipefit::planning
