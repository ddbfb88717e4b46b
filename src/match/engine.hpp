#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <stop_token>
#include <string>

#include "core/band.hpp"
#include "core/pair_rule.hpp"
#include "match/partner_lists.hpp"
#include "match/totals.hpp"

namespace cl {
class Buffer;
class CommandQueue;
}  // namespace cl

namespace pipefit {

/// Rows that an engine has just finished. They last only as long as the call to the sink.
class FinishedBand {
 public:
  virtual ~FinishedBand() = default;

  virtual Rows rows() const = 0;
  /// Reads the band back if it is on a device.
  virtual Band on_host() = 0;
  /// Reads back only the fits of end `i` with the `count` ends from `j` on. Needs i < j, and row i in the
  /// band.
  virtual std::vector<Fit> cells(std::uint32_t i, std::uint32_t j, std::uint32_t count) = 0;
  /// Puts the hi-lo values at their place in `matrix`, and waits. A band on the device stays there.
  virtual void copy_into(const cl::CommandQueue& queue, const cl::Buffer& matrix) = 0;
};

struct MatchRequest {
  PairRule rule;
  std::function<void(FinishedBand&)> sink;  ///< Gets every band in order, on the caller's thread.
  bool partners = false;                    ///< Gather each end's nearest partners.
  /// With `partners`: a pair that is in neither end's list may get any lower hi-lo that keeps it out.
  bool cuts_off = false;
  bool totals = false;   ///< Sum up the matrix.
  std::stop_token stop;  ///< Makes match() throw Cancelled within 200 ms.
  /// Return early, with the matrix unfinished, after this much computing.
  double time_box_ms = std::numeric_limits<double>::infinity();
};

struct MatchResult {
  std::uint64_t pairs = 0;  ///< Those computed: all, unless the time box ran out.
  /// From profiles in host memory to the last band: with the upload, without program builds or sinks.
  double compute_ms = 0;
  double kernel_ms = 0;  ///< Summed kernel events; for an engine on the host, compute_ms.
  PartnerLists partners;
  Totals totals;
};

/// Computes the matrix. Every engine gives the same bits and steps.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::string name() const = 0;
  virtual std::string device_name() const = 0;
  virtual MatchResult match(Profiles profiles, const MatchRequest& request) = 0;
};

/// The band from row `first` on: whole blocks of `block` rows, at least one, holding at most `pairs`.
inline Rows next_band(std::uint32_t first, std::uint32_t ends, std::uint32_t block, std::uint64_t pairs) {
  const auto grown = [&](Rows rows) { return Rows{first, std::min(rows.last + block, ends - 1), ends}; };
  Rows rows = grown({first, first, ends});
  while (rows.last < ends - 1 && grown(rows).pairs() <= pairs) rows = grown(rows);
  return rows;
}

}  // namespace pipefit
