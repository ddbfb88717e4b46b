#include "plan/yard/beam.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "core/random.hpp"

namespace pipefit::planning {
namespace {

constexpr std::uint32_t sector_parts = 6;   ///< A weld offers its best mark into each.
constexpr std::uint32_t listed_tries = 16;  ///< Of a shortlist's unused ends.
constexpr std::uint32_t least_tries = 4;    ///< Pipes from the rack make up for a spent shortlist.
/// Beyond this, the shortlists choose among the pipes within reach.
constexpr std::uint32_t widest_reach = 48;
constexpr std::uint32_t most_fully_listed = 600;  ///< Pipes.

constexpr double turn_price = 0.01;

std::uint64_t scrambled(std::uint64_t value) {
  return Random(value).bits();
}

/// One more pipe on a state of the beam.
struct Extension {
  double cost = 0;
  std::uint64_t key = 0;  ///< Of the state that it leads to.
  std::uint32_t parent = 0;
  Node node = 0;
  float hilo = 0;
  Step roll = 0;
  bool changed = false;
};

/// Keeps the cheapest extension to each state, and of those the cheapest `width`.
class Frontier {
 public:
  explicit Frontier(std::uint32_t width) : width_(width) {}

  /// Nothing that costs this much will be kept.
  double cutoff() const { return cutoff_; }
  std::size_t size() const { return kept_.size(); }

  void offer(const Extension& extension) {
    if (extension.cost >= cutoff_) return;
    if (2 * kept_.size() >= slots_.size()) index(4 * kept_.size());
    std::uint32_t& slot = slot_of(extension.key);
    if (slot == no_node) {
      slot = static_cast<std::uint32_t>(kept_.size());
      kept_.push_back(extension);
    } else if (extension.cost < kept_[slot].cost) {
      kept_[slot] = extension;
    }
    if (kept_.size() < std::size_t{2} * width_) return;
    trim();
    index(slots_.size());
  }

  /// The cheapest first. The frontier is then empty.
  std::vector<Extension> take() {
    trim();
    std::ranges::sort(kept_, is_cheaper);
    std::ranges::fill(slots_, no_node);
    cutoff_ = INFINITY;
    return std::exchange(kept_, {});
  }

 private:
  static bool is_cheaper(const Extension& a, const Extension& b) {
    return std::pair(a.cost, a.key) < std::pair(b.cost, b.key);
  }

  std::uint32_t& slot_of(std::uint64_t key) {
    std::size_t at = key & (slots_.size() - 1);
    while (slots_[at] != no_node && kept_[slots_[at]].key != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void index(std::size_t room) {
    slots_.assign(std::bit_ceil(std::max<std::size_t>(room, 16)), no_node);
    for (std::uint32_t at = 0; at < kept_.size(); ++at) slot_of(kept_[at].key) = at;
  }

  void trim() {
    if (kept_.size() <= width_) return;
    std::ranges::nth_element(kept_, kept_.begin() + width_, is_cheaper);
    cutoff_ = kept_[width_].cost;
    kept_.resize(width_);
  }

  std::uint32_t width_;
  double cutoff_ = INFINITY;
  std::vector<Extension> kept_;
  std::vector<std::uint32_t> slots_;  ///< Open addressing, by key.
};

struct State {
  double cost = 0;
  std::uint64_t used_key = 0;
  Node free = no_node;
  std::uint32_t roll = 0;
  std::uint32_t turns = 0;
  double metres = 0;
  Score score;
};

struct Link {
  std::uint32_t parent;
  Node node;
  Step roll;
};

/// What the two kinds of pass do differently.
struct Manner {
  const Shortlists* shortlists = nullptr;  ///< Null to try every pipe and every roll.
  const Pricing* pricing = nullptr;
  std::span<const float> prices;
  const std::function<bool(const Score&)>* wanted = nullptr;
  bool rolling = false;
  std::uint32_t width = 0;
};

class Beam {
 public:
  Beam(const Problem& problem, const Manner& manner)
      : problem_(problem),
        manner_(manner),
        words_(problem.stock().pipes() / 64 + 1),
        depth_(problem.stock().pipes()),
        frontier_(manner.width) {
    for (std::uint32_t at = 0; at < depth_.size(); ++at) depth_[problem.rack()[at]] = at;
    for (const std::uint32_t roll :
         manner.rolling ? problem.anchor_rolls() : std::span<const std::uint32_t>())
      states_.push_back({.free = problem.anchor(), .roll = roll});
    if (states_.empty()) states_.push_back({.free = problem.anchor()});
    used_.resize(states_.size() * words_);
  }

  Exhausted run() {
    for (at_ = 0; at_ < problem_.count() && !states_.empty(); ++at_) {
      for (parent_ = 0; parent_ < states_.size(); ++parent_) {
        expand();
        if (is_exhaustive() && (frontier_.size() > manner_.width || std::isfinite(frontier_.cutoff())))
          return {};
      }
      advance(frontier_.take());
    }
    if (states_.empty()) return {true};
    const auto best =
        is_exhaustive() ? states_.begin() : std::ranges::min_element(states_, {}, &State::score);
    return {true, trace_back(static_cast<std::uint32_t>(best - states_.begin()))};
  }

 private:
  bool is_exhaustive() const { return manner_.shortlists == nullptr; }
  const std::uint64_t* used() const { return &used_[std::size_t{parent_} * words_]; }
  bool is_used(std::uint32_t pipe) const { return (used()[depth_[pipe] / 64] >> depth_[pipe] % 64 & 1) != 0; }

  /// Calls `visit` with the depths of the pipes still on the rack, nearest first, until it returns false.
  template <typename Visit>
  void walk_rack(const Visit& visit) const {
    for (std::uint32_t word = 0; word < words_; ++word)
      for (std::uint64_t left = ~used()[word]; left != 0; left &= left - 1)
        if (const std::uint32_t depth = 64 * word + std::countr_zero(left);
            depth >= depth_.size() || !visit(depth))
          return;
  }

  void expand() {
    const State& state = states_[parent_];
    limit_ = problem_.limit(at_, state.metres);
    if (problem_.locked(at_) != no_node) {
      try_node(problem_.locked(at_));
      return;
    }
    std::uint32_t tried = 0, seen = 0, deepest = 0;
    const auto try_pipe = [&](std::uint32_t pipe) {
      for (const Node node : {2 * pipe, 2 * pipe + 1}) tried += try_node(node) ? 1 : 0;
    };
    const bool listed = !is_exhaustive() && problem_.reach() > widest_reach && state.free != no_node;
    if (problem_.limits_reach() || !listed || problem_.pinned(at_) != no_node) {
      walk_rack([&](std::uint32_t depth) {
        deepest = depth;
        const std::uint32_t pipe = problem_.rack()[depth];
        if (problem_.pinned(at_) == no_node ? !listed && !problem_.is_pinned(pipe)
                                            : problem_.pinned(at_) == pipe)
          try_pipe(pipe);
        return ++seen < problem_.reach();
      });
    }
    if (listed && problem_.pinned(at_) == no_node) {
      if (!problem_.limits_reach()) deepest = no_node;
      for (const Node node : (*manner_.shortlists)[state.free]) {
        ++seen;
        if (!is_used(node / 2) && depth_[node / 2] <= deepest && !problem_.is_pinned(node / 2) &&
            try_node(node) && ++tried == listed_tries)
          break;
      }
      walk_rack([&](std::uint32_t depth) {
        if (tried >= least_tries || depth > deepest) return false;
        if (!problem_.is_pinned(problem_.rack()[depth])) try_pipe(problem_.rack()[depth]);
        return true;
      });
    }
    problem_.stock().effort().spend(words_ + seen + Work{4} * tried);
  }

  float cost_of(float hilo, bool changed) const {
    return is_exhaustive() ? hilo : (*manner_.pricing)(hilo, limit_, changed);
  }

  /// False if the pipe may not be turned so.
  bool try_node(Node node) {
    const State& state = states_[parent_];
    if (state.turns + node % 2 > problem_.turns_left()) return false;
    Extension extension{.cost = state.cost, .parent = parent_, .node = node};
    // Turns that are spent ahead of an even pace would be missed at the string's end.
    if (node % 2 == 1 && problem_.limits_turns() && !is_exhaustive())
      extension.cost +=
          turn_price * std::max(state.turns + 1 - 1.0 * problem_.turns_left() * at_ / problem_.count(), 0.0);
    if (state.free != no_node) {
      extension.hilo = problem_.cache().hilo(state.free, node);
      extension.changed = problem_.is_new(state.free, node);
      if (!is_exhaustive()) extension.cost -= manner_.prices[state.free] + manner_.prices[node];
      if (extension.cost + cost_of(extension.hilo, extension.changed) >= frontier_.cutoff()) return true;
    }
    if (manner_.rolling)
      try_rolls(extension);
    else
      offer(extension, 0);
    return true;
  }

  void try_rolls(Extension extension) {
    const State& state = states_[parent_];
    const std::uint32_t points = problem_.points();
    const StepRun allowed = problem_.rolls(extension.node);
    const std::uint32_t parts = is_exhaustive() ? allowed.count : std::min(sector_parts, allowed.count);
    const auto hilos =
        state.free == no_node ? std::span<const float>() : problem_.by_mark(state.free, extension.node);
    const bool painted = problem_.is_mend() && !hilos.empty() && !extension.changed;
    const auto offer_mark = [&](std::uint32_t mark, std::uint32_t part) {
      extension.roll = static_cast<Step>((state.roll + mark) % points);
      extension.hilo = hilos.empty() ? 0 : hilos[mark];
      extension.changed =
          problem_.is_mend() && !hilos.empty() && !(painted && mark == problem_.painted_mark(state.free));
      if (std::isfinite(extension.hilo)) offer(extension, part);
    };
    std::uint32_t mark = (allowed.first + points - state.roll) % points;
    for (std::uint32_t part = 0, done = 0; part < parts; ++part) {
      // The first pipe has no weld, and tries the sector's two edges among its rolls.
      std::uint32_t best =
          part + 1 == parts && hilos.empty() ? (allowed.first + allowed.count - 1) % points : mark;
      float least = INFINITY;
      for (const std::uint32_t last = (part + 1) * allowed.count / parts; done < last;
           ++done, mark = mark + 1 == points ? 0 : mark + 1)
        if (!hilos.empty() && hilos[mark] < least) std::tie(least, best) = std::pair(hilos[mark], mark);
      offer_mark(best, part);
    }
    if (painted && allowed.holds((state.roll + problem_.painted_mark(state.free)) % points, points))
      offer_mark(problem_.painted_mark(state.free), parts);
    problem_.stock().effort().spend(allowed.count / 2);
  }

  void offer(Extension extension, std::uint32_t part) {
    const State& state = states_[parent_];
    if (state.free != no_node) extension.cost += cost_of(extension.hilo, extension.changed);
    if (is_exhaustive() && state.free != no_node) {
      Score score = state.score;
      problem_.add(score, extension.hilo, limit_, false);
      if (!(*manner_.wanted)(score)) return;
      if (problem_.counts_failing() && score.failing > state.score.failing) extension.cost += 1e9;
    }
    if (extension.cost >= frontier_.cutoff()) return;
    const std::uint64_t turns = problem_.limits_turns() ? state.turns + extension.node % 2 : 0;
    extension.key =
        state.used_key ^ scrambled(extension.node / 2) ^
        scrambled(std::uint64_t{1} << 63 | turns << 40 | std::uint64_t{part} << 20 | extension.node);
    frontier_.offer(extension);
  }

  void advance(const std::vector<Extension>& extensions) {
    std::vector<State> states;
    std::vector<std::uint64_t> used;
    std::vector<Link>& links = trail_.emplace_back();
    states.reserve(extensions.size());
    used.reserve(extensions.size() * words_);
    links.reserve(extensions.size());
    for (const Extension& next : extensions) {
      const State& from = states_[next.parent];
      State& state = states.emplace_back(State{next.cost, from.used_key ^ scrambled(next.node / 2),
                                               far_end(next.node), next.roll, from.turns + next.node % 2,
                                               from.metres + problem_.length_m(next.node), from.score});
      if (from.free != no_node)
        problem_.add(state.score, next.hilo, problem_.limit(at_, from.metres), next.changed);
      const auto bits = std::span(used_).subspan(std::size_t{next.parent} * words_, words_);
      used.insert(used.end(), bits.begin(), bits.end());
      const std::uint32_t depth = depth_[next.node / 2];
      used[used.size() - words_ + depth / 64] |= std::uint64_t{1} << depth % 64;
      links.push_back({next.parent, next.node, next.roll});
    }
    problem_.stock().effort().spend(100 * extensions.size());
    states_ = std::move(states);
    used_ = std::move(used);
  }

  Candidate trace_back(std::uint32_t index) const {
    Candidate candidate{.score = states_[index].score};
    for (const auto& links : std::views::reverse(trail_)) {
      candidate.order.push_back(links[index].node);
      if (manner_.rolling) candidate.rolls.push_back(links[index].roll);
      index = links[index].parent;
    }
    if (manner_.rolling && problem_.anchor() != no_node)
      candidate.rolls.push_back(problem_.anchor_rolls()[index]);
    std::ranges::reverse(candidate.order);
    std::ranges::reverse(candidate.rolls);
    return candidate;
  }

  const Problem& problem_;
  Manner manner_;
  std::uint32_t words_;
  std::vector<std::uint32_t> depth_;  ///< Of each pipe in the full rack, and so its bit in used_.
  Frontier frontier_;
  std::vector<State> states_;
  std::vector<std::uint64_t> used_;
  std::vector<std::vector<Link>> trail_;
  // Of the state that is being expanded.
  std::uint32_t at_ = 0;
  std::uint32_t parent_ = 0;
  float limit_ = 0;
};

}  // namespace

Shortlists make_shortlists(const Problem& problem) {
  const Stock& stock = problem.stock();
  Shortlists lists(stock.nodes());
  for (Node node = 0; node < stock.nodes() && problem.reach() > widest_reach; ++node) {
    if (stock.is_wild(node)) continue;
    std::vector<Neighbour> partners(stock.neighbours(node).begin(), stock.neighbours(node).end());
    if (stock.pipes() <= most_fully_listed) {
      partners.clear();
      for (Node other = 0; other < stock.tail(); ++other)
        if (other / 2 != node / 2) partners.push_back({problem.cache().hilo(node, other), other});
      std::sort(partners.begin(), partners.end());
    }
    if (problem.is_mend() && problem.painted_mate(node) < stock.tail())
      lists[node].push_back(problem.painted_mate(node));
    for (const Neighbour& partner : partners)
      if (!stock.is_head(partner.node)) lists[node].push_back(partner.node);
  }
  return lists;
}

std::optional<Candidate> run_beam(const Problem& problem, const Shortlists& shortlists,
                                  const Pricing& pricing, std::span<const float> prices,
                                  std::uint32_t width) {
  return Beam(problem, {&shortlists, &pricing, prices, nullptr, problem.has_sector(), width}).run().found;
}

Exhausted try_every_string(const Problem& problem, const std::function<bool(const Score&)>& wanted,
                           bool rolling, std::uint32_t most_states) {
  return Beam(problem, {.wanted = &wanted, .rolling = rolling, .width = most_states}).run();
}

}  // namespace pipefit::planning
