#pragma once

#include <optional>
#include <vector>

#include "plan/search/cover.hpp"

namespace pipefit::planning {

/// The numbers of spares that a cover may have.
struct SpareRange {
  std::uint32_t least = 0;
  std::uint32_t most = 0;
};

/// What an exchange must achieve.
struct Goal {
  Cost below = any_cost;  ///< It must change the cost by less than this.
  int cycles = 0;         ///< And the number of cycles by at most this.
  SpareRange spares;
  std::size_t tries = 0;       ///< The most paths to extend.
  const Arc* first = nullptr;  ///< The arc that the start must take, if any.
};

/// Best-first search along alternating paths, with the gain rule of Lin and Kernighan (1973). On reduced
/// costs few paths keep a gain, so it can afford exchanges of dozens of welds.
class ExchangeFinder {
 public:
  ExchangeFinder(const Graph& graph, Effort& effort);

  /// The cheapest exchange found that parts `start` from its mate. Lowers goal.below to its change in cost.
  std::optional<Exchange> find(const Cover& cover, Node start, Goal& goal);

 private:
  /// A path, which ends by parting `tip` from its mate.
  struct Path {
    Node tip = 0;
    std::uint32_t before = 0;
    std::uint32_t pairs = 0;
    Cost cost = 0;
    Cost last_arc = 0;
  };
  struct Mark {
    std::uint64_t search = 0;  ///< The other fields hold for this search only.
    std::uint32_t on_path = no_node;
    std::uint32_t arrivals = 0;
    Cost cheapest = any_cost;
    Cost closing = any_cost;  ///< Of the arc back to the start's old mate.
  };

  Mark& mark(Node node);
  void extend(const Cover& cover, std::uint32_t index, Goal& goal);
  void try_closing(const Cover& cover, const Path& path, Cost closing, Goal& goal);

  const Graph* graph_;
  Effort* effort_;
  std::uint64_t search_ = 0;
  std::vector<Mark> marks_;
  std::vector<Path> paths_;
  std::vector<std::pair<Cost, std::uint32_t>> heap_;
  Exchange trial_;
  std::optional<Exchange> best_;
};

}  // namespace pipefit::planning
