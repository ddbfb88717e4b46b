#include "plan/search/blocks.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace pipefit::planning {
namespace {

struct TopTwo {
  std::uint32_t first = 0;
  std::uint32_t second = 0;

  void add(std::uint32_t value) {
    second = std::max(second, std::min(first, value));
    first = std::max(first, value);
  }
};

class BlockSearch {
 public:
  BlockSearch(const Graph& graph, Outlook outlook)
      : graph_(&graph), pipes_(graph.nodes() / 2), numbers_(pipes_.size()) {
    if (outlook == Outlook::hopeful) join_open_pipes();
  }

  Blocks run() {
    const Stock& stock = graph_->stock();
    if (stock.shape().anchor) {
      search(stock.pipes());
    } else {
      for (std::uint32_t pipe = 0; pipe < stock.pipes(); ++pipe)
        if (numbers_[pipe] == 0) search(pipe);
    }
    std::ranges::stable_sort(blocks_.roomy, std::greater{}, &Blocks::Pipes::size);
    return blocks_;
  }

 private:
  struct State {
    std::uint32_t low = 0;
    std::size_t next_arc = 0;
    std::array<std::uint32_t, 2> hoped{no_node, no_node};
    TopTwo below;  ///< The most pipes on a path down through each of the blocks that hang from this pipe.
  };

  /// A ring through them makes the same blocks as all their pairs would.
  void join_open_pipes() {
    std::vector<std::uint32_t> open;
    for (std::uint32_t pipe = 0; pipe < pipes_.size(); ++pipe)
      if (graph_->is_open(2 * pipe) || graph_->is_open(2 * pipe + 1)) open.push_back(pipe);
    for (std::size_t i = 0; i < open.size(); ++i)
      pipes_[open[i]].hoped = {open[(i + 1) % open.size()], open[(i + open.size() - 1) % open.size()]};
  }

  void search(std::uint32_t root) {
    connected_.clear();
    longest_ = 1;
    enter(root);
    while (!path_.empty()) {
      const std::uint32_t pipe = path_.back();
      const std::uint32_t child = next_child(pipe);
      if (child != no_node) {
        enter(child);
        continue;
      }
      path_.pop_back();
      if (path_.empty()) break;
      State& parent = pipes_[path_.back()];
      parent.low = std::min(parent.low, pipes_[pipe].low);
      if (pipes_[pipe].low >= numbers_[path_.back()]) close_block(path_.back(), pipe);
    }
    if (graph_->stock().shape().anchor) longest_ = pipes_[root].below.first;
    if (longest_ < graph_->needed()) return;
    std::ranges::sort(connected_);
    blocks_.roomy.push_back(connected_);
  }

  void enter(std::uint32_t pipe) {
    numbers_[pipe] = pipes_[pipe].low = ++entered_;
    path_.push_back(pipe);
    unplaced_.push_back(pipe);
    connected_.push_back(pipe);
    graph_->effort().spend(graph_->pipe_arcs(pipe).size());
  }

  std::uint32_t next_child(std::uint32_t pipe) {
    State& state = pipes_[pipe];
    const Stock& stock = graph_->stock();
    const auto arcs = stock.is_head(2 * pipe) ? graph_->arcs(stock.lead()) : graph_->pipe_arcs(pipe);
    std::uint32_t low = state.low;
    for (std::size_t index = state.next_arc; index < arcs.size() + state.hoped.size(); ++index) {
      const bool is_arc = index < arcs.size();
      if (is_arc && arcs[index].to >= stock.tail() && stock.is_wild(arcs[index].to)) continue;
      const std::uint32_t other = is_arc ? arcs[index].to / 2 : state.hoped[index - arcs.size()];
      if (other == no_node) continue;
      if (numbers_[other] == 0) {
        state.low = low;
        state.next_arc = index + 1;
        return other;
      }
      low = std::min(low, numbers_[other]);
    }
    state.low = low;
    return no_node;
  }

  void close_block(std::uint32_t top, std::uint32_t first) {
    std::vector<std::uint32_t> block{top};
    TopTwo below;
    while (block.back() != first) {
      block.push_back(unplaced_.back());
      unplaced_.pop_back();
      below.add(pipes_[block.back()].below.first);
    }
    const auto size = static_cast<std::uint32_t>(block.size());
    TopTwo& from_top = pipes_[top].below;
    from_top.add(size - 1 + below.first);
    const std::uint32_t path =
        std::max(size + below.first + below.second, 1 + from_top.first + from_top.second);
    longest_ = std::max(longest_, graph_->stock().shape().ring ? size : path);
    if (block.size() > blocks_.largest.size()) blocks_.largest = std::move(block);
  }

  const Graph* graph_;
  std::vector<State> pipes_;
  std::vector<std::uint32_t> numbers_;  ///< In order of discovery, from 1.
  std::vector<std::uint32_t> path_;
  std::vector<std::uint32_t> unplaced_;
  std::uint32_t entered_ = 0;
  Blocks::Pipes connected_;    ///< To the present root.
  std::uint32_t longest_ = 0;  ///< The most of those that a string can hold.
  Blocks blocks_;
};

}  // namespace

Blocks find_blocks(const Graph& graph, Outlook outlook) {
  return BlockSearch(graph, outlook).run();
}

}  // namespace pipefit::planning
