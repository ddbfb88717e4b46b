#include "plan/search/local_search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <numeric>

#include "core/parallel.hpp"

namespace pipefit::planning {
namespace {

struct JoinLimits {
  std::size_t ends = 0;   ///< Of the cycle, to look at.
  std::size_t exits = 0;  ///< The cheapest arcs out of those, to start from.
  std::size_t tries = 0;
};

constexpr std::array<JoinLimits, 3> join_limits{{{200, 6, 20}, {2'000, 16, 300}, {no_node, 16, 100'000}}};
/// Every end has arcs to the wild nodes, which would crowd out the others.
constexpr std::size_t wild_exits = 2;
constexpr std::size_t improving_tries = 200;
constexpr std::size_t kicking_tries = 50;
constexpr std::size_t kicking_arcs = 6;
/// Starting threads pays only in a large graph, where improvements have become rare and many nodes are left.
constexpr std::size_t scouting_after = 32;
constexpr std::size_t least_nodes_to_scout = 4096;
constexpr std::size_t least_scouted = 512;
constexpr std::size_t most_scouted = 8192;

const JoinLimits& limits_of(LocalSearch::Reach reach) {
  return join_limits.at(static_cast<std::size_t>(reach));
}

/// The change in cost from making spares of a cycle's pipes.
Cost cost_of_dropping(const Graph& graph, const Cover& cover, std::span<const Node> cycle) {
  Cost cost = 0;
  for (std::size_t place = 0; place < cycle.size(); place += 2)
    cost += graph.find_arc(cycle[place], cycle[place + 1])->cost - cover.paid(cycle[place]);
  graph.effort().spend(4 * cycle.size());
  return cost;
}

}  // namespace

LocalSearch::LocalSearch(const Graph& graph, SpareRange spares, std::uint64_t seed)
    : graph_(&graph), spares_(spares), finder_(graph, graph.effort()), random_(seed) {}

bool LocalSearch::join(Cover& cover, Reach reach, Work deadline) {
  for (const Reach step : {Reach::near, Reach::middle, Reach::far})
    if (step <= reach) join_at(cover, step, deadline);
  return cover.cycle_count() == 1;
}

void LocalSearch::join_at(Cover& cover, Reach reach, Work deadline) {
  std::vector<std::size_t> stuck_at_size(graph_->nodes());  // By the cycle's first node.
  while (cover.cycle_count() > 1 && !graph_->effort().past(deadline)) {
    std::span<const Node> smallest;
    std::size_t untried = 0;
    for (std::size_t index = 0; index < cover.cycle_count(); ++index) {
      const auto cycle = cover.cycle(index);
      if (stuck_at_size[cycle.front()] == cycle.size()) continue;
      if (untried++ == 0 || cycle.size() < smallest.size()) smallest = cycle;
    }
    if (untried < 2) return;  // The others have all failed to join the last.
    if (!join_one(cover, smallest, reach)) stuck_at_size[smallest.front()] = smallest.size();
  }
}

void LocalSearch::join_or_drop(Cover& cover, Reach reach, Work deadline) {
  join_at(cover, reach, deadline);
  if (cover.cycle_count() > 1) cover = Cover(*graph_, graph_->stock().mates_of(cover.longest_string()));
}

std::vector<LocalSearch::Exit> LocalSearch::exits(const Cover& cover, std::span<const Node> cycle,
                                                  Reach reach) {
  const JoinLimits& limits = limits_of(reach);
  std::vector<Exit> welds;
  std::vector<Exit> wild;
  const std::size_t offset = random_.below(cycle.size());
  for (std::size_t i = 0; i < std::min(cycle.size(), limits.ends); ++i) {
    const Node node = cycle[(offset + i) % cycle.size()];
    std::size_t found = 0;
    Work work = 1;
    for (const Arc& arc : graph_->arcs(node)) {
      ++work;
      if (cover.together(node, arc.to) || !graph_->allows(node, arc.to)) continue;
      auto& kind = graph_->stock().is_wild(arc.to) ? wild : welds;
      kind.push_back({arc.cost - cover.paid(node), node, &arc});
      if (&kind == &welds && ++found == 2) break;
    }
    graph_->effort().spend(work);
  }
  for (auto* kind : {&welds, &wild}) {
    std::ranges::stable_sort(*kind, {}, &Exit::cost);
    kind->resize(std::min(kind->size(), kind == &wild ? wild_exits : limits.exits));
  }
  welds.insert(welds.end(), wild.begin(), wild.end());
  return welds;
}

bool LocalSearch::join_one(Cover& cover, std::span<const Node> cycle, Reach reach) {
  Goal goal{.cycles = -1, .spares = spares_, .tries = limits_of(reach).tries};
  if (may_drop() && !graph_->stock().is_head(cycle.front()))
    goal.below = cost_of_dropping(*graph_, cover, cycle);
  std::optional<Exchange> best;
  for (const Exit& exit : exits(cover, cycle, reach)) {
    goal.first = exit.arc;
    if (auto found = finder_.find(cover, exit.from, goal)) best = std::move(found);
  }
  if (best) apply(cover, *best);
  return best.has_value();
}

void LocalSearch::apply(Cover& cover, const Exchange& exchange) {
  cover.apply(exchange);
  touched_.insert(touched_.end(), exchange.nodes.begin(), exchange.nodes.end());
}

void LocalSearch::improve(Cover& cover, Work deadline) {
  for (Cost before = any_cost; cover.cost() < before;) {
    before = cover.cost();
    touched_.resize(graph_->nodes());
    std::iota(touched_.begin(), touched_.end(), Node{0});
    improve_touched(cover, deadline);
  }
}

std::optional<Exchange> LocalSearch::improvement(ExchangeFinder& finder, const Cover& cover,
                                                 Node node) const {
  if (graph_->arcs(node).front().cost >= cover.paid(node)) return std::nullopt;
  Goal goal{.below = 0, .spares = spares_, .tries = improving_tries};
  return finder.find(cover, node, goal);
}

void LocalSearch::improve_touched(Cover& cover, Work deadline) {
  const bool may_scout = graph_->nodes() >= least_nodes_to_scout && core_count() > 1;
  for (std::size_t in_vain = 0; !touched_.empty() && !graph_->effort().past(deadline);) {
    if (may_scout && in_vain >= scouting_after && touched_.size() >= least_scouted) {
      pass_over_vain(cover, deadline);
      if (touched_.empty() || graph_->effort().past(deadline)) return;
    }
    const Node node = touched_.back();
    touched_.pop_back();
    const auto exchange = improvement(finder_, cover, node);
    if (exchange) apply(cover, *exchange);
    in_vain = exchange ? 0 : in_vain + 1;
  }
}

void LocalSearch::pass_over_vain(const Cover& cover, Work deadline) {
  while (scouts_.size() < core_count()) scouts_.emplace_back(*graph_);
  std::vector<Work> works(std::min(touched_.size(), most_scouted));
  std::atomic<std::size_t> next = 0, first_found = works.size();
  std::mutex finding;
  in_parallel(scouts_.size(), [&](std::size_t which) {
    Scout& scout = scouts_[which];
    for (std::size_t k = next++; k < first_found; k = next++) {
      const Work before = scout.effort.after(0);
      const bool found = improvement(scout.finder, cover, touched_[touched_.size() - 1 - k]).has_value();
      works[k] = scout.effort.after(0) - before;
      if (!found) continue;
      const std::scoped_lock lock(finding);
      first_found = std::min<std::size_t>(first_found, k);
    }
  });
  for (std::size_t k = 0; k < first_found && !graph_->effort().past(deadline); ++k) {
    graph_->effort().spend(works[k]);
    touched_.pop_back();
  }
}

bool LocalSearch::disturb(Cover& cover) {
  const Node node = random_.below(graph_->nodes());
  const auto arcs = graph_->arcs(node);
  const Arc& arc = arcs[random_.below(std::min(arcs.size(), kicking_arcs))];
  Goal goal{.cycles = 2, .spares = spares_, .tries = kicking_tries, .first = &arc};
  const auto exchange = finder_.find(cover, node, goal);
  if (exchange) apply(cover, *exchange);
  return exchange.has_value();
}

void LocalSearch::kick(Cover& cover, Work deadline, std::optional<std::uint32_t> enough) {
  Cover trial = cover;
  while (!graph_->effort().past(deadline) && !(enough && cover.spares() <= *enough)) {
    touched_.clear();
    if (!disturb(trial)) continue;
    const bool joined = join(trial, Reach::near, deadline);
    if (joined) improve_touched(trial, deadline);
    if (joined && trial.cost() <= cover.cost()) {
      cover = trial;
    } else {
      trial = cover;
    }
    graph_->effort().spend(graph_->nodes() / 2);
  }
}

}  // namespace pipefit::planning
