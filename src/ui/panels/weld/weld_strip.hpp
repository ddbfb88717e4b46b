#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The plan's zones in a lane over the chart of welds. A band is dragged by its middle or by an edge.
class ZoneBands {
 public:
  /// The whole string runs `across` the window, and shows beyond the left `margin`.
  void draw(Ui& ui, glm::vec2 across, float margin);
  /// Carries the bands down over the chart.
  void shade(const Rect& plot) const;

 private:
  /// Indices of welds; `last` is one past the end.
  struct Run {
    int first = 0;
    int last = 0;
    friend bool operator==(const Run&, const Run&) = default;
  };
  struct Grip {
    std::size_t zone = 0;
    bool first = false;  ///< The edges that move.
    bool last = false;
  };

  Rect rect_of(Run run, const Rect& lane) const;
  std::optional<Grip> grip_at(const Rect& lane) const;
  Run dragged(const Rect& lane) const;
  void drop(Ui& ui, Run run) const;

  std::vector<double> metres_;  ///< Of each weld.
  std::vector<Run> runs_;       ///< Of each zone.
  std::optional<Grip> grip_;
};

/// The chart of every weld, under its zones.
void draw_weld_strip(Ui& ui, ZoneBands& zones);

}  // namespace pipefit
