#pragma once

#include <map>
#include <memory>

#include "job/job_state.hpp"

namespace pipefit {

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

}  // namespace pipefit
