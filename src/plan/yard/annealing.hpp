#pragma once

// Simulated annealing over the order (Kirkpatrick, Gelatt and Vecchi, 1983), for zones, pins, turns and the
// count of failing welds. Each move brings an end to one of its near partners, by turning a piece round, by
// moving it, or by exchanging two. It knows nothing of reach or of rolls.

#include "core/random.hpp"
#include "plan/yard/sequence.hpp"

namespace pipefit::planning {

struct Annealing {
  Objective objective = Objective::worst;
  Work budget = 0;
  std::function<bool(const Score&)> is_enough;
  Sequence::Hilo hilo;
};

/// The best order seen, from one that keeps the rules for pins and turns.
Order anneal(const Problem& problem, const Order& start, const Annealing& annealing, Random& random);

}  // namespace pipefit::planning
