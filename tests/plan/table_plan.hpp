#pragma once

// A plan whose figures come from a table and not from its lot, and checks that share no code with the
// planner.

#include <gtest/gtest.h>

#include <set>

#include "line/ledger.hpp"
#include "plan/mend.hpp"
#include "plan/pair_table.hpp"
#include "plan/planner.hpp"
#include "plan/rule_checks.hpp"
#include "plan/simple_strings.hpp"

namespace pipefit::testing {

/// Its welds are made in turn.
struct TablePlan {
  TablePlan(const Lot& pipes, PairTable& fits, const PlanOptions& first)
      : lot(std::make_shared<const Lot>(pipes)), table(&fits) {
    sort(first);
  }

  Rules rules() const { return {lot, options, ledger.yard(*lot, string)}; }

  void sort(const PlanOptions& next) {
    options = next;
    check_sort(rules());
    Solution solution = sort_string(rules(), *table, string);
    string = std::move(solution.string);
    bound = std::move(solution.bound);
  }

  void weld(std::size_t count) {
    std::vector<bool> made(count, true);
    made.resize(string.welds.size());
    ledger.set_made(string, made, rules());
    bound_anew();
  }

  /// Takes the best mend.
  void reject(std::span<const Pipe> pipes) {
    for (const Pipe pipe : pipes) ledger.set_aside[pipe] = SetAside::rejected;
    const Rules left = rules();
    const Damage damage{std::min(options.keep.value_or(string.size()), left.usable_pipes())};
    string = find_mends(left, *table, string, damage, StalkCutter(left, string)).at(0).string;
    bound_anew();
  }

  void bound_anew() {
    bound = bound_string(rules(), *table, string,
                         bound.under(rules(), string, [&](const Weld& made) { return hilo(made); }));
  }

  std::size_t welded() const { return ledger.made.size(); }
  std::size_t welded_pipes() const {
    return welded() == 0 ? 0 : std::min<std::size_t>(welded() + 1, string.size());
  }
  std::span<const Weld> remaining() const { return std::span(string.welds).subspan(welded()); }
  float hilo(const Weld& of) const { return table->judged_at(of.fixed, of.loose, of.step); }

  // Of the welds still to be made.
  float worst_mm() const {
    float worst = 0;
    for (const Weld& next : remaining()) worst = std::max(worst, hilo(next));
    return worst;
  }
  double sum_mm() const {
    double sum = 0;
    for (const Weld& next : remaining()) sum += hilo(next);
    return sum;
  }
  std::ptrdiff_t failing() const {
    return std::ranges::count_if(remaining(),
                                 [&](const Weld& next) { return hilo(next) > options.limit_mm; });
  }
  bool proved_optimal() const { return worst_mm() <= bound.worst_mm; }

  std::vector<Pipe> spares() const {
    std::vector<Pipe> left = rules().yard().rack;
    for (const Pipe pipe : string.pipes()) std::erase(left, pipe);
    return left;
  }

  std::shared_ptr<const Lot> lot;
  PairTable* table;
  PlanOptions options;
  String string;
  Bound bound;
  Ledger ledger;
};

/// The welds form one string under the plan's options, and no pipe is in it twice or though it is set aside.
inline void expect_sound(const TablePlan& plan, std::size_t short_by = 0) {
  const std::vector<Weld>& welds = plan.string.welds;
  for (std::size_t i = 0; i < welds.size(); ++i) {
    const Weld& weld = welds[i];
    EXPECT_TRUE(weld.by_hand || weld.step == plan.table->fit(weld.fixed, weld.loose).step) << "weld " << i;
    const bool last = i + 1 == welds.size();
    const End next = welds[last ? 0 : i + 1].fixed;
    EXPECT_EQ(weld.loose.other() == next, !last || plan.options.ring) << "weld " << i;
    EXPECT_TRUE(!plan.options.no_flip || (weld.fixed.letter() == 'S' && weld.loose.letter() == 'N'));
  }
  const std::vector<Pipe> pipes = plan.string.pipes();
  if (!plan.options.only_passing) {
    EXPECT_EQ(pipes.size() + short_by,
              plan.options.keep.value_or(plan.lot->pipes() - plan.ledger.set_aside.size()));
  }
  std::set<Pipe> placed(pipes.begin(), pipes.end());
  for (const auto& [pipe, state] : plan.ledger.set_aside) placed.insert(pipe);
  EXPECT_EQ(placed.size(), pipes.size() + plan.ledger.set_aside.size());

  std::size_t covered = 0;
  for (const Stalk& stalk : plan.string.stalks) {
    EXPECT_EQ(stalk.first, covered);
    covered += stalk.count;
  }
  EXPECT_EQ(covered, pipes.size());
  EXPECT_LE(plan.bound.worst_mm, plan.worst_mm());
  EXPECT_EQ(plan.bound.limiting_ends.empty(), plan.bound.worst_mm == 0);
}

}  // namespace pipefit::testing
