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
double full_budget(const Course& course) {
  const double weight = !course.sector() ? 1 : course.limits_reach() ? 0.8 : 0.55;
  return weight * (std::min(5e5 * course.count() * course.stock().pipes(), 8.5e8) + 1.1e6 * course.count());
}

class YardSearch {
 public:
  YardSearch(const Course& course, Floors& floors, double vigour)
      : course_(course),
        effort_(course.stock().effort()),
        floors_(floors),
        budget_(static_cast<Work>(vigour * full_budget(course))) {}

  std::optional<Laying> run(std::span<const Order> starts) {
    for (const Order& start : starts) consider(lay(course_, course_.conformed(start)));
    if (best_ && is_enough(best_->score) && course_.is_mend()) return best_;
    const bool beams = course_.limits_reach() || (course_.sector() && course_.count() <= longest_free_beam);
    if (beams || !best_) shortlists_ = make_shortlists(course_);
    if (beams || !best_) pass(Stage::failing, std::vector<float>(course_.stock().nodes()), first_width);
    if (!course_.is_mend() && try_all()) return best_;
    if (!best_) return best_;
    if (!course_.limits_reach()) anneal_by_stages(beams ? budget_ / 8 : budget_);
    if (beams) beam_by_stages();
    // Annealing mends the few bad welds that a beam leaves at the end of its string.
    if (beams && !course_.limits_reach()) anneal_by_stages(budget_ / 4);
    return best_;
  }

 private:
  bool consider(std::optional<Laying> laying) {
    if (!laying || (best_ && course_.rank(best_->score) <= course_.rank(laying->score))) return false;
    best_ = std::move(laying);
    return true;
  }

  bool is_done(Stage stage, const Score& score) const {
    if (stage == Stage::failing) return score.failing <= floors_.failing && score.changed <= 1;
    return stage == Stage::worst && score.worst <= floors_.worst_share;
  }
  bool is_enough(const Score& score) const { return is_done(Stage::failing, score); }

  /// With the most of the budget that each takes.
  std::vector<std::pair<Stage, double>> stages() const {
    if (course_.is_mend()) return {{Stage::failing, 0.25}};
    if (course_.counts_failing()) return {{Stage::failing, 0.9}, {Stage::worst, 0.25}, {Stage::sum, 0.1}};
    return {{Stage::worst, 0.85}, {Stage::sum, 0.1}};
  }

  /// Says whether it could try every string, and so has the best.
  bool try_all() {
    const std::uint64_t each = std::uint64_t{course_.count()} * course_.reach();
    const auto states =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(most_exact_states, budget_ / 40 / each));
    const bool can_roll = course_.sector() && course_.sector()->is_exact();
    // A proof that ignores the seam sector holds with it too, and is far quicker.
    const auto exhaust = [&](const std::function<bool(const Score&)>& wanted) -> std::optional<bool> {
      for (const bool rolling : {false, true}) {
        if (rolling && !can_roll) break;
        const auto [complete, found] = try_every_string(course_, wanted, rolling, states);
        if (!complete) break;
        if (!found) return false;
        if (consider(rolling ? found : lay(course_, found->order))) return true;
        if (rolling || !course_.sector()) return false;
      }
      return std::nullopt;
    };
    const auto settle = [&](const std::function<bool(const Score&)>& wanted) {
      std::optional<bool> improved = true;
      while (improved == true) improved = exhaust(wanted);
      return improved.has_value() && best_;
    };
    const auto few_enough = [&](const Score& score) {
      return !course_.counts_failing() || score.failing <= best_->score.failing;
    };
    if (course_.counts_failing()) {
      if (!settle([&](const Score& score) { return !best_ || score.failing < best_->score.failing; }))
        return false;
      floors_.failing = best_->score.failing;
    }
    if (!settle([&](const Score& score) {
          return !best_ || (few_enough(score) && score.worst < best_->score.worst);
        }))
      return false;
    if (!course_.counts_failing()) floors_.worst_share = best_->score.worst;
    return settle([&](const Score& score) { return few_enough(score) && score.worst <= best_->score.worst; });
  }

  void anneal_by_stages(Work budget) {
    for (const auto& [stage, share] : stages()) {
      // Annealing does not see rolls. Where one has spoilt a weld, the next round takes that pair to be so
      // bad.
      const int rounds = !course_.sector() || stage == Stage::sum ? 1 : 40;
      std::map<std::pair<Node, Node>, float> spoilt;
      const Sequence::Hilo hilo = [&](Node a, Node b) {
        const auto found = spoilt.empty() ? spoilt.end() : spoilt.find(std::minmax(a, b));
        return found != spoilt.end() ? found->second : course_.cache().hilo(a, b);
      };
      const Work deadline = effort_.after(static_cast<Work>(static_cast<double>(budget) * share));
      const Work each = (deadline - effort_.after(0)) / rounds;
      std::optional<Laying> latest = best_;
      while (latest && !is_done(stage, best_->score) && !effort_.past(deadline)) {
        if (course_.sector()) note_spoilt(*latest, stage, spoilt);
        const auto is_enough = [&, stage = stage](const Score& score) { return is_done(stage, score); };
        latest = lay(course_, anneal(course_, latest->order, {stage, each, is_enough, hilo}, random_));
        consider(latest);
      }
    }
  }

  void note_spoilt(const Laying& laying, Stage stage, std::map<std::pair<Node, Node>, float>& spoilt) const {
    const Pricing pricing(course_, stage, 0.97 * best_->score.worst);
    const std::vector<float> hilos = hilos_of(course_, laying);
    const std::vector<float> limits = course_.limits(laying.order);
    for (std::uint32_t at = 1; at < hilos.size(); ++at)
      if (pricing.is_in_the_way(hilos[at], limits[at]))
        spoilt[std::minmax({far_end(laying.order[at - 1]), laying.order[at]})] = hilos[at];
  }

  std::optional<Laying> pass(Stage stage, std::span<const float> prices, std::uint32_t width,
                             double aim = 1) {
    std::optional<Laying> found = run_beam(course_, shortlists_, {course_, stage, aim}, prices, width);
    if (found && course_.sector()) found = lay(course_, found->order, found->rolls);
    consider(found);
    return found;
  }

  void beam_by_stages() {
    std::vector<float> prices(course_.stock().nodes());
    for (const auto& [stage, share] : stages()) {
      const Work budget = static_cast<Work>(static_cast<double>(budget_) * share);
      const Work deadline = effort_.after(budget);
      const Work passes = stage == Stage::sum ? 2 : course_.count() > 1000 ? 16 : 40;
      const auto aim = [&, stage = stage] {
        return stage == Stage::sum
                   ? best_->score.worst
                   : std::max(best_->score.worst * aim_below, floors_.worst_share * (1 + 1e-6));
      };
      while (!is_done(stage, best_->score) && !effort_.past(deadline)) {
        const Work before = effort_.after(0);
        const Pricing pricing(course_, stage, aim());
        const std::optional<Laying> found = pass(stage, prices, width_, aim());
        if (!found) break;
        raise_prices(*found, pricing, prices);
        const double spent = static_cast<double>(effort_.after(0) - before) * static_cast<double>(passes) /
                             static_cast<double>(budget);
        width_ = static_cast<std::uint32_t>(
            std::clamp(width_ / std::clamp(spent, 0.25, 2.0), 8.0, 3e6 / std::max(course_.count(), 600U)));
      }
    }
  }

  void raise_prices(const Laying& laying, const Pricing& pricing, std::vector<float>& prices) const {
    for (float& price : prices) price *= price_decay;
    const std::vector<float> hilos = hilos_of(course_, laying);
    const std::vector<float> limits = course_.limits(laying.order);
    for (std::uint32_t at = 1; at < hilos.size(); ++at)
      if (pricing.is_in_the_way(hilos[at], limits[at]))
        for (const Node node : {far_end(laying.order[at - 1]), laying.order[at]}) prices[node] += price_rise;
  }

  const Course& course_;
  Effort& effort_;
  Floors& floors_;
  Work budget_;
  Random random_{1};
  Shortlists shortlists_;
  std::uint32_t width_ = first_width;
  std::optional<Laying> best_;
};

}  // namespace

std::optional<Laying> search_course(const Course& course, std::span<const Order> starts, Floors& floors,
                                    double vigour) {
  return YardSearch(course, floors, vigour).run(starts);
}

std::optional<Laying> lay_greedily(const Course& course) {
  // No weld is in the way of so high an aim, so each costs by its hi-lo alone.
  const auto found = run_beam(course, make_shortlists(course), {course, Stage::sum, 1e6},
                              std::vector<float>(course.stock().nodes()), 1);
  return found ? lay(course, found->order, found->rolls) : std::nullopt;
}

}  // namespace pipefit::planning
