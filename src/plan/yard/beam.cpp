// States are grouped by their free end, and lie cheapest first. A step has one task for each end that may be
// welded next. It looks each pair up once, passes over whole groups that cannot come under the step's cutoff,
// and makes the next group. Only states of one group can be alike, so the tasks share nothing.

#include "plan/yard/beam.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/random.hpp"
#include "plan/yard/slots.hpp"
#include "plan/yard/trail.hpp"
#include "plan/yard/ways.hpp"

namespace pipefit::planning {
namespace {

constexpr std::uint32_t listed_tries = 16;  ///< Of a shortlist's unused ends.
constexpr std::uint32_t least_tries = 4;    ///< Pipes from the rack make up for a spent shortlist.
constexpr float turn_price = 0.01F;
constexpr float narrowness_price = 0.02F;  ///< For each weld after which the seam has little room.
constexpr std::uint32_t roll_classes = 2;  ///< Parts of the sector, in each of which a state may have a twin.
struct State {
  float cost = 0;   ///< Above that of the layer's cheapest.
  float paid = 0;   ///< The same without the prices.
  float limit = 0;  ///< Of its next weld.
  std::uint16_t turns = 0;
  Step first_roll = 0;
  Step rolls = 0;
  std::uint64_t used_key = 0;
  double metres = 0;
};

struct Group {
  Node free = no_node;
  float greatest_limit = 0;
  std::vector<State> states;
  Bits in_reach;  ///< State after state.
  Bits any_in_reach;
  Trail::Group trail;
};

/// One more piece on a state.
struct Offer {
  float cost = 0;
  float weld_cost = 0;
  Trail::Link link;
};

/// What is known of the weld of one fixed end to the task's loose end.
struct KnownPair {
  Node fixed = no_node;
  float hilo = 0;
  float limit = 0;  ///< That which the ways are for; 0 before they are wanted.
  Ways ways;
};

struct Task {
  Node node = 0;
  std::vector<std::uint32_t> groups;  ///< Those that it is tried on; empty for all.
};

/// Room for the fixed ends that one loose end meets.
std::uint32_t known_size_for(const Problem& problem, const BeamCrew& crew) {
  constexpr std::uint32_t near_in_rack = 256, of_a_small_lot = 1024, listed = 32;
  const Node nodes = problem.stock().nodes();
  if (crew.has_shortlists() && nodes > of_a_small_lot) return listed;
  return std::bit_ceil(std::min(nodes, crew.has_shortlists() ? of_a_small_lot : near_in_rack));
}

/// What one member of the crew reuses from task to task, on a cache line of its own.
struct alignas(64) Scratch {
  std::vector<Offer> offers;
  std::vector<std::uint64_t> order;
  std::vector<std::uint64_t> keys;
};

class Beam {
 public:
  Beam(const Problem& problem, BeamCrew& crew, const Pricing& pricing, const Course& course)
      : problem_(problem),
        crew_(crew),
        pricing_(pricing),
        course_(course),
        slots_(problem.stock().pipes()),
        depths_(problem.stock().nodes() / 2),
        known_(problem.stock().nodes()),
        known_size_(known_size_for(problem, crew)),
        scratch_(crew.size()) {
    for (std::uint32_t depth = 0; depth < problem.rack().size(); ++depth)
      depths_[problem.rack()[depth]] = depth;
    start();
  }

  std::optional<Candidate> run() {
    for (std::uint32_t taken = 0; at_ < problem_.count(); ++at_) {
      const std::vector<Task> tasks = find_tasks();
      comer_ = problem_.locked(at_) == no_node ? problem_.coming_in_reach(++taken) : no_node;
      if (comer_ != no_node) slots_.give(comer_);
      if (!step(tasks)) return std::nullopt;
    }
    std::pair<float, Trail::Place> best{INFINITY, {}};
    for (std::uint32_t group = 0; group < layer_.size(); ++group)
      for (std::uint32_t state = 0; state < layer_[group].states.size(); ++state)
        best = std::min(best, {layer_[group].states[state].paid, {group, state}});
    return trail_.trace_back(problem_, best.second);
  }

 private:
  void start() {
    for (const std::uint32_t pipe : problem_.first_in_reach()) slots_.give(pipe);
    words_ = slots_.words();
    Group& first = layer_.emplace_back(Group{problem_.anchor(), problem_.limit(0, 0)});
    first.any_in_reach.resize(words_);
    for (std::uint32_t slot = 0; slot < slots_.count(); ++slot)
      first.any_in_reach[slot / 64] |= std::uint64_t{1} << slot % 64;
    std::vector<Trail::Link> links;
    for (const std::uint32_t roll : problem_.anchor_rolls())
      if (!links.empty() && links.back().first_roll + links.back().rolls == static_cast<int>(roll))
        ++links.back().rolls;
      else
        links.push_back({{}, static_cast<Step>(roll), 1});
    if (links.empty()) links.push_back({{}, 0, static_cast<Step>(problem_.points())});
    for (const Trail::Link& link : links) {
      first.states.push_back(
          {.limit = first.greatest_limit, .first_roll = link.first_roll, .rolls = link.rolls});
      first.in_reach.insert(first.in_reach.end(), first.any_in_reach.begin(), first.any_in_reach.end());
    }
    trail_.add({{no_node, std::move(links)}});
    any_in_reach_ = first.any_in_reach;
  }

  /// Calls `visit` with the pipes of these bits that may take the place, until it returns false.
  template <typename Visit>
  void visit_pipes(const std::uint64_t* bits, const Visit& visit) const {
    slots_.visit_pipes({bits, words_},
                       [&](std::uint32_t pipe) { return !problem_.may_take(at_, pipe) || visit(pipe); });
  }

  std::vector<Task> find_tasks() const {
    if (problem_.locked(at_) != no_node) return {{problem_.locked(at_)}};
    if (crew_.has_shortlists() && layer_.front().free != no_node && problem_.pinned(at_) == no_node)
      return find_listed_tasks();
    std::vector<Task> tasks;
    visit_pipes(any_in_reach_.data(), [&](std::uint32_t pipe) {
      tasks.insert(tasks.end(), {{2 * pipe}, {2 * pipe + 1}});
      return true;
    });
    return tasks;
  }

  /// Each group goes down its shortlist until its cheapest state has had enough tries.
  std::vector<Task> find_listed_tasks() const {
    std::vector<std::pair<Node, std::uint32_t>> tries;
    for (std::uint32_t index = 0; index < layer_.size(); ++index) {
      const Group& group = layer_[index];
      const bool may_turn = group.states.front().turns < problem_.turns_left();
      std::uint32_t tried = 0, seen = 0;
      for (const Node node : crew_.shortlist(group.free)) {
        ++seen;
        const std::uint32_t slot = slots_.of(node / 2);
        if (slot == no_node || !has_bit(group.any_in_reach.data(), slot) || problem_.is_pinned(node / 2))
          continue;
        tries.emplace_back(node, index);
        if (has_bit(group.in_reach.data(), slot) && (may_turn || node % 2 == 0) && ++tried == listed_tries)
          break;
      }
      visit_pipes(group.in_reach.data(), [&](std::uint32_t pipe) {
        if (tried >= least_tries) return false;
        tries.insert(tries.end(), {{2 * pipe, index}, {2 * pipe + 1, index}});
        tried += may_turn ? 2 : 1;
        return true;
      });
      problem_.stock().effort().spend(seen + words_);
    }
    std::ranges::sort(tries);
    tries.erase(std::unique(tries.begin(), tries.end()), tries.end());
    std::vector<Task> tasks;
    for (const auto& [node, group] : tries) {
      if (tasks.empty() || tasks.back().node != node) tasks.push_back({node});
      tasks.back().groups.push_back(group);
    }
    problem_.stock().effort().spend(20 * tries.size());
    return tasks;
  }

  /// The cutoff is guessed from the last step, and raised if too few states come under it.
  bool step(const std::vector<Task>& tasks) {
    const std::uint32_t width = course_.widths[at_];
    std::vector<Group> next(tasks.size());
    for (float margin = 0.01F + 0.05F * spread_;; margin = 3 * margin + 0.05F) {
      const float cutoff = margin < 1e3F ? last_cutoff_ + margin : INFINITY;
      const Work before = problem_.stock().effort().after(0);
      meet_newcomers(tasks, cutoff);
      crew_.run(tasks.size(), last_work_, [&](std::size_t number, unsigned member, Gauge& gauge) {
        next[number] = extend(tasks[number], cutoff, gauge, scratch_[member]);
      });
      last_work_ = problem_.stock().effort().after(0) - before;
      std::size_t count = 0;
      for (const Group& group : next) count += group.states.size();
      if (std::isinf(cutoff) || 2 * count >= std::min<std::size_t>(width, 2 * kept_ + 16) + 1) break;
    }
    keep_cheapest(next, width);
    if (next.empty()) return false;
    advance(std::move(next));
    return true;
  }

  /// A pipe that has just come within reach has all its pairs still to measure, which is most of a step's
  /// work. So those are shared out first. The book of cuts cannot be shared so.
  void meet_newcomers(const std::vector<Task>& tasks, float cutoff) {
    if (crew_.has_shortlists() || problem_.cuts() || layer_.front().free == no_node) return;
    std::vector<std::pair<Node, const Group*>> pairs;
    for (const Task& task : tasks) {
      if (!known_[task.node].empty()) continue;
      known_[task.node].resize(known_size_);
      std::vector<bool> is_taken(known_size_);
      for (const Group& group : layer_)
        if (const std::uint32_t entry = entry_of(group.free);
            !is_taken[entry] && group.free / 2 != task.node / 2 &&
            group.states.front().cost + shift_of(group, task.node) < cutoff) {
          is_taken[entry] = true;
          pairs.emplace_back(task.node, &group);
        }
    }
    crew_.run(pairs.size(), last_work_, [&](std::size_t number, unsigned /*member*/, Gauge& gauge) {
      const auto [node, group] = pairs[number];
      const State& first = group->states.front();
      KnownPair& pair = pair_of(group->free, node, gauge);
      if (first.cost + shift_of(*group, node) + least_cost(problem_, pricing_, pair.hilo, first.limit) <
          cutoff)
        pair.ways =
            ways_to_weld(problem_, pricing_, gauge, group->free, node, pair.hilo, pair.limit = first.limit);
    });
  }

  void keep_cheapest(std::vector<Group>& groups, std::uint32_t width) {
    std::size_t count = 0;
    for (const Group& group : groups) count += group.states.size();
    // A sample tells the cost that lets about enough through.
    const std::size_t stride = count / 512 + 1;
    std::vector<float> costs;
    for (std::size_t next = 0; const Group& group : groups) {
      for (; next < group.states.size(); next += stride) costs.push_back(group.states[next].cost);
      next -= group.states.size();
    }
    if (!costs.empty()) {
      const auto last =
          costs.begin() + static_cast<std::ptrdiff_t>(std::min((width - 1) / stride, costs.size() - 1));
      std::ranges::nth_element(costs, last);
      last_cutoff_ = *last;
    }
    std::size_t ties_left = width / 4 + 1;
    kept_ = 0;
    for (Group& group : groups) {
      const auto [first_tie, past] = std::ranges::equal_range(group.states, last_cutoff_, {}, &State::cost);
      const std::size_t ties = std::min<std::size_t>(past - first_tie, ties_left);
      ties_left -= ties;
      group.states.resize(static_cast<std::size_t>(first_tie - group.states.begin()) + ties);
      group.trail.links.resize(group.states.size());
      kept_ += group.states.size();
    }
    std::erase_if(groups, [](const Group& group) { return group.states.empty(); });
  }

  void advance(std::vector<Group> next) {
    layer_ = std::move(next);
    words_ = slots_.words();
    any_in_reach_.assign(words_, 0);
    std::vector<Trail::Group> links;
    const State* cheapest = &layer_.front().states.front();
    for (Group& group : layer_) {
      for (std::uint32_t word = 0; word < words_; ++word) any_in_reach_[word] |= group.any_in_reach[word];
      links.push_back(std::move(group.trail));
      if (group.states.front().cost < cheapest->cost) cheapest = &group.states.front();
    }
    trail_.add(std::move(links));
    spread_ = last_cutoff_ - cheapest->cost;
    // The next cutoff is likely to lie as far above the cheapest state as this one did.
    if (std::abs(cheapest->cost) < 0.5F) drift_ += (cheapest->cost - drift_) / 16;
    last_cutoff_ = spread_ + drift_;
    base_ = *cheapest;

    slots_.keep_only(any_in_reach_, [&](std::uint32_t pipe) {
      for (const Node node : {2 * pipe, 2 * pipe + 1}) known_[node] = std::vector<KnownPair>();
    });
    problem_.stock().effort().spend(slots_.count() + 100 * layer_.size());
  }

  std::uint32_t entry_of(Node fixed) const {
    return (2 * depths_[fixed / 2] + fixed % 2) & (known_size_ - 1);
  }

  /// What a step from a group's states adds to their costs, besides the weld.
  float shift_of(const Group& group, Node node) const {
    return -base_.cost - (group.free == no_node ? 0 : course_.prices[group.free] + course_.prices[node]);
  }

  KnownPair& pair_of(Node fixed, Node loose, Gauge& gauge) {
    std::vector<KnownPair>& row = known_[loose];
    if (row.empty()) row.resize(known_size_);
    KnownPair& pair = row[entry_of(fixed)];
    if (pair.fixed != fixed) pair = {fixed, gauge.hilo(fixed, loose)};
    return pair;
  }

  /// Adds the offers of one group's states that come under the cutoff.
  void gather(std::uint32_t index, Node node, float cutoff, Gauge& gauge, std::vector<Offer>& offers) {
    const Group& group = layer_[index];
    const std::uint32_t slot = slots_.of(node / 2);  // A section has none, and is always within reach.
    if (slot != no_node && !has_bit(group.any_in_reach.data(), slot)) return;
    const bool is_first = group.free == no_node;
    const float shift = shift_of(group, node);
    if (group.states.front().cost + shift >= cutoff) return;
    KnownPair no_weld{.ways = {{{{0, static_cast<Step>(problem_.points()), 0}}}, 1}};
    KnownPair& pair = is_first ? no_weld : pair_of(group.free, node, gauge);
    const float dearest = cutoff - shift - least_cost(problem_, pricing_, pair.hilo, group.greatest_limit);

    std::uint32_t at = 0;
    for (; at < group.states.size() && group.states[at].cost < dearest; ++at) {
      const State& state = group.states[at];
      if ((slot != no_node && !has_bit(&group.in_reach[std::size_t{at} * words_], slot)) ||
          state.turns + node % 2 > problem_.turns_left())
        continue;
      if (!is_first && std::exchange(pair.limit, state.limit) != state.limit)
        pair.ways = ways_to_weld(problem_, pricing_, gauge, group.free, node, pair.hilo, state.limit);
      offer_ways(pair.ways, {index, at}, node, state.cost + shift + turn_cost(state, node), cutoff, offers);
    }
    gauge.add_work(4 + at);
  }

  /// Turns that are spent ahead of an even pace would be missed at the string's end.
  float turn_cost(const State& state, Node node) const {
    if (node % 2 == 0 || !problem_.limits_turns()) return 0;
    const double due = 1.0 * problem_.turns_left() * at_ / problem_.count();
    return turn_price * static_cast<float>(std::max(state.turns + 1 - due, 0.0));
  }

  void offer_ways(const Ways& ways, Trail::Place parent, Node node, float cost, float cutoff,
                  std::vector<Offer>& offers) const {
    const State& state = layer_[parent.group].states[parent.state];
    for (const Way& way : ways.span()) {
      if (cost + way.cost >= cutoff) return;
      if (!problem_.has_sector()) return offers.push_back({cost + way.cost, way.cost, {parent}});
      const StepRun allowed = problem_.rolls(node);
      visit_rolls({state.first_roll, state.rolls}, way, allowed, problem_.points(), [&](StepRun rolls) {
        const float lost = 1 - static_cast<float>(rolls.count) / static_cast<float>(allowed.count);
        if (const float sum = cost + way.cost + narrowness_price * lost * lost; sum < cutoff)
          offers.push_back(
              {sum, way.cost, {parent, static_cast<Step>(rolls.first), static_cast<Step>(rolls.count)}});
      });
    }
  }

  /// Offers of one task that have the same key lead to states that are as good as alike.
  std::uint64_t key_of(const Offer& offer, const State& from, Node node) const {
    std::uint64_t kind = problem_.limits_turns() ? from.turns : 0;
    if (problem_.has_sector()) {
      const StepRun allowed = problem_.rolls(node);
      const std::uint32_t middle =
          (offer.link.first_roll + problem_.points() - allowed.first) % problem_.points() +
          offer.link.rolls / 2;
      kind = kind * roll_classes + middle * roll_classes / allowed.count;
    }
    return (from.used_key + kind * 0x9E3779B97F4A7C15) | 1;
  }

  /// The states that the task's node leads to.
  Group extend(const Task& task, float cutoff, Gauge& gauge, Scratch& scratch) {
    auto& [offers, order, keys] = scratch;
    offers.clear();
    for (std::uint32_t nth = 0; nth < (task.groups.empty() ? layer_.size() : task.groups.size()); ++nth)
      gather(task.groups.empty() ? nth : task.groups[nth], task.node, cutoff, gauge, offers);
    gauge.add_work(50 + layer_.size() * task.groups.empty() + 25 * offers.size());
    if (offers.empty()) return {};

    // The bits of floats that are not negative order as they do.
    const float least = std::ranges::min(offers, {}, &Offer::cost).cost;
    order.resize(offers.size());
    for (std::uint32_t nth = 0; nth < offers.size(); ++nth)
      order[nth] = std::uint64_t{std::bit_cast<std::uint32_t>(offers[nth].cost -= least)} << 32 | nth;
    std::ranges::sort(order);
    order.resize(std::min<std::size_t>(order.size(), std::size_t{4} * course_.widths[at_]));

    Group next{.free = far_end(task.node), .any_in_reach = Bits(slots_.words()), .trail = {task.node}};
    next.states.reserve(order.size());
    next.trail.links.reserve(order.size());
    next.in_reach.reserve(order.size() * slots_.words());
    keys.assign(std::bit_ceil(2 * order.size()), 0);
    for (const std::uint64_t entry : order) {
      Offer offer = offers[static_cast<std::uint32_t>(entry)];
      const std::uint64_t key =
          key_of(offer, layer_[offer.link.parent.group].states[offer.link.parent.state], task.node);
      std::size_t place = key >> 32 & (keys.size() - 1);
      while (keys[place] != 0 && keys[place] != key) place = (place + 1) & (keys.size() - 1);
      offer.cost += least;
      if (std::exchange(keys[place], key) == 0) add_state(next, offer);
    }
    gauge.add_work(next.in_reach.size());
    return next;
  }

  void add_state(Group& next, const Offer& offer) const {
    const Node node = next.trail.node;
    const Group& group = layer_[offer.link.parent.group];
    const State& from = group.states[offer.link.parent.state];
    const double metres = from.metres + problem_.length_m(node);
    const float limit = at_ + 1 == problem_.count()                     ? from.limit
                        : problem_.limits_move() || next.states.empty() ? problem_.limit(at_ + 1, metres)
                                                                        : next.greatest_limit;
    next.greatest_limit = std::max(next.greatest_limit, limit);
    next.states.push_back({offer.cost, from.paid - base_.paid + offer.weld_cost, limit,
                           static_cast<std::uint16_t>(from.turns + node % 2), offer.link.first_roll,
                           offer.link.rolls, from.used_key ^ Random(node / 2).bits(), metres});
    next.trail.links.push_back(offer.link);

    const std::uint32_t taken = slots_.of(node / 2), given = comer_ != no_node ? slots_.of(comer_) : no_node;
    for (std::uint32_t word = 0; word < next.any_in_reach.size(); ++word) {
      std::uint64_t bits =
          word < words_ ? group.in_reach[std::size_t{offer.link.parent.state} * words_ + word] : 0;
      if (taken / 64 == word) bits &= ~(std::uint64_t{1} << taken % 64);
      if (given / 64 == word) bits |= std::uint64_t{1} << given % 64;
      next.in_reach.push_back(bits);
      next.any_in_reach[word] |= bits;
    }
  }

  const Problem& problem_;
  BeamCrew& crew_;
  const Pricing& pricing_;
  const Course& course_;

  Slots slots_;
  std::vector<std::uint32_t> depths_;          ///< Of each piece in the rack.
  std::vector<std::vector<KnownPair>> known_;  ///< By loose node, and then by the fixed end's depth.
  std::uint32_t known_size_;
  std::vector<Scratch> scratch_;  ///< By member.

  std::uint32_t at_ = 0;
  std::uint32_t comer_ = no_node;  ///< The pipe that comes within reach with this step.
  std::vector<Group> layer_;
  std::uint32_t words_ = 0;  ///< Of a state's bits there.
  Bits any_in_reach_;
  State base_;  ///< Its cheapest, from which the next layer's costs count.
  std::size_t kept_ = 1;
  float spread_ = 0;
  float drift_ = 0;  ///< By how much the cheapest state gets dearer in a step, on average.
  float last_cutoff_ = 0;
  Work last_work_ = 0;
  Trail trail_;
};

}  // namespace

std::optional<Candidate> run_beam(const Problem& problem, BeamCrew& crew, const Pricing& pricing,
                                  const Course& course) {
  return Beam(problem, crew, pricing, course).run();
}

}  // namespace pipefit::planning
