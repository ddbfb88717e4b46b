#include "plan/counterbore.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/score.hpp"
#include "plan/counterbore/relaxation.hpp"
#include "plan/search/cheapen.hpp"
#include "plan/search/local_search.hpp"
#include "plan/search/pieces.hpp"

namespace pipefit {
namespace planning {
namespace {

/// Of the nearest partners of an end that is cut, which are the likeliest to need little metal.
constexpr std::size_t partners_tried = 48;
constexpr Work metal_budget = 300'000'000;
constexpr Work metal_budget_per_pipe = 500'000;
constexpr Cost unit = Relaxation::unit;
constexpr Work joining_budget_per_pipe = 60'000;
constexpr std::size_t deepest_branch = 200;
/// Dearer than any string, and sums of it still fit.
constexpr std::uint64_t no_string = std::uint64_t{1} << 40;

Work budget_for(Work pipes) {
  pipes = std::min<Work>(pipes, 3000);
  return 50'000'000 + pipes * (1'200'000 + 1200 * pipes);
}

/// Finds a string as long as `start`, with the fewest failing welds and then the fewest cut ends. The
/// cheapest matching is the bound. Its cycles are merged, and where that costs something, the search branches
/// on the end by which one is left.
class CutSearch {
 public:
  CutSearch(PriceBook& book, const Order& start)
      : book_(book),
        stock_(book.stock()),
        count_(static_cast<std::uint32_t>(start.size())),
        spares_(stock_.pipes() - count_),
        failure_(2 * count_ + 1),
        deadline_(stock_.effort().after(budget_for(stock_.pipes()))),
        relaxation_(book, failure_, spares_ > 0, deadline_),
        order_(start) {
    consider(start);
  }

  std::pair<Order, Bound> run() && {
    const Solution root = solve_root();
    std::uint64_t bound = root.is_least ? bound_of(root) : 0;
    if (!root.mates.empty() && bound < best_) {
      relaxation_.add_ties(root);
      floor_ = bound;
      if (root.spares < spares_) choose_spares();
      if (best_ > floor_) merge(root, true);
      if (root.is_least && explore(root)) bound = best_;
    }
    if (best_ == no_string) return {std::move(order_), Bound{}};
    bound = std::min(bound, best_);
    return {std::move(order_),
            Bound{.failing = static_cast<std::uint32_t>(bound / failure_),
                  .cuts = static_cast<std::uint32_t>(bound - std::min(bound, best_ / failure_ * failure_))}};
  }

 private:
  using Solution = Relaxation::Solution;

  /// Takes the cheapest run of enough pipes; after made welds, the first.
  void consider(const Order& order) {
    std::vector<std::uint64_t> sums{0};
    for (const Need need : book_.needs(order))
      sums.push_back(sums.back() + (need == Need::impossible ? no_string : relaxation_.price(need)));
    // The weld before the first pipe of a run counts only if the run cannot be moved.
    const bool is_anchored = stock_.shape().anchor || stock_.shape().ring;
    for (std::size_t first = 0; first + count_ <= order.size() && (first == 0 || !is_anchored); ++first) {
      const std::uint64_t cost = sums[first + count_] - sums[first + (is_anchored ? 0 : 1)];
      if (cost >= best_) continue;
      best_ = cost;
      order_.assign(order.begin() + static_cast<std::ptrdiff_t>(first),
                    order.begin() + static_cast<std::ptrdiff_t>(first + count_));
    }
  }

  /// Whatever a spare is priced at, a string pays that for just so many.
  std::uint64_t bound_of(const Solution& solution) const {
    if (solution.mates.empty()) return no_string;
    const Cost cost = solution.cost + spare_ * (Cost{solution.spares} - spares_);
    return static_cast<std::uint64_t>((std::max<Cost>(cost, 0) + unit - 1) / unit);
  }

  /// Finds the price of a spare that gives the best bound, where the lines of two matchings cross.
  Solution solve_root() {
    Solution many = relaxation_.solve(spare_, {});
    if (many.spares <= spares_) return many;
    Solution few = relaxation_.solve(spare_ = 3 * unit * failure_, {});
    for (int round = 0; round < 12 && !few.mates.empty() && few.spares < spares_ && few.is_least; ++round) {
      spare_ = (few.cost - many.cost) / (many.spares - few.spares) + 1;
      Solution next = relaxation_.solve(spare_, {});
      const bool is_settled = next.cost + spare_ * next.spares >= few.cost + spare_ * few.spares;
      if (is_settled || next.spares <= spares_)
        few = std::move(next);
      else
        many = std::move(next);
      if (is_settled) break;
    }
    // The bound must come from a matching that is the cheapest at the price that it is given.
    return relaxation_.solve(spare_, {});
  }

  template <typename Search>
  void with_graph(const Solution& solution, Cost spare, const Search& search) {
    const auto figure = [&](const PriceBook::Entry& entry) {
      return static_cast<float>(relaxation_.price(entry.need));
    };
    book_.with_stock(figure, [&](Stock& priced) {
      Graph graph(priced, static_cast<float>(failure_), count_);
      graph.set_costs({unit * failure_, spare}, relaxation_.potentials(solution));
      search(graph);
    });
  }

  /// At the best price many matchings tie, with any number of spares. Making some pipes a trifle cheaper to
  /// leave out picks one with about enough.
  void choose_spares() {
    std::vector<Pipe> pipes(stock_.pipes());
    std::iota(pipes.begin(), pipes.end(), 0);
    Random random(spares_);
    for (int round = 0; round < 4 && best_ > floor_; ++round) {
      for (std::size_t at = pipes.size(); at > 1; --at) std::swap(pipes[at - 1], pipes[random.below(at)]);
      Solution nearest;
      for (std::size_t low = 0, high = pipes.size() + 1;
           low + 1 < high && nearest.spares < spares_ && !stock_.effort().past(deadline_);) {
        const std::size_t middle = (low + high) / 2;
        Solution next = relaxation_.solve(spare_, {}, std::span(pipes).first(middle));
        (next.spares > spares_ ? high : low) = middle;
        if (next.spares <= spares_ && next.spares >= nearest.spares) nearest = std::move(next);
      }
      if (nearest.mates.empty()) return;
      merge(nearest, true);
    }
  }

  /// Makes a string of a matching, and improves it.
  void merge(const Solution& solution, bool is_root) {
    if (solution.spares > spares_) return;
    with_graph(solution, spare_, [&](Graph& graph) {
      Effort& effort = stock_.effort();
      const Work each = joining_budget_per_pipe * (stock_.pipes() + 20);
      for (const std::uint32_t fewest_spares : std::set{solution.spares, 0U}) {
        Cover cover(graph, solution.mates);
        LocalSearch search(graph, {fewest_spares, spares_}, ++merges_);
        if (!search.join(cover, is_root ? LocalSearch::Reach::far : LocalSearch::Reach::middle,
                         effort.after(each)))
          continue;
        search.improve(cover, effort.after(each));
        consider(cover.longest_string());
      }
      if (!is_root || best_ == no_string) return;
      Cover best(graph, graph.stock().mates_of(order_));
      LocalSearch kicks(graph, {spares_, spares_});
      kicks.improve(best, effort.after(each));
      for (int round = 0; consider(best.longest_string()), round < 8 && best_ > floor_; ++round)
        kicks.kick(best, effort.after(each / 2));
    });
  }

  /// Of the cycles that are not the string's, that with the fewest ways out that cost nothing. Its ends that
  /// have one come first.
  std::vector<Node> hardest_cycle(const Solution& solution) const {
    std::vector<Node> cycle_of(stock_.nodes(), no_node);
    std::vector<std::vector<Node>> cycles;
    for (Node next = stock_.nodes(); next > 0; next -= 2) {
      if (cycle_of[next - 2] != no_node) continue;
      std::vector<Node>& cycle = cycles.emplace_back();
      for (Node node = next - 2; cycle_of[node] == no_node; node = solution.mates[far_end(node)]) {
        cycle_of[node] = cycle_of[far_end(node)] = static_cast<Node>(cycles.size() - 1);
        cycle.insert(cycle.end(), {node, far_end(node)});
      }
    }
    std::vector<std::size_t> exits(stock_.nodes());
    for (const PriceBook::Entry& entry : book_.entries())
      if (cycle_of[entry.a] != cycle_of[entry.b] && relaxation_.reduced_cost(solution, entry) < unit / 2) {
        ++exits[entry.a];
        ++exits[entry.b];
      }
    cycles.erase(cycles.begin());
    std::erase_if(cycles, [](const std::vector<Node>& cycle) { return cycle.size() == 2; });
    if (cycles.empty()) return {};
    std::vector<Node> hardest = std::ranges::min(cycles, {}, [&](const std::vector<Node>& cycle) {
      return std::accumulate(cycle.begin(), cycle.end(), cycle.size(),
                             [&](std::size_t sum, Node node) { return sum + 4 * exits[node]; });
    });
    std::ranges::stable_sort(hardest, std::greater(), [&](Node node) { return exits[node]; });
    return hardest;
  }

  /// A pipe that might be a spare where it is not, if the matching has too few, or the other way round.
  std::vector<Node> undecided_pipe(const Solution& solution) const {
    for (Node node = 0; node < stock_.tail(); node += 2)
      if ((solution.mates[node] == far_end(node)) == (solution.spares > spares_) &&
          std::ranges::none_of(branches_, [&](const Relaxation::Branch& branch) {
            return branch.fences[node] == Fence::spare ||
                   (branch.fences[node] == Fence::outside || branch.fences[far_end(node)] == Fence::outside);
          }))
        return {node, far_end(node)};
    return {};
  }

  /// Says whether it was proved that no string within the branches is cheaper than the best.
  bool explore(const Solution& solution) {
    if (best_ <= floor_ || (solution.is_least && bound_of(solution) >= best_)) return true;
    if (!solution.is_least || stock_.effort().past(deadline_) || branches_.size() == deepest_branch)
      return false;
    merge(solution, false);
    if (bound_of(solution) >= best_) return true;
    std::vector<Node> ends = hardest_cycle(solution);
    const bool is_cycle = !ends.empty();
    if (!is_cycle) ends = undecided_pipe(solution);
    if (ends.empty()) return true;  // The spares cannot come to their number.

    // Some end is the first to be welded outside the set, unless all its pipes are spares.
    const std::size_t level = branches_.size();
    branches_.push_back({std::vector<bool>(stock_.nodes()), std::vector<Fence>(stock_.nodes())});
    for (const Node node : ends) branches_[level].is_member[node] = true;
    bool is_proved = true;
    const auto descend = [&] {
      if (bound_of(solution) >= best_ || best_ <= floor_) return;
      is_proved =
          !stock_.effort().past(deadline_) && explore(relaxation_.solve(spare_, branches_)) && is_proved;
    };
    for (const Node node : std::span(ends).first(is_cycle ? ends.size() - 1 : 1)) {
      branches_[level].fences[node] = Fence::outside;
      descend();
      branches_[level].fences[node] = Fence::inside;
    }
    for (const Node node : ends) branches_[level].fences[node] = Fence::spare;
    if (ends.size() / 2 <= spares_) descend();
    branches_.pop_back();
    return is_proved || bound_of(solution) >= best_ || best_ <= floor_;
  }

  PriceBook& book_;
  const Stock& stock_;
  std::uint32_t count_, spares_;
  std::uint32_t failure_;  ///< Dearer than cutting every end.
  Work deadline_;
  Relaxation relaxation_;
  Cost spare_ = 1;  ///< Its price.
  std::vector<Relaxation::Branch> branches_;
  std::uint64_t merges_ = 0;
  Order order_;
  std::uint64_t best_ = no_string;  ///< That order's price.
  std::uint64_t floor_ = 0;         ///< No string's is less.
};

Score score_of(const std::vector<Need>& needs) {
  Score score;
  for (const Need need : needs) {
    score.failing += need >= Need::failure ? 1 : 0;
    score.cuts += need < Need::failure ? static_cast<std::uint32_t>(need) : 0;
  }
  return score;
}

/// A string with no more failing welds or cut ends, with less metal to cut and then less hi-lo.
Order with_less_metal(PriceBook& book, Cutter& cutter, const Order& order, float limit_mm) {
  const Stock& stock = book.stock();
  const std::vector<Need> needs = book.needs(order);
  if (std::ranges::count(needs, Need::impossible) > 0) return order;
  const Work deadline = stock.effort().after(metal_budget + metal_budget_per_pipe * stock.pipes());
  std::map<std::pair<Node, Node>, double> metals;
  const auto metal = [&](Node a, Node b) {
    const auto [entry, added] = metals.try_emplace(std::minmax(a, b));
    if (added) entry->second = cutter.least(stock.end_of(a), stock.end_of(b))->metal_mm2;
    return entry->second;
  };
  double total = 1;
  for (std::size_t at = 0; at < order.size(); ++at) {
    if (needs[at] == Need::nothing) continue;
    const Node fixed = stock.node_before(order, at);
    if (needs[at] != Need::failure) total += metal(fixed, order[at]);
    for (const Node node : {fixed, order[at]})
      for (const Neighbour& near :
           stock.neighbours(node).first(std::min(partners_tried, stock.neighbours(node).size())))
        if (!stock.effort().past(deadline)) book.enter(node, near.node, Need::both_ends);
  }
  const auto failure = static_cast<float>(score_of(needs).cuts + 3);
  const auto figure = [&](const PriceBook::Entry& entry) {
    const auto [a, b, need] = entry;
    if (need >= Need::failure) return failure;
    if (need == Need::nothing) return 0.002F * stock.hilo(a, b) / limit_mm / static_cast<float>(order.size());
    const bool is_in_time = metals.contains(std::minmax(a, b)) || !stock.effort().past(deadline);
    return static_cast<float>(need) +
           static_cast<float>(is_in_time ? std::min(0.5 * metal(a, b) / total, 0.5) : 0.5);
  };
  Order cheaper;
  book.with_stock(figure, [&](Stock& priced) {
    cheaper = cheapen(priced, order, failure, {.at_threshold = Cost{1} << 38});
  });
  return score_of(book.needs(cheaper)) <= score_of(needs) ? cheaper : order;
}

}  // namespace

CutOrder order_with_cuts(const Rules& rules, Stock& stock, const Order& start) {
  const float limit_mm = rules.options().greatest_limit();
  Cutter cutter(rules.lot(), rules.options(), stock.effort());
  PriceBook book(stock, cutter, limit_mm);
  auto [order, bound] = CutSearch(book, start).run();
  const std::uint32_t failing = score_of(book.needs(order)).failing;
  return {with_less_metal(book, cutter, order, limit_mm),
          is_priced_exactly(rules.lot(), rules.options()) ? bound : Bound{}, failing};
}

}  // namespace planning

void cut_to_pass(String& string, const Rules& rules, std::span<const std::size_t> welds) {
  if (welds.empty()) return;
  const Lot& lot = rules.lot();
  const PlanOptions& options = rules.options();
  const auto zones = rules.zones_along(string.entries());
  planning::Effort effort;
  planning::Cutter cutter(lot, options, effort);
  Lot machined = lot;
  const WeldRule rule(machined, options);
  for (const std::size_t at : welds) {
    Weld& weld = string.welds[at];
    cutter.set_limit(options.limit_in(zones[at]));
    // Under a sector, another mark would roll every later seam.
    const std::optional<planning::PairCut> cut =
        cutter.least(weld.fixed, weld.loose, {weld.cuts[0].pending_mm(), weld.cuts[1].pending_mm()},
                     options.seam_within ? std::optional(weld.step) : std::nullopt);
    if (!cut) continue;
    for (const std::size_t side : {0, 1}) {
      if (cut->radii.at(side) == 0) continue;
      weld.cuts.at(side) = {cut->radii.at(side)};
      cut_end(machined, weld.end(side), cut->radii.at(side), lot.is_centred && options.centre_cuts);
    }
    if (!options.seam_within) weld.step = rule.best(weld.fixed, weld.loose).step;
    weld.by_hand = false;
  }
}

void cut_failing_welds(String& string, const Rules& rules) {
  const WeldRule rule = rules.weld_rule();
  const auto zones = rules.zones_along(string.entries());
  std::vector<std::size_t> failing;
  for (std::size_t at = 0; at < string.welds.size(); ++at)
    if (const Weld& weld = string.welds[at];
        rules.made_weld(weld.fixed) == nullptr &&
        (!passes(rule.judged_mm(weld), rules.options().limit_in(zones[at])) || !rule.keeps_wall(weld)))
      failing.push_back(at);
  cut_to_pass(string, rules, failing);
}

}  // namespace pipefit
