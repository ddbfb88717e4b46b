#pragma once

#include <functional>
#include <vector>

#include "ui/kit/draw.hpp"

namespace pipefit {

/// The grid and the ticks of a plot, with letters of any size.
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

  /// Draws the grid, with the ticks' texts at the left and beneath, all within `box`.
  Chart(const Rect& box, float letters, const Ticks& across, const Ticks& up);

  const Rect& plot() const { return plot_; }
  /// From the bottom left.
  glm::vec2 at(float across, float up) const { return plot_.at(across, 1 - up); }

 private:
  Rect plot_;
};

/// A linear scale.
struct Axis {
  double low = 0, high = 1;
  std::string_view unit;  ///< It follows each tick's figure.
  double least_step = 0;  ///< Steps are this times 1, 2 or 5 and a power of ten; 1 for a count.
  Chart::Spell spell;     ///< Optional.

  static Axis round_a_weld() { return {0, 360, "°", 45}; }

  float share_of(double value) const { return static_cast<float>((value - low) / (high - low)); }
  /// At round values, at least `gap` of the axis apart unless that would leave only one.
  Chart::Ticks ticks(float gap) const;
};

/// A chart in a pane, on linear scales and under a title that names the upright unit.
class Plot : public Chart {
 public:
  Plot(const Rect& box, std::string_view title, Axis across, Axis up);

  glm::vec2 place(double across, double up) const { return at(across_.share_of(across), up_.share_of(up)); }
  /// The value across under the mouse, if that is on the last item.
  std::optional<double> pointed() const;
  /// A dashed line across, such as a limit.
  void level(double up, Rgba colour) const;
  void cursor(double across) const;
  /// At the right of the title, if there is room; else in its place.
  void note(std::string_view text, Rgba colour) const;

 private:
  Rect head_;
  float title_width_;
  Axis across_, up_;
};

}  // namespace pipefit
