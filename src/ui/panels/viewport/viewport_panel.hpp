#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The mouse in the 3-D view, and what floats over it.
class ViewportPanel {
 public:
  void draw(Ui& ui, bool shows_notices);

 private:
  enum class Drag { none, orbit, pan, handle, pull, support };

  void begin_drag(Ui& ui, std::optional<double> handle_deg);
  void continue_drag(Ui& ui, const Rect& area);

  Drag drag_ = Drag::none;
  double handle_deg_ = 0;  ///< Where on the ring the mouse is.
  double mark_offset_deg_ = 0;
  glm::dvec3 grip_{};  ///< The point of the stalk or support that was grabbed.
  std::size_t support_ = 0;
  glm::dvec2 support_offset_m_{};  ///< Along the stalk, and up.
  bool double_click_ = false;      ///< The press that began the drag was the second of two.
};

/// For the last item, which fills `area`, while it is dragged. It orbits unless it pans.
void drag_camera(Ui& ui, const Rect& area, bool pans);
void zoom_by_wheel(Ui& ui, const Rect& area);

}  // namespace pipefit
