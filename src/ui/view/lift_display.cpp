#include "ui/view/lift_display.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace pipefit {

void LiftDisplay::follow(const LiftJob& lift) {
  if (lift.analysis() != analysis_) {
    simulation_.reset();
    analysis_ = lift.analysis();
    if (!analysis_) return;
    simulation_.emplace(sharing_.device, sharing_.queue, *analysis_);
    setup_ = analysis_->setup;
    statics_ = analysis_->statics;
    if (motion_.mode >= analysis_->modes.size()) motion_.mode.reset();
    apply_motion();
    if (motion_.mode) simulation_->show_mode(motion_.mode);
    revision_ = 0;
    stale_ = true;
  }
  // The old modes serve until the new ones come, as long as the nodes have not moved.
  if (simulation_ && revision_ != lift.revision() && simulation_->set_rest(lift.at_rest()->statics)) {
    setup_ = lift.at_rest()->planned.setup;
    statics_ = lift.at_rest()->statics;
    stale_ = true;
  }
  revision_ = lift.revision();
}

bool LiftDisplay::update(const LiftJob& lift, double shortening, bool to_yield) {
  follow(lift);
  stale_ |= std::exchange(to_yield_, to_yield) != to_yield;
  if (!simulation_ || (!stale_ && scale_ == lift_scale(setup_, shortening))) return false;
  scale_ = lift_scale(setup_, shortening);
  // A tenth or a quarter of yield where that is enough, so that the colours have contrast.
  const double share = to_yield ? 1 : statics_.stress_pa.value / setup_.steel.yield_pa;
  palette_mpa_ = static_cast<float>(setup_.steel.yield_pa * 1e-6 *
                                    (share < 0.1   ? 0.1
                                     : share < 0.4 ? 0.4
                                                   : 1));
  mesh_.update(*simulation_, setup_, statics_, scale_, palette_mpa_);
  clearance_ = simulation_->clearance();
  stale_ = false;
  return true;
}

bool LiftDisplay::advance(double seconds) {
  if (!simulation_ || motion_.paused || (!motion_.pull && !motion_.mode && swinging_s_ <= 0)) return false;
  step(seconds);
  return true;
}

void LiftDisplay::step(double seconds) {
  if (!simulation_) return;
  simulation_->step(seconds);
  stale_ = true;
  swinging_s_ -= seconds;
  if (!motion_.pull) return;
  const lift::Mode& slowest = analysis_->modes.front();
  swinging_s_ = 7 / std::max(slowest.damping_ratio * 2 * std::numbers::pi * slowest.frequency_hz, 1e-9);
}

void LiftDisplay::set_motion(const Motion& motion) {
  if (simulation_ && motion.mode != motion_.mode) simulation_->show_mode(motion.mode);
  motion_ = motion;
  if (simulation_) apply_motion();
}

void LiftDisplay::apply_motion() {
  simulation_->set_warped(motion_.warped);
  if (motion_.pull)
    simulation_->drag(motion_.pull->first, motion_.pull->second);
  else
    simulation_->release();
  stale_ = true;
}

void LiftDisplay::reset() {
  set_motion({.warped = motion_.warped});
  swinging_s_ = 0;
  if (simulation_) simulation_->reset();
}

}  // namespace pipefit
