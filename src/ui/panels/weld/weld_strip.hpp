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
  void find_runs(const Ui& ui);
  void drop(Ui& ui, Run run) const;

  std::shared_ptr<const Report> report_;  ///< That which these are of.
  std::vector<double> metres_;            ///< Of each weld.
  std::vector<Run> runs_;                 ///< Of each zone.
  std::optional<Grip> grip_;
};

/// The chart of every weld, under its zones.
class WeldStrip {
 public:
  /// A run of welds that share a bar.
  struct Bar {
    std::size_t worst = 0;
    bool by_hand = false;  ///< Any of them is.
    bool changed = false;
  };
  struct Chart {
    std::vector<Bar> bars;
    std::vector<std::size_t>
        limit_steps;  ///< Each weld at which the limit changes, and then the count of welds.
  };

  void draw(Ui& ui);

 private:
  ZoneBands zones_;
  Memo<Chart, std::shared_ptr<const Report>, std::size_t> chart_;
};

}  // namespace pipefit
