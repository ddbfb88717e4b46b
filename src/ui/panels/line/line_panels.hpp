#pragma once

#include "ui/panels/widgets.hpp"

namespace pipefit {

/// The job's title, its revision and the edits since.
void draw_line_panel(Ui& ui);

/// What has happened, the latest first.
void draw_history_panel(Ui& ui);

}  // namespace pipefit
