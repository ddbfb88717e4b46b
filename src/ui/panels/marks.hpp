#pragma once

#include <map>
#include <memory>

#include "job/job_state.hpp"

namespace pipefit {

struct Ui;

/// A step's place among the marks, which rise counter-clockwise on the fixed end; and a mark's step.
constexpr std::uint32_t mark_index(std::uint32_t step, std::uint32_t points) {
  return facing_sample(0, static_cast<Step>(step), points);
}

/// A pair of ends at every mark, by mark_index().
struct Curves {
  std::vector<float> measured;
  std::vector<float> judged;
  std::vector<bool> forbidden;  ///< By the rules for seams and walls.
  std::uint32_t best = 0;
};

/// Keeps the curves of the last few pairs.
class CurveCache {
 public:
  std::shared_ptr<const Curves> of(const JobState& job, const Weld& weld);

 private:
  Judging kept_for_;
  std::map<std::pair<End, End>, std::shared_ptr<const Curves>> kept_;
};

/// Where the lead weld's mark could lie. Marks count by mark_index().
struct Marks {
  /// Needs a shown string.
  explicit Marks(Ui& ui);

  bool passes(std::uint32_t mark) const {
    return !forbidden[mark] && pipefit::passes(curves->judged[mark], limit_mm);
  }
  double degrees(std::uint32_t mark) const { return 360.0 * mark / points; }
  /// Calls `paint(first, last)` for each run [first, last) of the marks for which `holds`.
  void each_run(const auto& holds, const auto& paint) const {
    for (std::uint32_t first = 0, last = 0; first < points; first = ++last) {
      while (last < points && holds(last)) ++last;
      if (last > first) paint(first, last);
    }
  }
  void scrub_to(Ui& ui, std::uint32_t mark) const;

  std::shared_ptr<const Curves> curves;
  std::uint32_t points;
  std::uint32_t present;
  float limit_mm;
  std::optional<Tape> tape;
  std::vector<bool> forbidden;  ///< By any rule for seams or walls.
};

}  // namespace pipefit
