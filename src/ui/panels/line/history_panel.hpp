#pragma once

#include "ui/panels/widgets.hpp"

namespace pipefit {

/// What has happened to the job, the last first.
void draw_history_panel(Ui& ui);

}  // namespace pipefit
