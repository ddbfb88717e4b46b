#pragma once

// What only a look at the other ends can tell of a scan.

#include <functional>
#include <map>
#include <vector>

#include "clean/spikes.hpp"

namespace pipefit {

/// The spikes of all the ends of a survey. One that recurs is no reflection, but a bead or a dent.
class Recurrence {
 public:
  Recurrence() = default;
  /// By End::index.
  explicit Recurrence(std::vector<std::vector<Spike>> spikes);

  /// Whether the pipe's other end has its like, or many of the ends have. `step_deg` is that of the end's
  /// samples.
  bool recurs(End end, const Spike& spike, double step_deg) const;

 private:
  std::vector<std::vector<Spike>> spikes_;
  std::vector<double> outwards_, inwards_;  ///< The sorted angles of all.
};

/// Each end of the lot whose profile is that of another, with that other. No two real scans agree to a
/// few micrometres. Ends that are perfectly round, or the generator's ellipses, may.
std::map<End, End> find_copies(const Lot& lot, const Survey& survey,
                               const std::function<End(End)>& in_survey);

}  // namespace pipefit
