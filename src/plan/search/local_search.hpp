#pragma once

#include <deque>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "plan/search/exchange_finder.hpp"

namespace pipefit::planning {

/// Turns covers into single cycles and makes them cheaper, within the graph's fences and a range of spares.
class LocalSearch {
 public:
  /// How far to look for a way to join a cycle to another.
  enum class Reach { near, middle, far };

  LocalSearch(const Graph& graph, SpareRange spares, std::uint64_t seed = 0);

  /// Joins what cycles it can by the cheapest exchanges found. True if one is left.
  bool join(Cover& cover, Reach reach, Work deadline);
  /// Leaves one cycle, by making spares of those that are dearer to join. Needs any spares to be allowed.
  void join_or_drop(Cover& cover, Reach reach, Work deadline);
  /// Makes improving exchanges until none is found. Needs one cycle.
  void improve(Cover& cover, Work deadline);
  /// Iterated local search: makes a random exchange, mends and improves the result, and keeps it unless it
  /// is dearer. Stops at the deadline, or on coming down to `enough` spares. Needs one cycle.
  void kick(Cover& cover, Work deadline, std::optional<std::uint32_t> enough = {});

 private:
  struct Exit {
    Cost cost = 0;
    Node from = 0;
    const Arc* arc = nullptr;
  };

  /// Searches on another thread, and counts its work by itself.
  struct Scout {
    explicit Scout(const Graph& graph) : finder(graph, effort) {}

    Effort effort;
    ExchangeFinder finder;
  };

  void join_at(Cover& cover, Reach reach, Work deadline);
  std::vector<Exit> exits(const Cover& cover, std::span<const Node> cycle, Reach reach);
  bool join_one(Cover& cover, std::span<const Node> cycle, Reach reach);
  bool may_drop() const { return spares_.most >= graph_->stock().pipes(); }
  void apply(Cover& cover, const Exchange& exchange);
  std::optional<Exchange> improvement(ExchangeFinder& finder, const Cover& cover, Node node) const;
  void improve_touched(Cover& cover, Work deadline);
  /// Tries the next touched nodes on every core, and drops those before the first that can be improved. The
  /// result and the work that is counted are those of trying them in turn.
  void pass_over_vain(const Cover& cover, Work deadline);
  bool disturb(Cover& cover);

  const Graph* graph_;
  SpareRange spares_;
  ExchangeFinder finder_;
  std::deque<Scout> scouts_;
  Random random_;
  std::vector<Node> touched_;  ///< Ends of recent exchanges: where an improvement may have opened up.
};

}  // namespace pipefit::planning
