#include "plan/mend.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/breach.hpp"
#include "plan/length.hpp"
#include "plan/mend/drafting.hpp"
#include "plan/mend/refill.hpp"
#include "plan/yard/rolls.hpp"
#include "plan/yard/yard_search.hpp"

namespace pipefit {
namespace {

using namespace planning;

constexpr std::size_t most_choices = 5;
constexpr std::uint32_t few_faults = 6;
constexpr Work rolling_budget = 400'000'000;
constexpr double wide_search_share = 0.4;  ///< Of a sort's budget.

/// The same pipes between the end items that the rules have now.
Entries with_items(const Rules& rules, Entries pipes) {
  std::erase_if(pipes, [&](End entry) { return rules.lot().is_item(entry.pipe()); });
  if (rules.start_item()) pipes.insert(pipes.begin(), *rules.start_item());
  if (rules.end_item()) pipes.push_back(*rules.end_item());
  return pipes;
}

/// The string's usable pipes as they lie, after its first section.
Entries closed_entries(const Rules& rules, const String& present) {
  Entries closed;
  for (std::uint32_t nth = 0; nth < rules.lead_pipes(); ++nth) closed.push_back(rules.lead()->entry_at(nth));
  for (const End entry : present.entries())
    if (const Pipe pipe = entry.pipe();
        rules.is_usable(pipe) &&
        !(rules.is_in_section(pipe) && rules.number_in_sections(pipe) <= rules.lead_pipes()))
      closed.push_back(entry);
  std::erase_if(closed, [&](End entry) { return rules.lot().is_item(entry.pipe()); });
  for (auto spare = rules.yard().rack.begin(); closed.size() < limits::min_pipes; ++spare)
    if (std::ranges::count(closed, *spare, &End::pipe) == 0) closed.push_back(End::of(*spare, Side::north));
  return with_items(rules, std::move(closed));
}

class Mender {
 public:
  Mender(const Rules& rules, PairSource& pairs, const String& present, const Damage& damage,
         const StalkCutter& cutter, const std::stop_token& stop)
      : rules_(rules),
        lot_(rules.lot()),
        options_(rules.options()),
        pairs_(pairs),
        present_(present),
        damage_(damage),
        cutter_(cutter),
        effort_({stop}),
        judge_(rules, pairs, present, damage, effort_) {}

  std::vector<Mend> run() && {
    std::vector<Draft> drafts = all_drafts();
    const Draft fewest_failing = std::ranges::min(drafts, {}, &Draft::score);
    rank_by_windows(drafts);
    const Work deadline = effort_.after(rolling_budget + Work{200'000} * lot_.pipes());
    for (const Draft& draft : drafts) {
      // A draft's score is the least that it can come to.
      const bool has_enough =
          ranked_.size() >= most_choices && rank(ranked_[most_choices - 1].score) <= rank(draft.score);
      if (draft.score.broken > 0 || has_enough || (!ranked_.empty() && effort_.past(deadline))) break;
      consider(draft);
    }
    if (ranked_.empty() || (keeps_length() && ranked_.front().score.lacking > 0) ||
        (!ranked_.front().score.is_whole() && !mends_without_partners(lot_) && !damage_.is_by_rules))
      search_widely(drafts.front().entries);
    if (fewest_failing.score.broken == 0) consider(fewest_failing);
    // A shorter string in which fewer welds fail is the last of the choices, if it is not among them.
    if (const auto other = std::ranges::min_element(ranked_, {}, &Ranked::score);
        other - ranked_.begin() >= std::ptrdiff_t{most_choices})
      std::iter_swap(other, ranked_.begin() + most_choices - 1);
    std::vector<Mend> mends;
    for (Ranked& ranked : std::span(ranked_).first(std::min(ranked_.size(), most_choices)))
      mends.push_back(std::move(ranked.mend));
    if (options_.counterbore) add_unmoved(mends);
    return mends;
  }

 private:
  struct Ranked {
    Score score;
    Mend mend;
  };

  /// Where ends may be cut, one choice is to leave every pipe where it is, with spares in the gaps or else at
  /// the end.
  void add_unmoved(std::vector<Mend>& mends) {
    ranked_.clear();
    for (const Entries& start : {with_items(rules_, present_.entries()), closed_entries(rules_, present_)})
      if (ranked_.empty() && (!damage_.has_swap || start == closed_entries(rules_, present_)))
        if (const Draft draft = judge_.draft(refilled(judge_, rules_, start)); draft.score.broken == 0)
          consider(draft);
    if (ranked_.empty() || std::ranges::any_of(mends, [&](const Mend& other) {
          return other.string.welds == ranked_.front().mend.string.welds;
        }))
      return;
    mends.resize(std::min(mends.size(), most_choices - 1));
    mends.push_back(std::move(ranked_.front().mend));
  }

  bool keeps_length() const { return !options_.only_passing; }

  /// The search gets further by way of shorter strings, but among mends the length comes before the welds.
  std::tuple<std::uint32_t, std::uint32_t, Score> rank(const Score& score) const {
    return {score.broken, keeps_length() ? score.lacking : 0, score};
  }

  /// A few faults are best cured from the string with its gaps closed. Where that leaves a fault, or they are
  /// many, the string is given its length first.
  std::vector<Draft> all_drafts() {
    const std::vector<Entries> closed = starts();
    const Score damage = judge_.draft(closed.front()).score;
    std::vector<Draft> drafts;
    if (damage.failing + damage.lacking <= few_faults || !keeps_length())
      drafts = find_drafts(judge_, closed, Length::may_shrink);
    if (!drafts.empty() && (drafts.front().score.is_whole() || !keeps_length())) return drafts;
    std::vector<Entries> full{
        refilled(judge_, rules_, damage_.has_swap ? closed.front() : with_items(rules_, present_.entries()))};
    if (!drafts.empty()) full.push_back(refilled(judge_, rules_, drafts.front().entries));
    std::ranges::move(find_drafts(judge_, std::move(full), Length::kept), std::back_inserter(drafts));
    return drafts;
  }

  /// The string with its gaps closed, and after a swap with and without the pipe that was passed over.
  std::vector<Entries> starts() const {
    Entries closed = closed_entries(rules_, present_);
    std::vector<Entries> all{closed};
    if (const std::uint32_t passed = rules_.lead_pipes();
        damage_.has_swap && passed < closed.size() && judge_.is_movable(closed[passed].pipe())) {
      closed.erase(closed.begin() + passed);
      all.push_back(closed);
    }
    return all;
  }

  /// The narrower side; negative if the weld fails.
  double window_deg(const Weld& weld, float limit_mm) {
    const auto [entry, added] = windows_.try_emplace({weld.fixed, weld.loose, weld.step, limit_mm}, -1);
    if (const auto window =
            added ? rules_.weld_rule().window(weld.fixed, weld.loose, weld.step, limit_mm) : std::nullopt)
      entry->second = window->narrower_deg();
    return entry->second;
  }

  void rank_by_windows(std::vector<Draft>& drafts) {
    std::ranges::stable_sort(drafts, {}, [&](const Draft& draft) { return rank(draft.score); });
    for (Draft& draft : drafts) {
      if (rank(draft.score) > rank(drafts[std::min(most_choices, drafts.size()) - 1].score)) break;
      const std::vector<float> limits = judge_.limits_along(draft.entries);
      for (const std::uint32_t place : draft.fresh)
        draft.window_deg =
            std::min(draft.window_deg, window_deg(weld_into(draft.entries, place), limits[place - 1]));
    }
    std::ranges::stable_sort(
        drafts, {}, [&](const Draft& draft) { return std::pair(rank(draft.score), -draft.window_deg); });
  }

  Weld weld_into(const Entries& entries, std::size_t place) const {
    const End fixed = entries[place - 1].other();
    const Weld* old = judge_.painted(fixed, entries[place]);
    return old != nullptr ? *old : Weld{fixed, entries[place], pairs_.fit(fixed, entries[place]).step};
  }

  String string_along(const Entries& entries) const {
    String string{.first_seam_deg = present_.first_seam_deg};
    for (std::size_t place = 1; place < entries.size(); ++place)
      string.welds.push_back(weld_into(entries, place));
    return string;
  }

  void consider(String string) {
    try {
      cutter_.cut(string, StalkCutter::Aim::as_before);
    } catch (const InputError&) {  // Made welds could not stay in their stalks.
      return;
    }
    if (walk(rules_, string).distance() > 0) return;
    const std::uint32_t pipes = string.size();
    const bool lengthens_stalks =
        overlong_stalks(string, lot_, options_).size() > overlong_stalks(present_, lot_, options_).size();
    Ranked next{{.broken = lengthens_stalks ? 1U : 0U,
                 .lacking = std::max(pipes, judge_.wanted_pipes()) - std::min(pipes, judge_.wanted_pipes())}};
    std::optional<double>& window = next.mend.least_window_deg;
    const std::vector<float> limits = judge_.limits_along(string.entries());
    for (std::size_t at = 0; at < string.welds.size(); ++at) {
      const Weld& weld = string.welds[at];
      const std::uint32_t touched = next.score.touched;
      judge_.add(next.score, weld, judge_.hilo(weld), limits[at]);
      if (next.score.touched > touched || (damage_.has_swap && at + 2 == rules_.lead_pipes()))
        window = std::min(window.value_or(180), window_deg(weld, limits[at]));
    }
    if (window < 0) window.reset();
    effort_.spend(Work{200} * pipes);
    if (std::ranges::any_of(ranked_,
                            [&](const Ranked& other) { return other.mend.string.welds == string.welds; }))
      return;
    next.mend.string = std::move(string);
    const auto key = [&](const Ranked& one) {
      return std::pair(rank(one.score), -one.mend.least_window_deg.value_or(-1));
    };
    ranked_.insert(std::ranges::upper_bound(ranked_, key(next), {}, key), std::move(next));
  }

  void consider(const Draft& draft) {
    if (options_.seam_within && draft.entries.size() > rules_.lead_pipes())
      consider_rolled(draft.entries);
    else
      consider(string_along(draft.entries));
  }

  void consider(const Problem& problem, const std::optional<Candidate>& candidate) {
    if (!candidate) return;
    String string = string_along(entries_of(rules_, *stock_, candidate->order));
    problem.roll(string, *candidate);
    consider(std::move(string));
  }

  Problem& problem_for(std::size_t pipes) {
    if (!stock_)
      stock_.emplace(
          stock_of(rules_, pairs_, effort_, mends_without_partners(lot_) ? 0 : PairSource::partners_at_hand));
    const std::uint32_t count = pieces_in(rules_, static_cast<std::uint32_t>(pipes));
    return problems_.try_emplace(count, rules_, *stock_, count, present_.welds).first->second;
  }

  /// Of the sections ahead.
  std::vector<std::uint32_t> places_in(const Entries& entries) const {
    std::vector<std::uint32_t> places;
    for (const Section& section : rules_.sections_ahead())
      places.push_back(
          static_cast<std::uint32_t>(std::ranges::find(entries, section.entry()) - entries.begin()));
    return places;
  }

  void consider_rolled(const Entries& entries) {
    Problem& problem = problem_for(entries.size());
    if (problem.place_sections(places_in(entries)))
      consider(problem, lay(problem, order_of(*stock_, entries)));
  }

  /// Where no chain makes the string whole, stretches may be turned round too.
  void search_widely(const Entries& start) {
    const std::size_t wanted = judge_.wanted_pipes();
    for (const std::size_t pipes :
         std::set<std::size_t, std::greater<>>{wanted, std::min(start.size(), wanted)}) {
      if (pipes <= rules_.lead_pipes() ||
          (pipes < wanted && !ranked_.empty() &&
           (ranked_.front().score.failing == 0 || ranked_.front().score.lacking == 0)))
        return;
      Problem& problem = problem_for(pipes);
      // Built stalks keep their places where the string keeps its length, and with them any pins.
      if (!(pipes == present_.size() && problem.place_sections()) &&
          !problem.place_sections(places_in(start)))
        continue;
      const Order order = order_of(*stock_, start);
      Bound floors;
      consider(problem, search_yard(problem, {&order, 1}, floors, wide_search_share));
    }
  }

  const Rules& rules_;
  const Lot& lot_;
  const PlanOptions& options_;
  PairSource& pairs_;
  const String& present_;
  const Damage& damage_;
  const StalkCutter& cutter_;
  Effort effort_;
  Judge judge_;
  std::optional<Stock> stock_;
  std::map<std::uint32_t, Problem> problems_;
  std::map<std::tuple<End, End, Step, float>, double> windows_;
  std::vector<Ranked> ranked_;
};

}  // namespace

std::vector<Mend> find_mends(const Rules& rules, PairSource& pairs, const String& present,
                             const Damage& damage, const StalkCutter& cutter, const std::stop_token& stop) {
  const std::optional<double> length_m = rules.options().length_m;
  if (!length_m) return Mender(rules, pairs, present, damage, cutter, stop).run();
  // Spares may be shorter than the pipes that they replace.
  const auto is_short = [&](const Mend& mend) { return mend.string.length_m(rules.lot()) < *length_m; };
  for (Damage longer = damage;; ++longer.wanted_pipes) {
    const Rules own = keeping(rules, longer.wanted_pipes - rules.items());
    std::vector<Mend> mends = Mender(own, pairs, present, longer, cutter, stop).run();
    const bool can_grow = !mends.empty() && mends.front().string.size() == longer.wanted_pipes &&
                          longer.wanted_pipes < rules.wanted_places();
    if (!std::ranges::all_of(mends, is_short) && !(can_grow && is_short(mends.front())))
      std::erase_if(mends, is_short);
    if (!can_grow || !is_short(mends.front())) return mends;
  }
}

String closed_up(const Rules& rules, const String& present, const StalkCutter& cutter) {
  std::map<std::pair<End, End>, Weld> known;
  for (const Weld& weld : present.welds) known[{weld.fixed, weld.loose}] = weld;
  const Entries entries = closed_entries(rules, present);
  String string;
  for (std::size_t place = 1; place < entries.size(); ++place) {
    const End fixed = entries[place - 1].other();
    const auto old = known.find({fixed, entries[place]});
    const Weld* made = rules.made_weld(fixed);
    string.welds.push_back(made != nullptr      ? *made
                           : old != known.end() ? old->second
                                                : rules.weld_rule().best_weld(fixed, entries[place]));
  }
  const Entries before = present.entries();
  const auto first = static_cast<std::size_t>(std::ranges::find(before, entries.front()) - before.begin());
  if (rules.options().seam_within && first < before.size())
    string.first_seam_deg = present.seam_rolls_deg(rules.lot())[first];
  cutter.cut(string, StalkCutter::Aim::as_before);
  return string;
}

}  // namespace pipefit
