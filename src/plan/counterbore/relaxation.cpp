#include "plan/counterbore/relaxation.hpp"

#include <algorithm>
#include <numeric>

namespace pipefit::planning {
namespace {

constexpr std::uint32_t most_new_pairs = 5;  ///< For an end in one round.

}  // namespace

Relaxation::Relaxation(PriceBook& book, std::uint32_t failure, bool has_spares, Work deadline)
    : book_(book),
      stock_(book.stock()),
      failure_(failure),
      has_spares_(has_spares),
      deadline_(deadline),
      reward_(4 * unit * failure * stock_.nodes()) {}

bool Relaxation::allows(std::span<const Branch> branches, Node a, Node b) const {
  return std::ranges::all_of(branches, [&](const Branch& branch) {
    const auto lets = [&](Node node, Node other) {
      const Fence fence = branch.fences[node];
      return fence == Fence::none ||
             (fence == Fence::spare ? other == far_end(node)
                                    : branch.is_member[other] == (fence == Fence::inside));
    };
    return lets(a, b) && lets(b, a);
  });
}

std::vector<WeightedEdge> Relaxation::edges(std::span<const Cost> spares,
                                            std::span<const Branch> branches) const {
  std::vector<WeightedEdge> all;
  const auto add = [&](Node a, Node b, Cost cost) {
    if (allows(branches, a, b)) all.push_back({a, b, reward_ - cost});
  };
  for (const auto& [a, b, need] : book_.entries()) add(a, b, unit * price(need));
  for (Node node = 0; node < stock_.tail(); ++node) {
    if (has_spares_ && node % 2 == 0) add(node, far_end(node), spares[node / 2]);
    for (const Node head : {stock_.tail(), stock_.lead()})
      if (head < stock_.nodes() && stock_.is_wild(head) && stock_.may_join(node, head)) add(node, head, 0);
  }
  stock_.effort().spend(all.size() * (20 + branches.size()));
  return all;
}

Relaxation::Outcome Relaxation::generate(const HeaviestMatching& duals, std::span<const Branch> branches,
                                         bool takes_ties) {
  std::vector<Node> nodes(stock_.nodes());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::erase_if(nodes, [&](Node node) { return stock_.is_wild(node); });
  std::ranges::stable_sort(nodes, {}, [&](Node node) { return duals.own[node]; });
  constexpr Cost scale = HeaviestMatching::scale;
  std::vector<std::uint32_t> added(stock_.nodes());
  Outcome outcome = Outcome::none;
  for (auto a = nodes.begin(); a != nodes.end(); ++a) {
    if (stock_.effort().past(deadline_)) return Outcome::out_of_time;
    auto b = a + 1;
    for (; b != nodes.end() && added[*a] < most_new_pairs && duals.own[*a] + duals.own[*b] < scale * reward_;
         ++b) {
      // A pair that costs less than this would improve the matching.
      const Cost worth = scale * reward_ - duals.cover(*a, *b);
      if (worth <= 0 || added[*b] >= 2 * most_new_pairs || !stock_.may_join(*a, *b) ||
          !allows(branches, *a, *b))
        continue;
      const Cost ends = (worth - (takes_ties ? 0 : 1)) / (scale * unit);
      if (!book_.enter(*a, *b, ends >= failure_ ? Need::failure : static_cast<Need>(std::min<Cost>(ends, 2))))
        continue;
      ++added[*a];
      ++added[*b];
      outcome = Outcome::some;
    }
    stock_.effort().spend(3 * static_cast<Work>(b - a));
  }
  return outcome;
}

Relaxation::Solution Relaxation::solve(Cost spare, std::span<const Branch> branches,
                                       std::span<const Pipe> favoured) {
  std::vector<Cost> spares(stock_.pipes(), spare);
  for (const Pipe pipe : favoured) spares[pipe] = std::max<Cost>(spare - 2, 0);
  Solution solution;
  for (Outcome outcome = Outcome::some; outcome == Outcome::some;) {
    solution.duals = heaviest_matching(stock_.nodes(), edges(spares, branches),
                                       [&](Work work) { stock_.effort().spend(work); });
    outcome = generate(solution.duals, branches, false);
    solution.is_least = outcome == Outcome::none;
  }
  if (std::ranges::count(solution.duals.mates, no_node) > 0) return solution;
  solution.mates = solution.duals.mates;
  for (Node node = 0; node < stock_.nodes(); ++node) {
    const Node mate = solution.mates[node];
    if (mate < node) continue;
    solution.spares += mate == far_end(node) ? 1 : 0;
    solution.cost += mate == far_end(node) ? 0 : unit * price(book_.need(node, mate));
  }
  return solution;
}

Cost Relaxation::reduced_cost(const Solution& solution, const PriceBook::Entry& entry) const {
  return unit * price(entry.need) - reward_ +
         solution.duals.cover(entry.a, entry.b) / HeaviestMatching::scale;
}

std::vector<Cost> Relaxation::potentials(const Solution& solution) const {
  std::vector<Cost> all = solution.duals.values;
  for (Cost& potential : all) potential = reward_ / 2 - potential;
  return all;
}

}  // namespace pipefit::planning
