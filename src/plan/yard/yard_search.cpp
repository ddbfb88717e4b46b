#include "plan/yard/yard_search.hpp"

#include <map>

#include "plan/yard/annealing.hpp"
#include "plan/yard/every_string.hpp"
#include "plan/yard/pilot.hpp"
#include "plan/yard/rolls.hpp"

namespace pipefit::planning {
namespace {

constexpr std::uint32_t longest_free_beam = 400;  ///< With every pipe in reach, a longer beam ends badly.
constexpr std::uint32_t most_exact_states = 30'000;
constexpr std::uint32_t first_width = 24;
constexpr double least_stride = 0.005;  ///< A pass aims at least this share below the best worst weld.

/// Annealing runs on one core, and where rolls spoil it again and again it takes more time for its work. A
/// short reach leaves it all to the beam, which has every core.
double full_budget(const Problem& problem) {
  const double count = problem.count();
  const double base = std::min(5e5 * count * problem.stock().pipes(), 8.5e8);
  if (problem.limits_reach())
    return (problem.cuts() ? 4 : 1) * base + std::min(6e6 * count, problem.has_sector() ? 7e9 : 1.1e10);
  return (problem.has_sector() ? 0.9 : 1) * (base + 1.1e6 * count);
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
    effort_.expect(budget_);
    if (beams || !best_) {
      crew_.emplace(problem_, effort_.searching().threads);
      pilot_.emplace(problem_, *crew_);
      // A string that keeps the rules already tells where the worst weld may come to lie.
      const bool aims = best_ && !problem_.counts_failing() && best_->score.worst_share > 1;
      pass({problem_, aims ? Objective::worst : Objective::failing,
            aims ? std::sqrt(best_->score.worst_share) : 1},
           first_width);
      first_pass_work_ = last_pass_.work;
    }
    if (!problem_.is_mend() && try_all()) return best_;
    if (!best_) return best_;
    if (!problem_.limits_reach()) anneal_by_objectives(beams ? budget_ / 8 : budget_);
    if (beams) beam_by_objectives();
    if (rolls_only_the_best()) consider(lay(problem_, best_->order, best_->rolls));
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

  /// To improve the rolls of a long string takes as long as a pass, and on one core.
  bool rolls_only_the_best() const {
    return problem_.has_sector() && problem_.limits_reach() && problem_.count() > longest_free_beam;
  }

  bool is_done(Objective objective, const Score& score) const {
    if (objective == Objective::failing)
      return score.failing <= floors_.failing && score.cuts <= floors_.cuts && score.changed <= 1;
    return objective == Objective::worst && score.worst_share <= floors_.worst_share;
  }

  /// With the most of the budget that each takes.
  std::vector<std::pair<Objective, double>> objectives() const {
    if (problem_.is_mend()) return {{Objective::failing, 0.25}};
    if (problem_.cuts()) return {{Objective::failing, 0.9}, {Objective::sum, 0.1}};
    if (problem_.counts_failing())
      return {{Objective::failing, 0.9}, {Objective::worst, 0.15}, {Objective::sum, 0.1}};
    return {{Objective::worst, 0.7}, {Objective::sum, 0.33}};
  }

  /// Says whether it could try every string, and so has the best.
  bool try_all() {
    const std::uint64_t each = std::uint64_t{problem_.count()} * std::max(problem_.reach(), 1U);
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
    const auto faults = [&](const Score& score) { return std::pair(score.failing, score.cuts); };
    const auto few_enough = [&](const Score& score) { return faults(score) <= faults(best_->score); };
    if (problem_.counts_failing()) {
      if (!settle([&](const Score& score) { return !best_ || faults(score) < faults(best_->score); }))
        return false;
      if (problem_.cuts_exactly()) std::tie(floors_.failing, floors_.cuts) = faults(best_->score);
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
          note_spoilt(*latest, {problem_, objective, 0.97 * best_->score.worst_share}, spoilt);
        const auto is_enough = [&, objective = objective](const Score& score) {
          return is_done(objective, score);
        };
        latest = lay(problem_, anneal(problem_, latest->order, {objective, each, is_enough, hilo}, random_));
        consider(latest);
      }
    }
  }

  /// Notes the hi-lo that its roll has given each weld that stands in the way.
  void note_spoilt(const Candidate& candidate, const Pricing& pricing,
                   std::map<std::pair<Node, Node>, float>& spoilt) const {
    const std::vector<Joint> joints = joints_of(problem_, candidate);
    const std::vector<float> limits = problem_.limits(candidate.order);
    for (std::uint32_t at = 1; at < joints.size(); ++at)
      if (const Node fixed = far_end(candidate.order[at - 1]), loose = candidate.order[at];
          pricing.is_in_the_way(joints[at], limits[at]))
        spoilt[std::minmax(fixed, loose)] = problem_.by_mark(fixed, loose)[problem_.mark_of(candidate, at)];
  }

  /// Gives the score of the string that it found.
  std::optional<Score> pass(const Pricing& pricing, double width) {
    const Work before = effort_.after(0);
    const Course course = pilot_->course(pricing, width);
    std::optional<Candidate> found = run_beam(problem_, *crew_, pricing, course);
    if (found && rolls_only_the_best())
      found = scored(problem_, std::move(*found));
    else if (found)
      found = lay(problem_, found->order, found->rolls);
    // A pass that aimed far too low has many welds in the way, and only the worst of them tell anything.
    if (found && pricing.objective() == Objective::worst)
      pilot_->learn(*found, {problem_, Objective::worst,
                             0.95 * std::min(found->score.worst_share, best_->score.worst_share)});
    else if (found)
      pilot_->learn(*found, pricing);
    last_pass_ = {width, static_cast<double>(effort_.after(0) - before)};
    consider(found);
    return found ? std::optional(found->score) : std::nullopt;
  }

  void beam_by_objectives() {
    double unspent = 0;  // The worst weld takes what the failing ones leave.
    for (const auto& [objective, share] : objectives()) {
      // A pass for a later key is narrower, and along so many welds it will not match the first key.
      if (objective != Objective::failing && best_->score.failing + best_->score.cuts > 0 &&
          problem_.count() > longest_free_beam)
        return;
      const double budget =
          static_cast<double>(budget_) * share + (objective == Objective::worst ? unspent : 0);
      const Work before = effort_.after(0);
      beam_for(objective, budget);
      unspent = std::max(budget - static_cast<double>(effort_.after(0) - before), 0.0);
    }
  }

  /// How far below the worst weld a pass aims shrinks from one to the next, and the more if it misses. What a
  /// pass
  /// will give for fewer failing welds at the same worst grows while it can keep to that.
  void beam_for(Objective objective, double budget) {
    const Work deadline = effort_.after(static_cast<Work>(budget));
    // A pass measures its pairs anew, and a small budget has room for few.
    const double passes =
        std::clamp(budget / (1.8 * first_pass_work_), 1.0,
                   (objective == Objective::worst && !problem_.counts_failing() ? 8.0 : 3.0) *
                       (problem_.count() > longest_free_beam ? 1 : 3));
    double stride = best_->score.worst_share > 1.4 ? 0.25 : 0.1;
    if (problem_.counts_failing()) stride = std::max(stride, 1 - 1 / std::sqrt(best_->score.worst_share));
    float tie_price = objective == Objective::sum ? 0.3F : 0;
    Objective priced_for = objective;
    while (!is_done(objective, best_->score) && !effort_.past(deadline)) {
      const auto left = static_cast<double>(deadline - effort_.after(0));
      const double growth = std::min(left, budget / passes) / last_pass_.work;
      if (left < 0.8 * first_pass_work_ || (growth < 0.5 && left < budget / passes)) return;
      const double width =
          last_pass_.width * std::min(growth < 1 ? growth * growth : growth * std::sqrt(growth), 32.0);
      const double worst = best_->score.worst_share;
      const double aim = objective == Objective::sum
                             ? worst * (1 + 1e-8)
                             : std::max(worst * (1 - stride), floors_.worst_share * (1 + 1e-6));
      const std::optional<Score> score =
          pass({problem_, priced_for, aim, tie_price}, std::clamp(width, 1.0 * first_width, 30'000.0));
      if (!score) return;
      const bool is_met = score->worst_share <= aim;
      stride = is_met ? 0.8 * stride : std::max(stride * 0.4, least_stride);
      tie_price *= is_met ? 2 : 0.4F;
      // The prices that found so small a worst weld are the likeliest to find it again.
      if (!is_met && objective == Objective::sum && worst > 1) priced_for = Objective::worst;
    }
  }

  const Problem& problem_;
  Effort& effort_;
  Bound& floors_;
  Work budget_;
  Random random_{1};
  std::optional<BeamCrew> crew_;
  std::optional<Pilot> pilot_;
  struct {
    double width = 0, work = 0;
  } last_pass_;
  double first_pass_work_ = 1;
  std::optional<Candidate> best_;
};

}  // namespace

std::optional<Candidate> search_yard(const Problem& problem, std::span<const Order> starts, Bound& floors,
                                     double budget_share) {
  return YardSearch(problem, floors, budget_share).run(starts);
}

std::optional<Candidate> lay_greedily(const Problem& problem) {
  // No weld is in the way of so high an aim, so each costs by its hi-lo alone.
  BeamCrew crew(problem, 1);
  const auto found =
      run_beam(problem, crew, {problem, Objective::sum, 1e6},
               {std::vector<float>(problem.stock().nodes()), std::vector(problem.count(), 1U)});
  return found ? lay(problem, found->order, found->rolls) : std::nullopt;
}

}  // namespace pipefit::planning
