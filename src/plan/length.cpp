#include "plan/length.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/breach.hpp"
#include "core/limits.hpp"
#include "plan/rule_checks.hpp"

namespace pipefit::planning {
namespace {

/// Whether the pins and the made welds fit into a string of so many pipes.
bool has_room(const Rules& rules, std::uint32_t pipes) try {
  if (pipes < limits::min_pipes) return false;
  check_rules(keeping(rules, pipes));
  return true;
} catch (const InputError&) {
  return false;
}

/// Whether the string would reach the length without its last pipe.
bool has_a_pipe_over(const String& string, const Rules& rules) {
  const Stalk pipes = string.without_items(rules.lot());
  return string.length_m(rules.lot(), {pipes.first, pipes.count - 1}) >= *rules.options().length_m;
}

}  // namespace

Rules keeping(const Rules& rules, std::uint32_t pipes) {
  PlanOptions options = rules.options();
  options.keep = pipes;
  options.length_m.reset();
  options.only_passing = false;
  return rules.with(std::move(options));
}

Solution sort_to_length(const Rules& rules, const SortOf& sort) {
  const Lot& lot = rules.lot();
  const double wanted_m = *rules.options().length_m;
  const std::uint32_t most = rules.wanted_places() - rules.items();
  double mean_m = 0;
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe)
    if (rules.is_usable(pipe)) mean_m += lot.lengths_m[pipe] / (rules.usable_pipes() - rules.items());
  const auto pipes_for = [&](double metres) {
    return static_cast<std::uint32_t>(std::clamp(std::ceil(metres / mean_m - 1e-9), 1.0, 1.0 * most));
  };
  std::map<std::uint32_t, Solution> sorted;
  const auto lacking_m = [&](std::uint32_t pipes) {
    if (!sorted.contains(pipes)) sorted[pipes] = sort(keeping(rules, pipes));
    return wanted_m - sorted[pipes].string.length_m(lot);
  };

  std::uint32_t pipes = pipes_for(wanted_m);
  while (pipes < most && !has_room(rules, pipes)) ++pipes;
  while (lacking_m(pipes) > 0 && pipes < most) pipes = std::min(pipes + pipes_for(lacking_m(pipes)), most);
  while (has_a_pipe_over(sorted[pipes].string, rules) && has_room(rules, pipes - 1)) {
    if (lacking_m(pipes - 1) > 0) {
      String shorter = sorted[pipes].string;
      shorter.welds.pop_back();
      if (walk(keeping(rules, pipes - 1), shorter.entries()).distance() > 0) break;
      // The bound of the string that fell short holds for any of as many pipes, but for its cuts.
      Solution& next = sorted[pipes - 1];
      next.string = std::move(shorter);
      next.bound.cuts = 0;
    }
    --pipes;
  }
  return std::move(sorted[pipes]);
}

Solution sort_until_all_pass(const Rules& rules, const SortOf& sort) {
  const WeldRule rule = rules.weld_rule();
  const auto fails = [&](const Weld& weld) {
    return rules.made_weld(weld.fixed) == nullptr && cut_ends(weld.cuts) == 0 &&
           !passes(rule.judged_mm(weld), rules.options().limit_mm);
  };
  const std::uint32_t all = rules.usable_pipes() - rules.items();
  bool is_longest = true;
  for (std::uint32_t pipes = all; has_room(rules, pipes);) {
    Solution solution = sort(keeping(rules, pipes));
    const auto failing = static_cast<std::uint32_t>(std::ranges::count_if(solution.string.welds, fails));
    solution.bound.length_is_proved = is_longest;
    if (failing == 0) return solution;
    // A string that passes could take the other pipes at its end, with one failing weld for each. So it
    // leaves out no fewer than must fail, unless the wall forbids such welds.
    const std::uint32_t must_go = rules.options().wall_limits().any() ? 0 : solution.bound.failing;
    const std::uint32_t fewer = std::max(must_go, (failing + 1) / 2);
    is_longest = fewer == must_go;
    pipes -= std::min(fewer, pipes);
  }
  return {};
}

}  // namespace pipefit::planning
