#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The race for a room: a lane to an engine, and text that scales with the window.
class RaceStage {
 public:
  void draw(Ui& ui, const Rect& area);

 private:
  void draw_lane(Ui& ui, std::size_t lane, const Rect& box, float unit, std::optional<double> clock_ms);

  std::vector<End> order_;
  std::shared_ptr<const PreparedLot> ordered_for_;
  float top_mm_ = 1;
};

}  // namespace pipefit
