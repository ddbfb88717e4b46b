#pragma once

// The panels that keep nothing between frames.

#include "ui/panels/ui.hpp"

namespace pipefit {

void draw_scan_options(Ui& ui);
/// A row of it.
void draw_encodings(Ui& ui);
void draw_weld_panel(Ui& ui);
/// The menu of a weld and a pipe on it, wherever they were right-clicked.
void draw_weld_menu(Ui& ui);
/// What has happened to the job, the last first.
void draw_history_panel(Ui& ui);

/// All readings against their predictions, and what they show.
void draw_readings_panel(Ui& ui);
void draw_stress_diagram(Ui& ui);
void draw_lift_setup(Ui& ui);
void draw_lift_results(Ui& ui);
void draw_menu_bar(Ui& ui);
void draw_status_bar(Ui& ui);
bool has_notices(const Ui& ui);
/// Messages and offers, from `top` down over the pane in hand, which fills `area`. Call it before the pane's
/// own surfaces, so that its buttons get the mouse.
void draw_notices(Ui& ui, const Rect& area, float top);
/// Recent jobs, and the ways to begin, over this bottom left corner.
void draw_start_card(Ui& ui, glm::vec2 corner);
/// The caption, in letters for a room.
void draw_caption(const Ui& ui, const Rect& area);

void draw_help(Ui& ui);
void draw_unsaved_warning(Ui& ui);
void draw_drop_question(Ui& ui);
/// Needs a plan.
void draw_find_dialog(Ui& ui, bool appearing);
/// A change that waits for an answer, the mends on offer, the card of what has changed, and cuts.
void draw_line_dialog(Ui& ui, Dialog dialog, bool appearing);
/// A file's first rows and first end, with the choices of how to read it. The job must have a preview.
void draw_preview(Ui& ui);

}  // namespace pipefit
