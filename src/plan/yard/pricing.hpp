#pragma once

#include "plan/yard/problem.hpp"

namespace pipefit::planning {

/// A goal's keys are met in turn. Each objective prices welds so that a sum stands in for its key.
enum class Objective { failing, worst, sum };

/// A weld that stands in the way of the objective's aim costs about 1.
class Pricing {
 public:
  /// The worst objective aims below `share`, and the sum objective stays at or below it.
  Pricing(const Problem& problem, Objective objective, double share)
      : objective_(objective),
        share_(static_cast<float>(std::max(share, 1e-9))),
        bar_(objective == Objective::sum ? share * (1 + 1e-9) : share * (1 - 1e-9)),
        failing_(problem.counts_failing() ? 2 : 0),
        changed_(objective == Objective::failing ? 0.3F : 1.5F),
        usual_limit_(problem.greatest_limit()) {}

  bool is_in_the_way(float hilo, float limit) const {
    return objective_ == Objective::failing ? !passes(hilo, limit) : hilo > bar_ * limit;
  }

  float of_a_change() const { return changed_; }

  float operator()(float hilo, float limit, bool changed) const {
    const float extra = changed ? changed_ : 0;
    if (objective_ == Objective::failing) {
      if (hilo >= unweldable_mm) return 20;
      const float x = hilo / limit;
      return extra + (passes(hilo, limit) ? 0.1F * x * x : 1 + 0.1F * std::min(x, 5.0F));
    }
    const float x = hilo / (limit * share_);
    const float fixed = extra + (passes(hilo, limit) ? 0 : failing_);
    if (is_in_the_way(hilo, limit)) return fixed + (objective_ == Objective::sum ? 3.0F : 0.0F) + x;
    if (objective_ == Objective::sum) return fixed + 0.3F * hilo / (share_ * usual_limit_);
    const float x4 = x * x * x * x;
    return fixed + 0.1F * x * x + 0.15F * x4 * x4 * x4;
  }

 private:
  Objective objective_;
  float share_;
  double bar_;
  float failing_;
  float changed_;
  float usual_limit_;
};

}  // namespace pipefit::planning
