#include "plan/search/exchange_finder.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace pipefit::planning {
namespace {

constexpr std::size_t arcs_tried = 24;
/// The cheapest path to a node may close the wrong way round, so dearer ones get a chance too.
constexpr std::uint32_t arrivals_allowed = 3;

}  // namespace

ExchangeFinder::ExchangeFinder(const Graph& graph, Effort& effort)
    : graph_(&graph), effort_(&effort), marks_(graph.nodes()) {}

std::optional<Exchange> ExchangeFinder::find(const Cover& cover, Node start, Goal& goal) {
  ++search_;
  const Node target = cover.mates()[start];
  for (const Arc& arc : graph_->arcs(target))
    if (graph_->allows(target, arc.to)) mark(arc.to).closing = arc.cost;
  effort_->spend(graph_->arcs(target).size());

  paths_.assign({{.tip = start, .before = no_node, .pairs = 1, .cost = -cover.paid(start)}});
  heap_.clear();
  extend(cover, 0, goal);
  for (std::size_t tries = 0; tries < goal.tries && !heap_.empty(); ++tries) {
    std::ranges::pop_heap(heap_, std::greater{});
    const auto [cost, index] = heap_.back();
    heap_.pop_back();
    if (cost >= goal.below) break;
    extend(cover, index, goal);
  }
  return std::exchange(best_, std::nullopt);
}

ExchangeFinder::Mark& ExchangeFinder::mark(Node node) {
  if (marks_[node].search != search_) marks_[node] = {.search = search_};
  return marks_[node];
}

void ExchangeFinder::extend(const Cover& cover, std::uint32_t index, Goal& goal) {
  const Path path = paths_[index];
  const Mates& mates = cover.mates();
  for (std::uint32_t i = index; i != no_node; i = paths_[i].before)
    mark(paths_[i].tip).on_path = mark(mates[paths_[i].tip]).on_path = index;

  auto arcs = graph_->arcs(path.tip);
  arcs = index == 0 && goal.first != nullptr ? std::span(goal.first, 1)
                                             : arcs.first(std::min(arcs.size(), arcs_tried));
  Work work = 10 + 2 * Work{path.pairs};
  for (const Arc& arc : arcs) {
    if (path.cost + arc.cost >= goal.below) break;
    work += 4;
    const Node tip = mates[arc.to];
    Mark& reached = mark(tip);
    if (reached.on_path == index || !graph_->allows(path.tip, arc.to)) continue;
    const Path longer{tip, index, path.pairs + 1, path.cost + arc.cost - cover.paid(tip), arc.cost};
    if (reached.closing != any_cost && longer.cost + reached.closing < goal.below)
      try_closing(cover, longer, reached.closing, goal);
    if (2 * std::size_t{longer.pairs} == longest_exchange) continue;
    if (reached.arrivals >= arrivals_allowed && longer.cost >= reached.cheapest) continue;
    ++reached.arrivals;
    reached.cheapest = std::min(reached.cheapest, longer.cost);
    heap_.emplace_back(longer.cost, static_cast<std::uint32_t>(paths_.size()));
    std::ranges::push_heap(heap_, std::greater{});
    paths_.push_back(longer);
    work += 4;
  }
  effort_->spend(work);
}

void ExchangeFinder::try_closing(const Cover& cover, const Path& path, Cost closing, Goal& goal) {
  trial_.nodes.resize(2 * std::size_t{path.pairs});
  trial_.costs.assign(path.pairs, closing);
  for (const Path* step = &path;; step = &paths_[step->before]) {
    const std::size_t pair = step->pairs - 1;
    trial_.nodes[2 * pair] = cover.mates()[step->tip];
    trial_.nodes[2 * pair + 1] = step->tip;
    if (pair == 0) break;
    trial_.costs[pair - 1] = step->last_arc;
  }
  effort_->spend(10 * trial_.nodes.size());
  const Cover::Change change = cover.change_by(trial_.nodes);
  const std::uint32_t spares = cover.spares() + change.spares;
  if (change.cycles > goal.cycles || spares < goal.spares.least || spares > goal.spares.most) return;
  goal.below = path.cost + closing;
  best_ = trial_;
}

}  // namespace pipefit::planning
