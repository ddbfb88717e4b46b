#pragma once

// The cheapest way to give every end a partner, which no string can beat. An end is in one weld only, so
// prices add.
//
// The matching is found on the pairs that have been priced. Its dual values then show which others could make
// it cheaper, and only those are priced: column generation (Cook and Rohe, 1999, for matchings).

#include "plan/counterbore/price_book.hpp"
#include "plan/search/graph.hpp"
#include "plan/search/heaviest_matching.hpp"

namespace pipefit::planning {

class Relaxation {
 public:
  /// The cost of one cut end. Many numbers divide it, as a spare may be worth such a part of one.
  static constexpr Cost unit = 55'440;

  /// Where some of a set of ends must find their partners. A spare finds its own far end.
  struct Branch {
    std::vector<bool> is_member;  ///< By node, as are the fences.
    std::vector<Fence> fences;
  };

  struct Solution {
    Mates mates;    ///< Empty if there is no matching.
    Cost cost = 0;  ///< Without the spares'.
    std::uint32_t spares = 0;
    bool is_least = false;  ///< Of all pairs, and not only of those priced by the deadline.
    HeaviestMatching duals;
  };

  /// `failure` is the price of a failing weld, in cut ends.
  Relaxation(PriceBook& book, std::uint32_t failure, bool has_spares, Work deadline);

  /// In cut ends.
  std::uint32_t price(Need need) const {
    return need < Need::failure ? static_cast<std::uint32_t>(need) : failure_;
  }
  /// The `favoured` pipes of the stock are a trifle cheaper as spares.
  Solution solve(Cost spare, std::span<const Branch> branches, std::span<const Pipe> favoured = {});
  /// Prices a few more pairs for each end that cost the solution nothing, with which its cycles may be
  /// joined.
  void add_ties(const Solution& solution) { generate(solution.duals, {}, true); }
  /// What a pair costs beyond the dual values of its ends.
  Cost reduced_cost(const Solution& solution, const PriceBook::Entry& entry) const;
  /// For Graph::set_costs().
  std::vector<Cost> potentials(const Solution& solution) const;

 private:
  enum class Outcome { none, some, out_of_time };

  bool allows(std::span<const Branch> branches, Node a, Node b) const;
  std::vector<WeightedEdge> edges(std::span<const Cost> spares, std::span<const Branch> branches) const;
  Outcome generate(const HeaviestMatching& duals, std::span<const Branch> branches, bool takes_ties);

  PriceBook& book_;
  const Stock& stock_;
  std::uint32_t failure_;
  bool has_spares_;
  Work deadline_;
  Cost reward_;  ///< For each pair. Matching one more outweighs any prices.
};

}  // namespace pipefit::planning
