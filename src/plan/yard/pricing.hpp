#pragma once

#include "plan/yard/problem.hpp"

namespace pipefit::planning {

/// A goal's keys are met in turn. Each objective prices welds so that a sum stands in for its key. `failing`
/// takes in the ends to cut, and `sum` the failing welds that the goal does not put first.
enum class Objective { failing, worst, sum };

/// A weld that stands in the way of the objective's aim costs about 1, and so does an end to cut.
class Pricing {
 public:
  /// The worst objective aims below `share`, and the sum objective stays at or below it. Unless the goal
  /// counts failing welds first, each costs `tie_price` more.
  Pricing(const Problem& problem, Objective objective, double share, float tie_price = 0)
      : objective_(objective),
        share_(static_cast<float>(std::max(share, 1e-9))),
        bar_(objective == Objective::failing ? 1
             : objective == Objective::sum   ? share * (1 + 1e-9)
                                             : share * (1 - 1e-9)),
        // Where welds must fail, their worst is best sought by the prices that found how few.
        judges_by_limit_(objective == Objective::failing ||
                         (objective == Objective::worst && problem.counts_failing() && share > 1)),
        failing_(problem.cuts()             ? 8
                 : judges_by_limit_         ? 1
                 : problem.counts_failing() ? 2
                                            : tie_price),
        changed_(objective == Objective::failing ? 0.3F : 1.5F),
        usual_limit_(problem.greatest_limit()) {}

  Objective objective() const { return objective_; }
  /// The share of its limit above which a weld is in the way.
  double bar() const { return bar_; }
  /// The greatest share that costs little.
  double easy_share() const { return failing_ > 0 ? std::min(bar_, 1.0) : bar_; }

  bool is_in_the_way(Joint joint, float limit) const {
    return joint.cuts > 0 ||
           joint.hilo > (failing_ >= 1 && objective_ != Objective::worst ? easy_share() : bar_) * limit;
  }

  float of_a_change() const { return changed_; }

  float operator()(Joint joint, float limit, bool changed) const {
    const float hilo = joint.hilo;
    const float fixed =
        (changed ? changed_ : 0) + static_cast<float>(joint.cuts) + (passes(hilo, limit) ? 0 : failing_);
    if (judges_by_limit_) {
      const float x = hilo / limit;
      if (passes(hilo, limit)) return fixed + 0.1F * x * x;
      if (hilo >= unweldable_mm) return fixed + 20 * failing_;
      return fixed + 0.1F * std::min(x, 5.0F) +
             (objective_ == Objective::worst && hilo > bar_ * limit ? 0.5F : 0);
    }
    const float x = hilo / (limit * share_);
    if (hilo > bar_ * limit) return fixed + (objective_ == Objective::sum ? 3 + 8 * failing_ : 0) + x;
    if (objective_ == Objective::sum) return fixed + 0.3F * hilo / (share_ * usual_limit_);
    const float x4 = x * x * x * x;
    return fixed + 0.1F * x * x + 0.15F * x4 * x4 * x4;
  }

 private:
  Objective objective_;
  float share_;
  double bar_;
  bool judges_by_limit_;
  float failing_;
  float changed_;
  float usual_limit_;
};

}  // namespace pipefit::planning
