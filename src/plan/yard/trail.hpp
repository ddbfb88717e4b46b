#pragma once

#include <deque>

#include "plan/yard/problem.hpp"

namespace pipefit::planning {

/// How the beam came to each of its states. What all of them share is kept once, so its memory does not grow
/// with the string.
class Trail {
 public:
  /// A state of one layer.
  struct Place {
    std::uint32_t group = 0;
    std::uint32_t state = 0;

    friend auto operator<=>(const Place&, const Place&) = default;
  };
  struct Link {
    Place parent;
    Step first_roll = 0;
    Step rolls = 0;
  };
  /// The states that were reached by one node.
  struct Group {
    Node node = no_node;
    std::vector<Link> links;
  };

  /// The first layer is of the states before any piece is laid.
  void add(std::vector<Group> layer);

  /// The way to a state of the last layer, and under a sector rolls for it. It has no score yet.
  Candidate trace_back(const Problem& problem, Place last) const;

 private:
  struct Stride {
    Node node;
    StepRun rolls;
  };

  /// From the first of the layers that are kept.
  std::vector<Stride> strides_to(std::size_t layer, Place place) const;
  void settle();

  std::vector<Stride> settled_;
  std::deque<std::vector<Group>> layers_;
};

}  // namespace pipefit::planning
