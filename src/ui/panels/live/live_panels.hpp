#pragma once

// The Live layout. Its letters grow with the window, for a room. A figure for earlier values is grey, and
// says so.

#include "ui/panels/widgets.hpp"

namespace pipefit {

/// The height of ordinary letters.
float live_letters();
/// Such as "GPU, pipefit" or "16 cores".
std::string engine_title(const LiveJob& live, LiveEngine engine);
Rgba engine_colour(LiveEngine engine);
std::string_view slider_title(Slider slider);
/// With its unit.
std::string slider_text(Slider slider, double value);

/// Such as "ovality ×2.00, scatter ×1.00, filter none", of all sliders but one.
std::string values_text(const WhatIf& what_if, std::optional<Slider> but = {});

void draw_live_figures(Ui& ui, const Rect& area);

// These need the live lot.
void draw_live_sliders(Ui& ui, const Rect& area);
void draw_live_view(Ui& ui, const Rect& area);
/// What goes over the 3-D view.
void draw_live_labels(Ui& ui, const Rect& area);
void draw_live_meter(Ui& ui, const Rect& area);
void draw_live_sweep(Ui& ui, const Rect& area);

/// The live heatmap, with its histogram.
class LiveMap {
 public:
  void draw(Ui& ui, const Rect& area);
  /// With a title and the values, for a picture.
  void draw_poster(Ui& ui, const Rect& page);

 private:
  /// The column and row of each weld of a best string.
  Memo<std::vector<glm::dvec2>, std::shared_ptr<const BestString>, std::shared_ptr<const std::vector<End>>>
      cells_;
};

}  // namespace pipefit
