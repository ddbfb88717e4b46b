#include "plan/counterbore/price_book.hpp"

#include <algorithm>

namespace pipefit::planning {
namespace {

constexpr Node most_nodes_with_floors = 12'000;

Need next(Need need) {
  return static_cast<Need>(static_cast<int>(need) + 1);
}

/// The entries of a book, as the search wants pairs.
class Listed final : public PairSource {
 public:
  Listed(PriceBook& book, const std::function<float(const PriceBook::Entry&)>& figure)
      : book_(book), figure_(figure) {
    for (const PriceBook::Entry& entry : book.entries())
      lists_[book.stock().end_of(entry.a).index].push_back({figure(entry), book.stock().end_of(entry.b)});
  }

  std::unique_ptr<PairSource> twin() const override { return std::make_unique<Listed>(*this); }
  /// A stock lists each pair at both its ends, and sorts them.
  std::span<const Partner> nearest(End end, std::size_t /*count*/) override { return lists_[end.index]; }
  Fit fit(End a, End b) override {
    const Node first = book_.stock().node_of(a), second = book_.stock().node_of(b);
    return {figure_({first, second, book_.need(first, second)})};
  }
  float judged_at(End a, End b, Step /*step*/) override { return fit(a, b).hilo; }
  void curve(End a, End b, std::span<float> hilos) override { std::ranges::fill(hilos, fit(a, b).hilo); }

 private:
  PriceBook& book_;
  const std::function<float(const PriceBook::Entry&)>& figure_;
  std::unordered_map<std::uint32_t, std::vector<Partner>> lists_;
};

}  // namespace

PriceBook::PriceBook(const Stock& stock, Cutter& cutter, float limit_mm)
    : stock_(stock),
      cutter_(cutter),
      limit_mm_(limit_mm),
      floors_(stock.nodes() <= most_nodes_with_floors ? stock.nodes() : 0) {
  cutter.set_limit(limit_mm);
  for (Node node = 0; node < stock.nodes(); ++node)
    for (const auto& [hilo, other] : stock.neighbours(node))
      if (node < other && passes(hilo, limit_mm)) add(node, other, Need::nothing);
}

void PriceBook::add(Node a, Node b, Need need) {
  entered_.emplace(key_of(a, b), need);
  entries_.push_back({a, b, need});
}

/// Of a pair that is not entered, and takes no less.
bool PriceBook::takes(Node a, Node b, Need need) {
  if (stock_.is_dead(a) || stock_.is_dead(b)) return false;
  const End first = stock_.end_of(a), second = stock_.end_of(b);
  if (need == Need::one_end || need == Need::both_ends)
    return cutter_.can_pass(first, second, static_cast<int>(need));
  // Every partner of an end that is not open has been entered, if it passes.
  if (need == Need::nothing && !(stock_.is_open(a, limit_mm_) && stock_.is_open(b, limit_mm_))) return false;
  stock_.effort().spend(200);
  const float hilo = stock_.pairs().fit(first, second).hilo;
  return need == Need::nothing ? passes(hilo, limit_mm_) : hilo < unweldable_mm;
}

bool PriceBook::enter(Node a, Node b, Need most) {
  Need unkept = Need::nothing;
  if (!floors_.empty()) floors_[std::min(a, b)].resize(stock_.nodes() - std::min(a, b));
  Need& floor = floors_.empty() ? unkept : floors_[std::min(a, b)][std::max(a, b) - std::min(a, b)];
  if (floor > most || entered_.contains(key_of(a, b))) return false;
  for (; floor <= most; floor = next(floor)) {
    if (!takes(a, b, floor)) continue;
    add(a, b, floor);
    return true;
  }
  return false;
}

Need PriceBook::need(Node a, Node b) {
  if (stock_.is_wild(a) || stock_.is_wild(b)) return Need::nothing;
  enter(a, b);
  const auto found = entered_.find(key_of(a, b));
  return found != entered_.end() ? found->second : Need::impossible;
}

std::vector<Need> PriceBook::needs(const Order& order) {
  std::vector<Need> all(order.size());
  for (std::size_t at = 0; at < order.size(); ++at) all[at] = need(stock_.node_before(order, at), order[at]);
  return all;
}

void PriceBook::with_stock(const std::function<float(const Entry&)>& figure,
                           const std::function<void(Stock&)>& work) {
  Listed listed(*this, figure);
  Stock priced(listed, stock_.single_pipes(), stock_.shape(), stock_.effort(),
               std::numeric_limits<std::size_t>::max());
  stock_.effort().spend(20 * entries_.size());
  work(priced);
}

}  // namespace pipefit::planning
