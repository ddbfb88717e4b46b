#pragma once

// The panels that keep nothing between frames. Each has a source file of its own.

#include "ui/panels/ui.hpp"

namespace pipefit {

void draw_compute_panel(Ui& ui);
void draw_sort_panel(Ui& ui);
void draw_rules(Ui& ui);
void draw_wall_rules(Ui& ui);
/// Needs a plan.
void draw_line_panel(Ui& ui);
void draw_race_panel(Ui& ui);
void draw_stress_diagram(Ui& ui);
void draw_lift_setup(Ui& ui);
void draw_lift_results(Ui& ui);
void draw_menu_bar(Ui& ui);
void draw_status_bar(Ui& ui);
void draw_help(Ui& ui);

}  // namespace pipefit
