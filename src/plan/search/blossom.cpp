#include "plan/search/blossom.hpp"

#include <numeric>
#include <utility>

namespace pipefit::planning {

Blossom::Blossom(const Graph& graph)
    : graph_(&graph),
      labels_(graph.nodes()),
      links_(graph.nodes()),
      bases_(graph.nodes()),
      visits_(graph.nodes()) {
  std::iota(bases_.begin(), bases_.end(), Node{0});
}

void Blossom::keep_arcs(Mates& mates) const {
  for (Node node = 0; node < mates.size(); ++node)
    if (mates[node] != no_node && graph_->find_arc(node, mates[node]) == nullptr) mates[node] = no_node;
}

bool Blossom::complete(Mates& mates, Outlook outlook) {
  for (Node node = 0; node < mates.size(); ++node)
    if (mates[node] != no_node && !graph_->allows(node, mates[node])) mates[node] = no_node;
  graph_->effort().spend(mates.size());
  for (Node node = 0; node < mates.size(); ++node)
    if (mates[node] == no_node && !augment(node, mates, outlook)) return false;
  return true;
}

bool Blossom::augment(Node root, Mates& mates, Outlook outlook) {
  for (auto* tree : {&outer_, &inner_}) {
    for (const Node node : *tree) {
      labels_[node] = Label::none;
      bases_[node] = node;
    }
    tree->clear();
  }
  add_outer(root);
  for (std::size_t next = 0; next < outer_.size();) {
    const Node node = outer_[next++];
    if (outlook == Outlook::hopeful && graph_->is_open(node)) {
      flip(std::exchange(mates[node], no_node), mates);
      return true;
    }
    graph_->effort().spend(2 * graph_->arcs(node).size());
    for (const Arc& arc : graph_->arcs(node)) {
      if (labels_[arc.to] == Label::inner || !graph_->allows(node, arc.to)) continue;
      if (labels_[arc.to] == Label::none) {
        links_[arc.to] = node;
        if (mates[arc.to] == no_node) {
          flip(arc.to, mates);
          return true;
        }
        labels_[arc.to] = Label::inner;
        inner_.push_back(arc.to);
        add_outer(mates[arc.to]);
      } else if (base_of(node) != base_of(arc.to)) {
        const Node base = common_base(node, arc.to, mates);
        shrink(node, arc.to, base, mates);
        shrink(arc.to, node, base, mates);
      }
    }
  }
  return false;
}

void Blossom::add_outer(Node node) {
  labels_[node] = Label::outer;
  outer_.push_back(node);
}

Node Blossom::base_of(Node node) {
  while (bases_[node] != node) node = bases_[node] = bases_[bases_[node]];
  return node;
}

Node Blossom::common_base(Node a, Node b, const Mates& mates) {
  ++visit_;
  for (;; std::swap(a, b)) {
    if (a == no_node) continue;
    a = base_of(a);
    if (std::exchange(visits_[a], visit_) == visit_) return a;
    a = mates[a] == no_node ? no_node : links_[mates[a]];
  }
}

void Blossom::shrink(Node from, Node across, Node base, const Mates& mates) {
  while (base_of(from) != base) {
    links_[from] = across;
    across = mates[from];
    if (labels_[across] == Label::inner) add_outer(across);
    if (bases_[from] == from) bases_[from] = base;
    if (bases_[across] == across) bases_[across] = base;
    from = links_[across];
  }
}

void Blossom::flip(Node node, Mates& mates) const {
  while (node != no_node) {
    mates[node] = links_[node];
    node = std::exchange(mates[links_[node]], node);
  }
}

}  // namespace pipefit::planning
