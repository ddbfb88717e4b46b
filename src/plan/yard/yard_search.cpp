#include "plan/yard/yard_search.hpp"

#include <map>

#include "plan/yard/annealing.hpp"
#include "plan/yard/beam.hpp"
#include "plan/yard/rolls.hpp"

namespace pipefit::planning {
namespace {

constexpr std::uint32_t longest_free_beam = 400;  ///< With every pipe in reach, a longer beam ends badly.
constexpr std::uint32_t most_exact_states = 30'000;
constexpr std::uint32_t first_width = 24;
constexpr double aim_below = 0.985;  ///< A pass aims at this share of the best string's worst weld.
constexpr float price_decay = 0.98F;
constexpr float price_rise = 0.03F;

/// Rolls take more time for their work, and most where annealing spoils them again and again.
double full_budget(const Problem& problem) {
  const double weight = !problem.has_sector() ? 1 : problem.limits_reach() ? 0.8 : 0.55;
  return weight *
         (std::min(5e5 * problem.count() * problem.stock().pipes(), 8.5e8) + 1.1e6 * problem.count());
}

class YardSearch {
 public:
  YardSearch(const Problem& problem, Bound& floors, double budget_share)
      : problem_(problem),
        effort_(problem.stock().effort()),
        floors_(floors),
        budget_(static_cast<Work>(budget_share * full_budget(problem))) {}

  std::optional<Candidate> run(std::span<const Order> starts) {
    for (const Order& start : starts) consider(lay(problem_, problem_.conformed(start)));
    if (best_ && is_done(Objective::failing, best_->score) && problem_.is_mend()) return best_;
    const bool beams =
        problem_.limits_reach() || (problem_.has_sector() && problem_.count() <= longest_free_beam);
    if (beams || !best_) shortlists_ = make_shortlists(problem_);
    if (beams || !best_) pass(Objective::failing, std::vector<float>(problem_.stock().nodes()), first_width);
    if (!problem_.is_mend() && try_all()) return best_;
    if (!best_) return best_;
    if (!problem_.limits_reach()) anneal_by_objectives(beams ? budget_ / 8 : budget_);
    if (beams) beam_by_objectives();
    // Annealing mends the few bad welds that a beam leaves at the end of its string.
    if (beams && !problem_.limits_reach()) anneal_by_objectives(budget_ / 4);
    return best_;
  }

 private:
  bool consider(std::optional<Candidate> candidate) {
    if (!candidate || (best_ && best_->score <= candidate->score)) return false;
    best_ = std::move(candidate);
    return true;
  }

  bool is_done(Objective objective, const Score& score) const {
    if (objective == Objective::failing) return score.failing <= floors_.failing && score.changed <= 1;
    return objective == Objective::worst && score.worst_share <= floors_.worst_share;
  }

  /// With the most of the budget that each takes.
  std::vector<std::pair<Objective, double>> objectives() const {
    if (problem_.is_mend()) return {{Objective::failing, 0.25}};
    if (problem_.counts_failing())
      return {{Objective::failing, 0.9}, {Objective::worst, 0.25}, {Objective::sum, 0.1}};
    return {{Objective::worst, 0.85}, {Objective::sum, 0.1}};
  }

  /// Says whether it could try every string, and so has the best.
  bool try_all() {
    const std::uint64_t each = std::uint64_t{problem_.count()} * problem_.reach();
    const auto states =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(most_exact_states, budget_ / 40 / each));
    const bool can_roll = problem_.rolls_exactly();
    // A proof that ignores the seam sector holds with it too, and is far quicker.
    const auto exhaust = [&](const std::function<bool(const Score&)>& wanted) -> std::optional<bool> {
      for (const bool rolling : {false, true}) {
        if (rolling && !can_roll) break;
        const auto [complete, found] = try_every_string(problem_, wanted, rolling, states);
        if (!complete) break;
        if (!found) return false;
        if (consider(rolling ? found : lay(problem_, found->order))) return true;
        if (rolling || !problem_.has_sector()) return false;
      }
      return std::nullopt;
    };
    const auto settle = [&](const std::function<bool(const Score&)>& wanted) {
      std::optional<bool> improved = true;
      while (improved == true) improved = exhaust(wanted);
      return improved.has_value() && best_;
    };
    const auto few_enough = [&](const Score& score) {
      return !problem_.counts_failing() || score.failing <= best_->score.failing;
    };
    if (problem_.counts_failing()) {
      if (!settle([&](const Score& score) { return !best_ || score.failing < best_->score.failing; }))
        return false;
      floors_.failing = best_->score.failing;
    }
    if (!settle([&](const Score& score) {
          return !best_ || (few_enough(score) && score.worst_share < best_->score.worst_share);
        }))
      return false;
    if (!problem_.counts_failing()) floors_.worst_share = best_->score.worst_share;
    return settle([&](const Score& score) {
      return few_enough(score) && score.worst_share <= best_->score.worst_share;
    });
  }

  void anneal_by_objectives(Work budget) {
    for (const auto& [objective, share] : objectives()) {
      // Annealing does not see rolls. Where one has spoilt a weld, the next round takes that pair to be so
      // bad.
      const int rounds = !problem_.has_sector() || objective == Objective::sum ? 1 : 40;
      std::map<std::pair<Node, Node>, float> spoilt;
      const Sequence::Hilo hilo = [&](Node a, Node b) {
        const auto found = spoilt.empty() ? spoilt.end() : spoilt.find(std::minmax(a, b));
        return found != spoilt.end() ? found->second : problem_.cache().hilo(a, b);
      };
      const Work deadline = effort_.after(static_cast<Work>(static_cast<double>(budget) * share));
      const Work each = (deadline - effort_.after(0)) / rounds;
      std::optional<Candidate> latest = best_;
      while (latest && !is_done(objective, best_->score) && !effort_.past(deadline)) {
        if (problem_.has_sector())
          visit_obstacles(*latest, {problem_, objective, 0.97 * best_->score.worst_share},
                          [&](Node a, Node b, float rolled) { spoilt[std::minmax(a, b)] = rolled; });
        const auto is_enough = [&, objective = objective](const Score& score) {
          return is_done(objective, score);
        };
        latest = lay(problem_, anneal(problem_, latest->order, {objective, each, is_enough, hilo}, random_));
        consider(latest);
      }
    }
  }

  /// Calls `visit` with the two ends and the hi-lo of each weld that stands in the way.
  void visit_obstacles(const Candidate& candidate, const Pricing& pricing,
                       const std::function<void(Node, Node, float)>& visit) const {
    const std::vector<float> hilos = hilos_of(problem_, candidate);
    const std::vector<float> limits = problem_.limits(candidate.order);
    for (std::uint32_t at = 1; at < hilos.size(); ++at)
      if (pricing.is_in_the_way(hilos[at], limits[at]))
        visit(far_end(candidate.order[at - 1]), candidate.order[at], hilos[at]);
  }

  std::optional<Candidate> pass(Objective objective, std::span<const float> prices, std::uint32_t width,
                                double aim = 1) {
    std::optional<Candidate> found =
        run_beam(problem_, shortlists_, {problem_, objective, aim}, prices, width);
    if (found && problem_.has_sector()) found = lay(problem_, found->order, found->rolls);
    consider(found);
    return found;
  }

  void beam_by_objectives() {
    std::vector<float> prices(problem_.stock().nodes());
    for (const auto& [objective, share] : objectives()) {
      const Work budget = static_cast<Work>(static_cast<double>(budget_) * share);
      const Work deadline = effort_.after(budget);
      const Work passes = objective == Objective::sum ? 2 : problem_.count() > 1000 ? 16 : 40;
      const auto aim = [&, objective = objective] {
        return objective == Objective::sum
                   ? best_->score.worst_share
                   : std::max(best_->score.worst_share * aim_below, floors_.worst_share * (1 + 1e-6));
      };
      while (!is_done(objective, best_->score) && !effort_.past(deadline)) {
        const Work before = effort_.after(0);
        const Pricing pricing(problem_, objective, aim());
        const std::optional<Candidate> found = pass(objective, prices, width_, aim());
        if (!found) break;
        for (float& price : prices) price *= price_decay;
        visit_obstacles(*found, pricing, [&](Node a, Node b, float /*hilo*/) {
          for (const Node node : {a, b}) prices[node] += price_rise;
        });
        const double spent = static_cast<double>(effort_.after(0) - before) * static_cast<double>(passes) /
                             static_cast<double>(budget);
        width_ = static_cast<std::uint32_t>(
            std::clamp(width_ / std::clamp(spent, 0.25, 2.0), 8.0, 3e6 / std::max(problem_.count(), 600U)));
      }
    }
  }

  const Problem& problem_;
  Effort& effort_;
  Bound& floors_;
  Work budget_;
  Random random_{1};
  Shortlists shortlists_;
  std::uint32_t width_ = first_width;
  std::optional<Candidate> best_;
};

}  // namespace

std::optional<Candidate> search_yard(const Problem& problem, std::span<const Order> starts, Bound& floors,
                                     double budget_share) {
  return YardSearch(problem, floors, budget_share).run(starts);
}

std::optional<Candidate> lay_greedily(const Problem& problem) {
  // No weld is in the way of so high an aim, so each costs by its hi-lo alone.
  const auto found = run_beam(problem, make_shortlists(problem), {problem, Objective::sum, 1e6},
                              std::vector<float>(problem.stock().nodes()), 1);
  return found ? lay(problem, found->order, found->rolls) : std::nullopt;
}

}  // namespace pipefit::planning
