#include "plan/search/branching.hpp"

#include <algorithm>
#include <limits>

#include "plan/search/blocks.hpp"
#include "plan/search/blossom.hpp"
#include "plan/search/cheapest_matching.hpp"
#include "plan/search/local_search.hpp"

namespace pipefit::planning {
namespace {

constexpr Work first_slice_per_node = 500;

bool cannot_match(const Graph& graph, Blossom& blossom, Mates mates) {
  if (graph.most_spares() > 0) return fewest_spares(graph) > graph.most_spares();
  return !blossom.complete(mates, Outlook::hopeful);
}

class Branching {
 public:
  Branching(Graph& graph, Work budget)
      : graph_(&graph),
        blossom_(graph),
        search_(graph, {0, graph.most_spares()}),
        deadline_(graph.effort().after(budget)),
        doubted_(graph.nodes()),
        failures_(graph.nodes()) {}

  Answer run(Mates start) {
    blossom_.keep_arcs(start);
    const Blocks known = find_blocks(*graph_, Outlook::known);
    for (const auto& pipes : known.roomy) explore_within(pipes, start);
    if (known.roomy != find_blocks(*graph_, Outlook::hopeful).roomy) {
      exhaustive_ = false;
      doubt_all_but(known.largest);
    }
    if (!exhaustive_ && !finished() && answer_.doubtful.empty()) doubt_all_but({});
    answer_.cut_short = !answer_.order && finished();
    answer_.impossible = exhaustive_ && !answer_.order;
    return std::move(answer_);
  }

 private:
  struct Choice {
    std::span<const Node> cycle;
    std::vector<Node> exits;  ///< Its ends with a known weld that leaves it, ascending.
  };

  bool finished() const { return answer_.order || graph_->effort().past(deadline_); }

  void doubt(Node node) {
    if (!graph_->is_open(node) || doubted_[node]) return;
    doubted_[node] = true;
    answer_.doubtful.push_back(node);
  }

  void doubt_all_but(std::vector<std::uint32_t> pipes) {
    std::ranges::sort(pipes);
    for (Node node = 0; node < graph_->nodes(); ++node)
      if (!std::ranges::binary_search(pipes, node / 2)) doubt(node);
  }

  /// Matches every end within the fences, or else notes whether that is proved impossible.
  bool match(Mates& mates) {
    if (graph_->most_spares() == 0) {
      if (blossom_.complete(mates, Outlook::known)) return true;
      const std::vector crowded(blossom_.crowded().begin(), blossom_.crowded().end());
      if (cannot_match(*graph_, blossom_, mates)) return false;
      for (const Node node : crowded) doubt(node);
    } else {
      const auto cheapest = cheapest_matching(*graph_, spares_only);
      if (cheapest) mates = *cheapest;
      if (cheapest && Cover(*graph_, mates).spares() <= graph_->most_spares()) return true;
      if (cannot_match(*graph_, blossom_, mates)) return false;
      for (Node node = 0; cheapest && node < graph_->nodes(); ++node)
        if (mates[node] == far_end(node)) doubt(node);
    }
    exhaustive_ = false;
    return false;
  }

  /// The first choices are made blind, so the search starts again a few times, wiser for its failures.
  void explore_within(const Blocks::Pipes& pipes, const Mates& start) {
    if (finished()) {
      exhaustive_ = false;
      return;
    }
    graph_->confine_to(pipes);
    const Work deadline = deadline_;
    const bool exhaustive = exhaustive_;
    for (Work slice = first_slice_per_node * graph_->nodes();; slice *= 2) {
      deadline_ = std::min(deadline, graph_->effort().after(slice));
      exhaustive_ = exhaustive;
      explore(start, 0);
      if (answer_.order || !finished() || deadline_ == deadline) break;
    }
    deadline_ = deadline;
  }

  void explore(Mates mates, unsigned level) {
    if (!match(mates)) return;
    Cover cover(*graph_, std::move(mates));
    search_.join(cover, level == 0 ? LocalSearch::Reach::middle : LocalSearch::Reach::near, deadline_);
    if (Order order = cover.longest_string(); order.size() >= graph_->needed()) {
      answer_.order = std::move(order);
    } else if (level == Graph::fence_levels || finished()) {
      exhaustive_ = false;
    } else {
      branch(cover, level);
    }
  }

  bool may_exit(const Cover& cover, Node node) const {
    graph_->effort().spend(graph_->arcs(node).size());
    return std::ranges::any_of(graph_->arcs(node), [&](const Arc& arc) {
      return !cover.together(node, arc.to) && !graph_->stock().is_wild(arc.to) &&
             graph_->allows(node, arc.to);
    });
  }

  /// The cycle with the fewest ways out for the trouble that its pipes have given.
  Choice hardest_cycle(const Cover& cover) const {
    Choice hardest;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < cover.cycle_count(); ++index) {
      Choice choice{cover.cycle(index)};
      if (graph_->stock().is_head(choice.cycle.front()))  // Its wild nodes belong to no set.
        choice.cycle = choice.cycle.subspan(graph_->stock().shape().anchor ? 1 : 2);
      double failures = 0;
      for (const Node node : choice.cycle) {
        if (!may_exit(cover, node)) continue;
        choice.exits.push_back(node);
        failures += 1 + failures_[node];
      }
      const auto exits = static_cast<double>(choice.exits.size());
      const double ease = exits == 0 ? 0 : exits * exits / failures;
      if (ease >= least) continue;
      least = ease;
      hardest = std::move(choice);
    }
    std::ranges::sort(hardest.exits);
    return hardest;
  }

  /// The cycle is too short to hold the string, so a weld leaves it unless all its pipes are spares.
  void branch(const Cover& cover, unsigned level) {
    const auto [cycle, exits] = hardest_cycle(cover);
    for (const Node node : cycle) {
      graph_->set_member(level, node, true);
      if (!graph_->is_open(node) || std::ranges::binary_search(exits, node)) continue;
      doubt(node);  // An unknown weld might leave from here.
      exhaustive_ = false;
    }
    for (const Node node : exits) {
      if (finished()) break;
      graph_->set_fence(level, node, Fence::outside);
      explore(cover.mates(), level + 1);
      graph_->set_fence(level, node, Fence::inside);
    }
    if (!finished() && cycle.size() / 2 <= graph_->most_spares()) {
      for (const Node node : cycle) graph_->set_fence(level, node, Fence::spare);
      explore(cover.mates(), level + 1);
    }
    if (finished()) exhaustive_ = false;
    for (const Node node : cycle) {
      graph_->set_member(level, node, false);
      graph_->set_fence(level, node, Fence::none);
      if (!finished()) failures_[node] += 1;
      if (level == 0) doubt(node);
    }
  }

  Graph* graph_;
  Blossom blossom_;
  LocalSearch search_;
  Work deadline_;
  Answer answer_;
  bool exhaustive_ = true;  ///< Every branch given up so far was proved to hold no string.
  std::vector<bool> doubted_;
  std::vector<double> failures_;  ///< How often each end was in a cycle with no way out.
};

}  // namespace

bool ruled_out(Graph graph, Mates start) {
  Blossom blossom(graph);
  blossom.keep_arcs(start);
  return std::ranges::all_of(find_blocks(graph, Outlook::hopeful).roomy, [&](const Blocks::Pipes& pipes) {
    graph.confine_to(pipes);
    return cannot_match(graph, blossom, start);
  });
}

Answer search_for_string(Graph& graph, Mates start, Work budget) {
  return Branching(graph, budget).run(std::move(start));
}

}  // namespace pipefit::planning
