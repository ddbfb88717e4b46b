#pragma once

#include "ui/panels/file_dialog.hpp"
#include "ui/panels/line/line_dialogs.hpp"
#include "ui/panels/line/readings_panel.hpp"
#include "ui/panels/matrix_panel.hpp"
#include "ui/panels/pipes_panel.hpp"
#include "ui/panels/scans_panel.hpp"
#include "ui/panels/viewport/viewport_panel.hpp"
#include "ui/panels/weld/rack_panel.hpp"
#include "ui/panels/weld/weld_panel.hpp"
#include "ui/panels/weld/weld_strip.hpp"
#include "ui/panels/weld/weld_table.hpp"

namespace pipefit {

/// Where the panes lie. One that is hidden is empty.
struct Floorplan {
  Rect job, viewport, details, matrix, weld, status;
};

Floorplan floorplan(const View& view, glm::vec2 extent);

/// Every panel, in its place.
class Workspace {
 public:
  void draw(Ui& ui, const Floorplan& plan);
  void draw_heatmap_poster(Ui& ui, const Rect& page);

 private:
  void draw_details(Ui& ui);
  void draw_dialog(Ui& ui, const Floorplan& plan);

  PipesPanel pipes_;
  ViewportPanel viewport_;
  MatrixPanel matrix_;
  WeldPanel weld_;
  WeldStrip strip_;
  WeldTable table_;
  RackPanel rack_;
  ScansPanel scans_;
  ReadingsPanel readings_;
  LineDialogs line_dialogs_;
  FileDialog file_dialog_;
  Dialog dialog_ = Dialog::none;
};

}  // namespace pipefit
