#pragma once

#include "workflow/what_if.hpp"

namespace pipefit {

/// Moves the sliders by itself, one at a time, and rests after each move so that the best string can follow.
class LivePlay {
 public:
  /// Until the ovality is back where it was.
  static constexpr double first_round_s = 3 * 2.2;

  /// `now` after so many more seconds. Each slider returns to where it was at the start.
  WhatIf advanced(const WhatIf& now, double seconds, std::uint32_t points) {
    if (!home_) home_ = from_ = now;
    WhatIf next = now;
    for (seconds_ += seconds;; seconds_ -= move_s + rest_s, ++move_) {
      const auto [slider, goal] = moves.at(move_ % moves.size());
      const SliderScale scale(slider, now.pipes, points);
      const double to = goal.value_or(home_->of(slider)), done = std::min(seconds_ / move_s, 1.0);
      const double share =
          std::lerp(scale.share_of(from_.of(slider)), scale.share_of(to), done * done * (3 - 2 * done));
      next = next.with(slider, done < 1 ? scale.value_at(share) : to);
      if (seconds_ < move_s + rest_s) return next;
      from_ = next;
    }
  }
  bool is_moving() const { return seconds_ > 0 && seconds_ < move_s; }

 private:
  struct Move {
    Slider slider;
    std::optional<double> goal;
  };

  static constexpr double move_s = 1.4, rest_s = 0.8;
  static constexpr std::array<Move, 10> moves{{{Slider::ovality, 3},
                                               {Slider::ovality, 0},
                                               {Slider::ovality, {}},
                                               {Slider::scatter, 0},
                                               {Slider::scatter, 3},
                                               {Slider::scatter, {}},
                                               {Slider::mark_error, 10},
                                               {Slider::mark_error, {}},
                                               {Slider::filter, 2},
                                               {Slider::filter, {}}}};

  std::optional<WhatIf> home_;
  WhatIf from_;  ///< At the start of this move.
  std::size_t move_ = 0;
  double seconds_ = 0;  ///< Into it.
};

}  // namespace pipefit
