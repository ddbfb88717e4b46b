#pragma once

#include "ui/panels/widgets.hpp"

namespace pipefit {

/// The string as bars, with the changed welds marked, and under it what changes, old beside new. It fills
/// `size`.
void draw_change_list(Ui& ui, const Report& report, const Changes& changes, glm::vec2 size);

}  // namespace pipefit
