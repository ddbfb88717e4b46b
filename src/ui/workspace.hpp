#pragma once

#include "ui/floorplan.hpp"
#include "ui/panels/files/file_dialog.hpp"
#include "ui/panels/job/job_pane.hpp"
#include "ui/panels/live/live_panels.hpp"
#include "ui/panels/matrix/matrix_map.hpp"
#include "ui/panels/race/race_stage.hpp"
#include "ui/panels/scans_panel.hpp"
#include "ui/panels/screening_panel.hpp"
#include "ui/panels/viewport/viewport_panel.hpp"
#include "ui/panels/weld/rack_panel.hpp"
#include "ui/panels/weld/weld_strip.hpp"
#include "ui/panels/weld/weld_table.hpp"

namespace pipefit {

/// Every panel, in its place.
class Workspace {
 public:
  void draw(Ui& ui, const Floorplan& plan);
  void draw_heatmap_poster(Ui& ui, const Rect& page);
  /// What goes over a picture of the 3-D view alone.
  static void draw_view_poster(Ui& ui, const Rect& page);

 private:
  void draw_panes(Ui& ui, const Floorplan& plan);
  void draw_live_panes(Ui& ui, const Floorplan& plan);
  void draw_details(Ui& ui);
  void draw_dialog(Ui& ui, const Floorplan& plan);
  void fill_dialog(Ui& ui, Dialog dialog, bool appearing);

  LotPane lot_;
  JobSteps steps_;
  RaceStage race_;
  ViewportPanel viewport_;
  MatrixMap matrix_;
  LiveMap live_map_;
  WeldStrip strip_;
  WeldTable table_;
  RackPanel rack_;
  ScansPanel scans_;
  ScreeningPanel screening_;
  FileDialog file_dialog_;
  PapersDialog papers_;
  std::uint64_t errors_before_dialog_ = 0;
  Dialog dialog_ = Dialog::none;
};

}  // namespace pipefit
