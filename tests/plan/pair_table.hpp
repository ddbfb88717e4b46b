#pragma once

// A pair source with every fit at hand, and checks of a plan that share no code with the planner.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "core/errors.hpp"
#include "core/generate.hpp"
#include "core/pair_source.hpp"
#include "core/plan.hpp"
#include "plan/mend.hpp"
#include "plan/replan.hpp"

namespace pipefit::testing {

class PairTable final : public PairSource {
 public:
  /// `fit_of` is asked once for each pair, lower end first.
  template <typename FitOf>
  PairTable(std::uint32_t pipes, FitOf fit_of)
      : ends_(std::size_t{2} * pipes), fits_(ends_ * ends_), lists_(ends_) {
    for (End a; a.index < ends_; ++a.index) {
      for (End b{a.index + 1}; b.index < ends_; ++b.index) {
        if (a.pipe() == b.pipe()) continue;
        const Fit fit = fits_[a.index * ends_ + b.index] = fits_[b.index * ends_ + a.index] = fit_of(a, b);
        lists_[a.index].push_back({fit.hilo, b});
        lists_[b.index].push_back({fit.hilo, a});
      }
      std::sort(lists_[a.index].begin(), lists_[a.index].end());
    }
  }

  explicit PairTable(const Lot& lot, const PlanOptions& options = {})
      : PairTable(lot.pipes(), [&](End a, End b) { return WeldRule(lot, options).best(a, b); }) {
    rule_.emplace(lot, options);
  }

  std::span<const Partner> nearest(End end, std::size_t count) override {
    return std::span(lists_[end.index]).first(std::min(count, ends_ - 2));
  }
  Fit fit(End a, End b) override { return fits_[a.index * ends_ + b.index]; }
  void curve(End a, End b, std::span<float> hilos) override {
    std::ranges::copy(rule_.value().judged_curve(rule_->measured_curve(a, b)), hilos.begin());
    for (std::size_t step = 0; step < hilos.size(); ++step)
      if (!rule_->allows(a, b, static_cast<Step>(step))) hilos[step] = INFINITY;
  }
  float hilo(End a, End b) const { return fits_[a.index * ends_ + b.index].hilo; }

 private:
  std::optional<WeldRule> rule_;
  std::size_t ends_;
  std::vector<Fit> fits_;
  std::vector<std::vector<Partner>> lists_;
};

inline Lot small_lot(std::uint32_t pipes, std::uint64_t seed = 1, Model model = Model::seamless) {
  return generate_lot({model, pipes, 16, seed});
}

/// Pipes whose ends all differ by the distance between their numbers.
inline PairTable ladder(const std::vector<float>& sizes) {
  return {static_cast<std::uint32_t>(sizes.size()),
          [&](End a, End b) { return Fit{std::abs(sizes[a.pipe()] - sizes[b.pipe()]), 0}; }};
}

inline Plan mark_welded(const Lot& lot, PairTable& table, Plan plan, std::uint32_t welded) {
  plan.set_made(made_up_to(plan, welded));
  bound_remainder(plan, lot, table);
  return plan;
}

/// The best mend, with its bound.
inline Plan reject_pipes(const Lot& lot, PairTable& table, Plan plan, std::span<const Pipe> rejects) {
  for (const Pipe pipe : rejects) {
    if (plan.made_pipes(lot)[pipe]) throw InputError("that pipe is welded");
    std::erase(plan.spares, pipe);
    plan.rejected.insert(std::ranges::upper_bound(plan.rejected, pipe), pipe);
  }
  plan = find_mends(lot, table, plan, {}).front().plan;
  bound_remainder(plan, lot, table);
  return plan;
}

/// The welds form one string under the plan's options, and every pipe is accounted for once.
inline void expect_sound(const Plan& plan, const Lot& lot, PairTable& table, std::size_t short_by = 0) {
  for (std::size_t i = 0; i < plan.welds.size(); ++i) {
    const Weld& weld = plan.welds[i];
    EXPECT_TRUE(weld.by_hand || weld.fit == table.fit(weld.fixed, weld.loose)) << "weld " << i;
    const bool last = i + 1 == plan.welds.size();
    const End next = plan.welds[last ? 0 : i + 1].fixed;
    EXPECT_EQ(weld.loose.other() == next, !last || plan.options.ring) << "weld " << i;
    EXPECT_TRUE(!plan.options.no_flip || (weld.fixed.letter() == 'S' && weld.loose.letter() == 'N'));
  }
  std::vector<Pipe> pipes = plan.string();
  const std::size_t length = pipes.size();
  if (!plan.options.only_passing) {
    EXPECT_EQ(length + short_by, plan.options.keep.value_or(lot.pipes() - plan.rejected.size()));
  }
  pipes.insert(pipes.end(), plan.spares.begin(), plan.spares.end());
  pipes.insert(pipes.end(), plan.rejected.begin(), plan.rejected.end());
  std::sort(pipes.begin(), pipes.end());
  std::vector<Pipe> stock(lot.pipes());
  std::iota(stock.begin(), stock.end(), Pipe{0});
  EXPECT_EQ(pipes, stock);

  std::size_t covered = 0;
  for (const Stalk& stalk : plan.stalks) {
    EXPECT_EQ(stalk.first, covered);
    covered += stalk.count;
  }
  EXPECT_EQ(covered, length);
  EXPECT_LE(plan.lower_bound_mm, plan.worst_remaining_mm());
  EXPECT_EQ(plan.limiting_ends.empty(), plan.lower_bound_mm == 0);
}

}  // namespace pipefit::testing
