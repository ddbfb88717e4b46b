#pragma once

// A beam search along the string, which serves every rule at once. A state is the pipes within reach, the
// free end, the turns made and a run of rolls. Each end has a price that is paid back when it is welded, so
// hard ends are placed early.

#include "core/team.hpp"
#include "plan/yard/pricing.hpp"

namespace pipefit::planning {

/// What the passes of one search share.
class BeamCrew {
 public:
  BeamCrew(const Problem& problem, unsigned threads);

  /// Takes a task's number, and the member who runs it with that member's gauge.
  using Task = std::function<void(std::size_t, unsigned, Gauge&)>;

  unsigned size() const { return team_.size(); }
  /// Calls `task` with every number below `count`. The team helps if that is `worth` some time. The gauges'
  /// work is spent.
  void run(std::size_t count, Work worth, const Task& task);

  /// Whether so many pipes are within reach that an end tries only its shortlist.
  bool has_shortlists() const { return !shortlists_.empty(); }
  /// Nearest first.
  std::span<const Node> shortlist(Node node) const { return shortlists_[node]; }

 private:
  const Problem& problem_;
  std::vector<std::vector<Node>> shortlists_;
  std::vector<std::unique_ptr<Gauge>> gauges_;
  Team team_;
};

/// What steers one pass.
struct Course {
  std::vector<float> prices;          ///< By node.
  std::vector<std::uint32_t> widths;  ///< About how many states are kept at each place.
};

/// The best string that one pass finds, if any. It keeps the rules, but has no score, and its rolls have not
/// been improved. It is the same on any number of threads.
std::optional<Candidate> run_beam(const Problem& problem, BeamCrew& crew, const Pricing& pricing,
                                  const Course& course);

}  // namespace pipefit::planning
