#include "plan/yard/annealing.hpp"

namespace pipefit::planning {
namespace {

/// A longer string is disturbed only where welds stand in the way: there is no time to melt and cool all of
/// it.
constexpr std::uint32_t most_melted = 500;
constexpr int coolings = 4;

class Annealer {
 public:
  Annealer(const Problem& problem, const Order& start, const Annealing& annealing, Random& random)
      : problem_(problem),
        annealing_(annealing),
        random_(random),
        sequence_(problem, annealing.hilo, start, {problem, annealing.objective, 1}),
        best_(start),
        best_score_(sequence_.score()) {
    sequence_.reprice({problem, annealing.objective, best_score_.worst_share,
                       annealing.objective == Objective::sum ? 1.0F : 0});
  }

  Order run() {
    Effort& effort = problem_.stock().effort();
    const bool melts = problem_.count() <= most_melted && !problem_.is_mend();
    const bool for_sum = annealing_.objective == Objective::sum;
    const double hot = for_sum ? (melts ? 0.02 : 0.002) : melts ? 0.16 : 0.09;
    const double cold = for_sum ? 0.001 : 0.04;
    const int rounds = for_sum ? 1 : coolings;
    const Work first = effort.after(0);
    while (!effort.past(first + annealing_.budget) && !annealing_.is_enough(best_score_)) {
      const double done =
          static_cast<double>(effort.after(0) - first) / static_cast<double>(annealing_.budget) * rounds;
      const double warmth = hot * std::pow(cold / hot, done - std::floor(done));
      for (int tries = 0; tries < 64; ++tries) step(warmth, melts);
      effort.spend(64 * 10);
    }
    return best_;
  }

 private:
  /// Mostly one of the nearest.
  Node partner_of(Node node) {
    const auto partners = problem_.stock().neighbours(node);
    if (partners.empty() || random_.below(32) == 0) return random_.below(problem_.stock().tail());
    const double draw = random_.uniform();
    return partners[static_cast<std::size_t>(draw * draw *
                                             static_cast<double>(std::min<std::size_t>(partners.size(), 64)))]
        .node;
  }

  void step(double warmth, bool melts) {
    const auto obstacles = sequence_.obstacles();
    const bool focused = !obstacles.empty() && (!melts || random_.below(3) == 0);
    std::uint32_t at =
        focused ? obstacles[random_.below(obstacles.size())] : random_.below(problem_.count() + 1);
    if (focused && !melts && random_.below(4) == 0)
      at = std::min(at + random_.below(3) - std::min(at, 1U), problem_.count());
    const Node end = random_.below(2) == 0 ? sequence_.fixed_at(at) : sequence_.loose_at(at);
    if (end == no_node) return;
    const Node partner =
        problem_.is_mend() && random_.below(4) == 0 ? problem_.painted_mate(end) : partner_of(end);
    if (partner == no_node || partner / 2 == end / 2) return;
    const std::uint32_t other = sequence_.joint_of(partner);
    if (other == at) return;
    allowance_ = -warmth * std::log(1 - random_.uniform());
    const std::uint32_t kind = random_.below(8);
    if (kind < 2)
      try_move({std::min(at, other), {{{std::min(at, other), std::max(at, other), true}}}}, end, partner);
    else if (kind < 6)
      try_three_cuts(at, other, end, partner);
    else
      try_exchange(at, other, end, partner);
  }

  void try_three_cuts(std::uint32_t at, std::uint32_t other, Node end, Node partner) {
    // The third cut is by a partner of an end that is left over, or close to one of the two, or at an end of
    // the string.
    const std::uint32_t beside = random_.below(2) == 0 ? at : other;
    const bool fixed_is_taken = sequence_.fixed_at(beside) == end || sequence_.fixed_at(beside) == partner;
    const Node left_over = fixed_is_taken ? sequence_.loose_at(beside) : sequence_.fixed_at(beside);
    const std::uint32_t kind = random_.below(16);
    const std::uint32_t third = kind == 0 ? random_.below(2) * problem_.count()
                                : kind < 5 || left_over == no_node
                                    ? beside + random_.below(7) - 3
                                    : sequence_.joint_of(partner_of(left_over));
    if (third > sequence_.size() || third == at || third == other) return;
    std::array cuts{at, other, third};
    std::ranges::sort(cuts);
    const auto [a, b, c] = cuts;
    for (const Move& move : {Move{a, {{{b, c}, {a, b}}}}, Move{a, {{{b, c}, {a, b, true}}}},
                             Move{a, {{{b, c, true}, {a, b}}}}, Move{a, {{{a, b, true}, {b, c, true}}}}})
      if (try_move(move, end, partner)) return;
  }

  /// Of two pieces of one length, which leaves all other pipes in their places.
  void try_exchange(std::uint32_t at, std::uint32_t other, Node end, Node partner) {
    const std::uint32_t size = 1 + (random_.below(2) == 0 ? 0 : random_.below(1 + random_.below(40)));
    const bool end_is_fixed = sequence_.fixed_at(at) == end;
    const bool partner_is_fixed = sequence_.fixed_at(other) == partner;
    const auto piece_at = [&](std::uint32_t joint, bool before) {
      return before ? Piece{joint - size, joint} : Piece{joint, joint + size};
    };
    Piece out = piece_at(at, !end_is_fixed);
    Piece in = piece_at(other, partner_is_fixed);
    in.reversed = end_is_fixed == partner_is_fixed;
    out.reversed = random_.below(2) == 0;
    const auto [early, late] =
        std::minmax({out, in}, [](const Piece& x, const Piece& y) { return x.first < y.first; });
    if (late.first > late.last || early.last > late.first || late.last > sequence_.size()) return;
    try_move({early.first, {{late, {early.last, late.first}, early}}}, end, partner);
  }

  bool try_move(const Move& move, Node end, Node partner) {
    if (move.first >= problem_.count() || !sequence_.joins(move, end, partner) ||
        !sequence_.affords(move, allowance_))
      return false;
    sequence_.apply(move);
    if (sequence_.score() < best_score_) {
      const bool new_aim = annealing_.objective == Objective::worst &&
                           sequence_.score().worst_share != best_score_.worst_share;
      best_ = sequence_.order();
      best_score_ = sequence_.score();
      if (new_aim) sequence_.reprice({problem_, annealing_.objective, best_score_.worst_share});
    }
    return true;
  }

  const Problem& problem_;
  const Annealing& annealing_;
  Random& random_;
  Sequence sequence_;
  Order best_;
  Score best_score_;
  double allowance_ = 0;
};

}  // namespace

Order anneal(const Problem& problem, const Order& start, const Annealing& annealing, Random& random) {
  return Annealer(problem, start, annealing, random).run();
}

}  // namespace pipefit::planning
