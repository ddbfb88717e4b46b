#pragma once

#include <functional>
#include <vector>

#include "ui/kit/draw.hpp"

namespace pipefit {

/// A plot for a room, whose letters have any size.
class Chart {
 public:
  struct Tick {
    float share;  ///< Along its axis.
    std::string text;
  };
  using Ticks = std::vector<Tick>;
  using Spell = std::function<std::string(double)>;

  /// Whole powers of ten that hold a range.
  struct Decades {
    Decades(double least, double most);

    float share_of(double value) const;
    /// No more than so many.
    Ticks ticks(const Spell& spell, int most = 8) const;

    int first, last;
  };

  /// From 0 to a round number that is no less than `most`, which is given back as `top`.
  static Ticks ticks_to(double most, double& top, bool are_whole = false);

  /// Draws the grid, with the ticks' texts at the left and beneath, all within `box`.
  Chart(const Rect& box, float letters, const Ticks& across, const Ticks& up);

  const Rect& plot() const { return plot_; }
  /// From the bottom left.
  glm::vec2 at(float across, float up) const { return plot_.at(across, 1 - up); }

 private:
  Rect plot_;
};

}  // namespace pipefit
