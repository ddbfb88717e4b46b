#pragma once

#include "ui/panels/pipes_panel.hpp"

namespace pipefit {

/// The left pane. It leads with a real job's state, or with the means to make a simulated one.
class JobPane {
 public:
  void draw(Ui& ui);

 private:
  PipesPanel pipes_;
};

}  // namespace pipefit
