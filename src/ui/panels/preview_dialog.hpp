#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// A file's first rows and first end, with the choices of how to read it. The job must have a preview.
void draw_preview(Ui& ui);

}  // namespace pipefit
