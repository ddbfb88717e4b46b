#include "plan/yard/sequence.hpp"

namespace pipefit::planning {

Sequence::Sequence(const Problem& problem, Hilo hilo, const Order& order, const Pricing& pricing)
    : problem_(problem),
      hilo_(std::move(hilo)),
      pricing_(pricing),
      nodes_(order),
      places_(problem.stock().pipes(), no_node),
      hilos_(places_.size()),
      paid_(places_.size() + 2),
      turned_(places_.size() + 1),
      pins_(turned_),
      kept_(turned_) {
  for (std::uint32_t at = 0; at < size(); ++at) places_[nodes_[at] / 2] = at;
  for (std::uint32_t pipe = 0; pipe < places_.size(); ++pipe)
    if (places_[pipe] == no_node) {
      places_[pipe] = size();
      nodes_.push_back(2 * pipe);
    }
  for (std::uint32_t at = 0; at < size(); ++at) {
    hilos_[at] = fixed_at(at) == no_node ? 0 : hilo_(fixed_at(at), nodes_[at]);
    pins_[at + 1] = pins_[at] + (problem.is_pinned(nodes_[at] / 2) ? 1 : 0);
  }
  find_stretches();
  add_up(0);
}

std::uint32_t Sequence::joint_of(Node node) const {
  if (node == problem_.anchor()) return 0;
  const std::uint32_t at = places_[node / 2];
  return nodes_[at] == node ? at : at + 1;
}

void Sequence::find_stretches() {
  limits_ = problem_.limits(nodes_);
  stretches_.clear();
  for (std::uint32_t at = 0; at < limits_.size(); ++at) {
    if (at > 0 && limits_[at] == limits_[at - 1]) continue;
    const auto level =
        static_cast<std::uint32_t>(std::ranges::find(levels_, limits_[at], &Level::limit) - levels_.begin());
    if (level == levels_.size()) levels_.push_back({limits_[at], std::vector<double>(size() + 1)});
    stretches_.push_back({at, level});
  }
  stretches_.push_back({problem_.count(), no_node});
}

void Sequence::add_up(std::uint32_t from) {
  for (Level& level : levels_)
    for (std::uint32_t at = from; at < size(); ++at)
      level.sums[at + 1] = level.sums[at] + pricing_(joint_at(at, level.limit), level.limit, false);
  score_ = {};
  obstacles_.clear();
  for (std::uint32_t at = 0; at < size(); ++at) {
    const bool welded = at < problem_.count() && fixed_at(at) != no_node;
    const bool changed = fixed_at(at) != no_node && problem_.is_new(fixed_at(at), nodes_[at]);
    const Joint joint = welded ? joint_at(at, limits_[at]) : Joint{};
    if (welded) problem_.add(score_, joint, limits_[at], changed);
    if (welded && (changed || pricing_.is_in_the_way(joint, limits_[at]))) obstacles_.push_back(at);
    if (at < from) continue;
    paid_[at + 1] = paid_[at] + (welded ? pricing_(joint, limits_[at], changed) : 0);
    turned_[at + 1] = turned_[at] + nodes_[at] % 2;
    kept_[at + 1] = kept_[at] + (changed ? 0 : 1);
  }
  paid_.back() = paid_[size()];
  problem_.stock().effort().spend(size() + (levels_.size() + 1) * (size() - from));
}

void Sequence::reprice(const Pricing& pricing) {
  pricing_ = pricing;
  add_up(0);
}

bool Sequence::joins(const Move& move, Node a, Node b) const {
  Node fixed = fixed_at(move.first);
  std::uint32_t at = move.first;
  for (const Piece& piece : move.pieces) {
    if (piece.size() == 0) continue;
    if (std::minmax({fixed, entry_of(piece)}) == std::minmax({a, b})) return true;
    fixed = exit_of(piece);
    at += piece.size();
  }
  return std::minmax({fixed, loose_at(at)}) == std::minmax({a, b});
}

double Sequence::joint_cost(Node fixed, Node loose, std::uint32_t at) const {
  if (fixed == no_node || at >= problem_.count()) return 0;
  return pricing_(problem_.joint(fixed, loose, hilo_(fixed, loose), limits_[at]), limits_[at],
                  problem_.is_new(fixed, loose));
}

/// Of the welds inside a piece that is laid from the place `to` on.
double Sequence::inner_cost(const Piece& piece, std::uint32_t to) const {
  double cost = 0;
  for (std::size_t index = 0; index + 1 < stretches_.size(); ++index) {
    const std::uint32_t low = std::max(stretches_[index].first, to + 1);
    const std::uint32_t high = std::min(stretches_[index + 1].first, to + piece.size());
    if (low >= high) continue;
    const std::uint32_t first = piece.reversed ? piece.last + to - high + 1 : piece.first + low - to;
    const std::uint32_t last = first + high - low;
    const std::vector<double>& sums = levels_[stretches_[index].level].sums;
    // A painted weld that is turned round has its mark on the wrong end.
    const std::uint32_t changed = high - low - (piece.reversed ? 0 : kept_[last] - kept_[first]);
    cost += sums[last] - sums[first] + (problem_.is_mend() ? changed * double{pricing_.of_a_change()} : 0);
  }
  return cost;
}

bool Sequence::affords(const Move& move, double allowance) const {
  problem_.stock().effort().spend(20 + 2 * stretches_.size());
  const std::uint32_t count = problem_.count();
  std::uint32_t at = move.first;
  std::int64_t turns = turned_[count];
  for (const Piece& piece : move.pieces) {
    const bool stays =
        piece.first == at && (!piece.reversed || (piece.size() == 1 && problem_.locked(at) == no_node));
    if (!stays && pins_[piece.last] != pins_[piece.first]) return false;
    const std::uint32_t laid = std::min(piece.size(), count - std::min(at, count));
    turns += piece.reversed ? laid - (turned_[piece.last] - turned_[piece.last - laid])
                            : turned_[piece.first + laid] - turned_[piece.first];
    allowance -= inner_cost(piece, at);
    at += piece.size();
  }
  turns -= turned_[std::min(at, count)] - turned_[std::min(move.first, count)];
  if (turns > problem_.turns_left()) return false;
  allowance += paid_[at + 1] - paid_[move.first];
  Node fixed = fixed_at(move.first);
  at = move.first;
  for (const Piece& piece : move.pieces) {
    if (piece.size() == 0) continue;
    if (allowance <= 0) return false;
    allowance -= joint_cost(fixed, entry_of(piece), at);
    fixed = exit_of(piece);
    at += piece.size();
  }
  return allowance > 0 && allowance > joint_cost(fixed, loose_at(at), at);
}

void Sequence::apply(const Move& move) {
  Order nodes;
  std::vector<float> hilos;
  std::vector<std::uint32_t> joints;
  for (const Piece& piece : move.pieces) {
    joints.push_back(move.first + static_cast<std::uint32_t>(nodes.size()));
    for (std::uint32_t k = 0; k < piece.size(); ++k) {
      nodes.push_back(piece.reversed ? far_end(nodes_[piece.last - 1 - k]) : nodes_[piece.first + k]);
      hilos.push_back(k == 0 ? 0 : hilos_[piece.reversed ? piece.last - k : piece.first + k]);
    }
  }
  joints.push_back(move.first + static_cast<std::uint32_t>(nodes.size()));
  std::ranges::copy(nodes, nodes_.begin() + move.first);
  std::ranges::copy(hilos, hilos_.begin() + move.first);
  for (std::uint32_t at = move.first; at < joints.back(); ++at) places_[nodes_[at] / 2] = at;
  for (const std::uint32_t at : joints)
    if (at < size()) hilos_[at] = fixed_at(at) == no_node ? 0 : hilo_(fixed_at(at), nodes_[at]);
  const std::size_t levels = levels_.size();
  if (problem_.limits_move()) find_stretches();
  add_up(levels == levels_.size() ? move.first : 0);
}

}  // namespace pipefit::planning
