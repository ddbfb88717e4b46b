#include "plan/yard/every_string.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unordered_map>

#include "core/random.hpp"

namespace pipefit::planning {
namespace {

/// The best way to lay the first places so that a given choice is left for the rest.
struct Beginning {
  std::uint32_t parent = 0;
  Node node = no_node;
  std::uint32_t roll = 0;
  std::uint32_t turns = 0;
  double metres = 0;
  std::uint64_t used_key = 0;
  Score score;

  auto rank() const { return std::tuple(score.failing, score.cuts, score.over, score.sum_mm); }
};

class Exhaustion {
 public:
  Exhaustion(const Problem& problem, const std::function<bool(const Score&)>& wanted, bool rolling)
      : problem_(problem), wanted_(wanted), rolling_(rolling), layers_(1) {
    for (const std::uint32_t roll : rolling ? problem.anchor_rolls() : std::span<const std::uint32_t>())
      layers_[0].push_back({.roll = roll});
    if (layers_[0].empty()) layers_[0].emplace_back();
  }

  Exhausted run(std::uint32_t most_states) {
    std::vector<std::vector<std::uint32_t>> windows(layers_[0].size(), problem_.first_in_reach());
    for (std::uint32_t at = 0, taken = 0; at < problem_.count(); ++at) {
      layers_.emplace_back();
      places_.clear();
      for (std::uint32_t parent = 0; parent < windows.size(); ++parent) {
        expand(at, parent, windows[parent]);
        if (layers_.back().size() > most_states) return {};
      }
      if (layers_.back().empty()) return {true};
      const std::uint32_t comer =
          problem_.locked(at) == no_node ? problem_.coming_in_reach(++taken) : no_node;
      std::vector<std::vector<std::uint32_t>> next;
      for (const Beginning& state : layers_.back()) {
        std::erase(next.emplace_back(windows[state.parent]), state.node / 2);
        if (comer != no_node) next.back().push_back(comer);
      }
      problem_.stock().effort().spend((100 + problem_.reach()) * next.size());
      windows = std::move(next);
    }
    return {true, trace_back()};
  }

 private:
  void expand(std::uint32_t at, std::uint32_t parent, std::span<const std::uint32_t> window) {
    if (problem_.locked(at) != no_node) return extend(at, parent, problem_.locked(at));
    for (const std::uint32_t pipe : window)
      if (problem_.may_take(at, pipe))
        for (const Node node : {2 * pipe, 2 * pipe + 1}) extend(at, parent, node);
  }

  void extend(std::uint32_t at, std::uint32_t parent, Node node) {
    const Beginning& from = layers_[at][parent];
    if (from.turns + node % 2 > problem_.turns_left()) return;
    const Node fixed = at == 0 ? problem_.anchor() : far_end(from.node);
    const float limit = problem_.limit(at, from.metres);
    const std::uint32_t points = problem_.points();
    const StepRun rolls = rolling_ ? problem_.rolls(node) : StepRun{0, 1};
    const auto hilos =
        rolling_ && fixed != no_node ? problem_.by_mark(fixed, node) : std::span<const float>();
    problem_.stock().effort().spend(Work{8} * rolls.count);
    for (std::uint32_t nth = 0; nth < rolls.count; ++nth) {
      Beginning next{parent,
                     node,
                     (rolls.first + nth) % points,
                     from.turns + node % 2,
                     from.metres + problem_.length_m(node),
                     from.used_key ^ Random(node / 2).bits(),
                     from.score};
      if (fixed != no_node) {
        const std::uint32_t mark = (next.roll + points - from.roll) % points;
        const Joint joint = rolling_ ? problem_.joint_at(fixed, node, mark, hilos[mark], limit)
                                     : problem_.joint(fixed, node, problem_.cache().hilo(fixed, node), limit);
        problem_.add(next.score, joint, limit, false);
        if (std::isinf(joint.hilo) || !wanted_(next.score)) continue;
      }
      keep(next);
    }
  }

  void keep(const Beginning& next) {
    const std::uint64_t turns = problem_.limits_turns() ? next.turns : 0;
    const std::uint64_t key =
        next.used_key ^
        Random(std::uint64_t{1} << 63 | turns << 40 | std::uint64_t{next.roll} << 20 | next.node).bits();
    std::vector<Beginning>& layer = layers_.back();
    const auto [place, is_new] = places_.try_emplace(key, layer.size());
    if (is_new)
      layer.push_back(next);
    else if (next.rank() < layer[place->second].rank())
      layer[place->second] = next;
  }

  Candidate trace_back() const {
    const Beginning* state = &*std::ranges::min_element(layers_.back(), {}, &Beginning::rank);
    Candidate candidate{.score = state->score};
    for (std::size_t at = problem_.count(); at > 0; state = &layers_[--at][state->parent]) {
      candidate.order.push_back(state->node);
      if (rolling_) candidate.rolls.push_back(state->roll);
    }
    if (rolling_ && problem_.anchor() != no_node) candidate.rolls.push_back(state->roll);
    std::ranges::reverse(candidate.order);
    std::ranges::reverse(candidate.rolls);
    return candidate;
  }

  const Problem& problem_;
  const std::function<bool(const Score&)>& wanted_;
  bool rolling_;
  std::vector<std::vector<Beginning>> layers_;             ///< By the number of places laid.
  std::unordered_map<std::uint64_t, std::size_t> places_;  ///< In the last of those.
};

}  // namespace

Exhausted try_every_string(const Problem& problem, const std::function<bool(const Score&)>& wanted,
                           bool rolling, std::uint32_t most_states) {
  return Exhaustion(problem, wanted, rolling).run(most_states);
}

}  // namespace pipefit::planning
