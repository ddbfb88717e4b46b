#pragma once

#include <memory>
#include <unordered_map>

#include "plan/counterbore/cutter.hpp"
#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// A weld as it will be made.
struct Joint {
  float hilo = 0;          ///< Judged. With cuts, the most that they may leave.
  std::uint32_t cuts = 0;  ///< The ends to counterbore.
};

/// What one thread measures pairs with.
class Gauge {
 public:
  Gauge(const Stock& stock, const Lot& lot, const PlanOptions& options)
      : stock_(stock), lot_(lot), options_(options), pairs_(stock.pairs().twin()) {}

  /// At the pair's best mark. A run of calls with the same `loose` is faster.
  float hilo(Node fixed, Node loose);
  /// At every mark, with infinity at those that are forbidden.
  void measure_marks(Node fixed, Node loose, std::vector<float>& hilos);

  Need need(Node fixed, Node loose, float limit);
  std::vector<Need> needs_by_mark(Node fixed, Node loose, float limit);

  /// Since it was last asked. It follows from the questions alone, whichever gauge they were put to.
  Work take_work() { return std::exchange(work_, 0); }
  void add_work(Work work) { work_ += work; }

 private:
  Cutter& cutter(float limit);

  const Stock& stock_;
  const Lot& lot_;
  const PlanOptions& options_;
  std::unique_ptr<PairSource> pairs_;
  Effort cutting_;
  std::optional<Cutter> cutter_;
  Work work_ = 0;
};

/// The cuts that pairs need under each limit, as far as they have been asked for. Threads may ask together if
/// they ask about different loose ends.
class CutBook {
 public:
  /// Unless it `cuts`, every weld stays as it is.
  CutBook(const Stock& stock, bool cuts, float margin_mm)
      : rows_(cuts ? stock.nodes() : 0), margin_mm_(margin_mm) {}

  bool cuts() const { return !rows_.empty(); }

  /// For a pair with this hi-lo at its best mark.
  Joint joint(Gauge& gauge, Node fixed, Node loose, float hilo, float limit) {
    return cuts() && !passes(hilo, limit) ? after(need(gauge, fixed, loose, limit), hilo, limit)
                                          : Joint{hilo};
  }
  std::span<const Need> needs_by_mark(Gauge& gauge, Node fixed, Node loose, float limit);

  /// A weld with this hi-lo, once it has what it needs.
  Joint after(Need need, float hilo, float limit) const {
    return need == Need::one_end || need == Need::both_ends
               ? Joint{limit - margin_mm_, static_cast<std::uint32_t>(need)}
               : Joint{hilo};
  }

 private:
  struct Entry {
    std::optional<Need> least;
    std::vector<Need> by_mark;
  };

  Entry& entry(Node fixed, Node loose, float limit);
  Need need(Gauge& gauge, Node fixed, Node loose, float limit);

  std::vector<std::unordered_map<std::uint64_t, Entry>> rows_;  ///< By loose node.
  float margin_mm_;
};

}  // namespace pipefit::planning
