#pragma once

#include <array>
#include <functional>

#include "plan/yard/pricing.hpp"

namespace pipefit::planning {

/// Consecutive places, which may be turned round as one.
struct Piece {
  std::uint32_t first = 0;
  std::uint32_t last = 0;  ///< One past the end.
  bool reversed = false;

  std::uint32_t size() const { return last - first; }
};

/// Lays pieces, which together make up the places from `first` on, in a new order. Empty pieces are passed
/// over.
struct Move {
  std::uint32_t first = 0;
  std::array<Piece, 3> pieces;
};

/// The whole stock in a row: the string, and then the spares. It prices a move in a time that does not grow
/// with its pieces, from running sums of what each weld would cost under each limit.
class Sequence {
 public:
  using Hilo = std::function<float(Node, Node)>;

  /// `order` must keep the rules for pins and turns.
  Sequence(const Problem& problem, Hilo hilo, const Order& order, const Pricing& pricing);

  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  Order order() const { return {nodes_.begin(), nodes_.begin() + problem_.count()}; }
  const Score& score() const { return score_; }
  /// The places whose welds stand in the way.
  std::span<const std::uint32_t> obstacles() const { return obstacles_; }
  /// The two ends that meet before a place; no_node if there is none.
  Node fixed_at(std::uint32_t at) const { return at == 0 ? problem_.anchor() : far_end(nodes_[at - 1]); }
  Node loose_at(std::uint32_t at) const { return at < size() ? nodes_[at] : no_node; }
  /// The place before which an end lies.
  std::uint32_t joint_of(Node node) const;

  bool joins(const Move& move, Node a, Node b) const;
  /// Whether the move keeps pins and turns, and costs less than `allowance` more.
  bool affords(const Move& move, double allowance) const;
  void apply(const Move& move);
  void reprice(const Pricing& pricing);

 private:
  /// Places whose welds have one limit, from here to the next stretch.
  struct Stretch {
    std::uint32_t first;
    std::uint32_t level;
  };
  struct Level {
    float limit;
    std::vector<double> sums;  ///< Of the welds before each place, were they all under this limit.
  };

  Node entry_of(const Piece& piece) const {
    return piece.reversed ? far_end(nodes_[piece.last - 1]) : nodes_[piece.first];
  }
  Node exit_of(const Piece& piece) const {
    return piece.reversed ? nodes_[piece.first] : far_end(nodes_[piece.last - 1]);
  }
  Joint joint_at(std::uint32_t at, float limit) const {
    return problem_.joint(fixed_at(at), nodes_[at], hilos_[at], limit);
  }
  double joint_cost(Node fixed, Node loose, std::uint32_t at) const;
  double inner_cost(const Piece& piece, std::uint32_t to) const;
  void find_stretches();
  void add_up(std::uint32_t from);

  const Problem& problem_;
  Hilo hilo_;
  Pricing pricing_;
  Order nodes_;
  std::vector<std::uint32_t> places_;  ///< Of each pipe.
  std::vector<float> hilos_;           ///< Of the weld before each place, spares' too.
  std::vector<float> limits_;
  std::vector<Stretch> stretches_;
  std::vector<Level> levels_;
  // Running sums, before each place.
  std::vector<double> paid_;
  std::vector<std::uint32_t> turned_;
  std::vector<std::uint32_t> pins_;
  std::vector<std::uint32_t> kept_;  ///< Painted welds.
  std::vector<std::uint32_t> obstacles_;
  Score score_;
};

}  // namespace pipefit::planning
