#include "plan/yard/problem.hpp"

#include <deque>

namespace pipefit::planning {

Problem::Problem(const Lot& lot, const Plan& plan, const Stock& stock, std::uint32_t count,
                 std::span<const Weld> painted)
    : lot_(&lot),
      options_(&plan.options),
      stock_(&stock),
      cache_(stock, lot.points),
      count_(count),
      made_pipes_(plan.welded_pipes()),
      painted_(painted.empty() ? 0 : stock.nodes()),
      pinned_(count, no_node),
      is_pinned_(stock.pipes()),
      is_built_(plan.made_pipes(lot)),
      turns_left_(plan.options.most_turns().value_or(lot.pipes())),
      reach_(std::min(plan.options.reach.value_or(lot.pipes()), stock.pipes())) {
  for (std::uint32_t at = 0; at < made_pipes_; ++at) {
    const End entered = plan.entry_at(at);
    made_m_ += lot.lengths_m[entered.pipe()];
    turns_left_ -= entered.side() == Side::south ? 1 : 0;
  }
  for (const Weld& weld : painted) {
    const Node fixed = stock.node_of(weld.fixed);
    const Node loose = stock.node_of(weld.loose);
    // The mark is painted on the fixed end, so the same two ends the other way round are another weld.
    if (fixed != no_node && loose != no_node)
      painted_[fixed] = {loose, facing_sample(0, weld.fit.step, lot.points)};
  }
  const auto stocked = [&](Pipe pipe) { return stock.node_of(End::of(pipe, Side::north)) / 2; };
  for (const auto& [name, place] : plan.options.pins)
    if (place > made_pipes_) is_pinned_[pinned_[place - 1 - made_pipes_] = stocked(*lot.find(name))] = true;
  for (const Pipe pipe : plan.rack(lot)) rack_.push_back(stocked(pipe));
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe)
    if (is_built_[pipe] && stocked(pipe) < stock.pipes()) rack_.push_back(stocked(pipe));
  if (!plan.options.seam_within) return;
  sector_.emplace(lot, plan.options.degrees(*plan.options.seam_within));
  for (Node node = 0; node < stock.tail(); ++node)
    rolls_.push_back(sector_->rolls(stock.end_of(far_end(node))));
  if (plan.welded > 0) find_anchor_rolls(plan);
}

bool Problem::lock(const Plan& plan) {
  std::uint32_t built = 0;
  for (std::uint32_t place = made_pipes_; place <= plan.welds.size(); ++place) {
    const End entry = plan.entry_at(place);
    if (!is_built_[entry.pipe()] || stock_->node_of(entry) >= stock_->tail()) continue;
    const std::uint32_t at = place - made_pipes_, pipe = stock_->node_of(entry) / 2;
    if (at >= count_ || (pinned_[at] != pipe && (pinned_[at] != no_node || is_pinned_[pipe]))) return false;
    ++built;
  }
  if (std::ranges::count(is_built_, true) != made_pipes_ + built) return false;
  if (built == 0) return true;
  locked_.assign(count_, no_node);
  owed_turns_.assign(count_, 0);
  for (std::uint32_t place = made_pipes_; place <= plan.welds.size(); ++place)
    if (is_built_[plan.entry_at(place).pipe()] && stock_->node_of(plan.entry_at(place)) < stock_->tail()) {
      const Node node = locked_[place - made_pipes_] = stock_->node_of(plan.entry_at(place));
      is_pinned_[pinned_[place - made_pipes_] = node / 2] = true;
    }
  for (std::uint32_t at = count_ - 1; at > 0; --at)
    owed_turns_[at - 1] = owed_turns_[at] + (locked_[at] != no_node ? locked_[at] % 2 : 0);
  return true;
}

/// The made pipes stay as they lie if that is within the sector. Otherwise they may be rolled as one.
void Problem::find_anchor_rolls(const Plan& plan) {
  first_end_ = plan.welds[0].fixed;
  for (std::uint32_t first = 0; first < points(); ++first) {
    bool inside = sector_->rolls(*first_end_).holds(first, points());
    made_roll_ = 0;
    for (const Weld& weld : std::span(plan.welds).first(plan.welded)) {
      made_roll_ = (made_roll_ + facing_sample(0, weld.fit.step, points())) % points();
      inside = inside && sector_->rolls(weld.loose.other()).holds((first + made_roll_) % points(), points());
    }
    if (!inside) continue;
    const bool as_they_lie =
        std::abs(signed_degrees(sector_->seam_deg(*first_end_, first) - plan.first_seam_deg)) < 1e-6;
    if (as_they_lie) anchor_rolls_.clear();
    anchor_rolls_.push_back((first + made_roll_) % points());
    if (as_they_lie) return;
  }
  if (anchor_rolls_.empty())
    throw InputError("--seam-within cannot hold: the seams of the made welds lie too far apart",
                     "seam-within");
}

double Problem::first_seam_deg(const Candidate& candidate) const {
  if (!sector_) return 0;
  return first_end_
             ? sector_->seam_deg(*first_end_, (candidate.rolls.front() + points() - made_roll_) % points())
             : sector_->seam_deg(stock_->end_of(far_end(candidate.order.front())), candidate.rolls.front());
}

std::vector<float> Problem::limits(const Order& order) const {
  std::vector<float> all(count_);
  double metres = 0;
  for (std::uint32_t at = 0; at < count_; metres += length_m(order[at++])) all[at] = limit(at, metres);
  return all;
}

Order Problem::conformed(Order order) const {
  std::vector<Node> entered(stock_->pipes(), no_node);
  for (const Node node : order) entered[node / 2] = node;
  for (const std::uint32_t pipe : rack_)
    if (entered[pipe] == no_node) order.push_back(entered[pipe] = 2 * pipe);
  std::erase_if(order, [&](Node node) { return is_pinned_[node / 2]; });
  Order laid;
  std::uint32_t turns = 0;
  for (auto next = order.begin(); laid.size() < count_;) {
    const auto at = static_cast<std::uint32_t>(laid.size());
    const Node node = locked(at) != no_node    ? locked(at)
                      : pinned_[at] != no_node ? entered[pinned_[at]]
                                               : *next++;
    laid.push_back(node % 2 == 1 && turns >= turns_up_to(at) ? far_end(node) : node);
    turns += laid.back() % 2;
  }
  return laid;
}

bool Problem::keeps_order_rules(const Order& order) const {
  if (order.size() != count_ ||
      std::ranges::count_if(order, [](Node node) { return node % 2 == 1; }) > turns_left_)
    return false;
  std::deque<std::uint32_t> rack(rack_.begin(), rack_.end());
  for (std::uint32_t at = 0; at < count_; ++at) {
    if (pinned_[at] != no_node && pinned_[at] != order[at] / 2) return false;
    if (locked(at) != no_node && locked(at) != order[at]) return false;
    if (!limits_reach() || is_built_[stock_->end_of(order[at]).pipe()]) continue;
    const auto found = std::ranges::find(rack, order[at] / 2);
    if (found - rack.begin() >= reach_) return false;
    rack.erase(found);
  }
  return true;
}

}  // namespace pipefit::planning
