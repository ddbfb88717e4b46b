#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The menu of a weld and a pipe on it, wherever they were right-clicked.
class WeldMenu {
 public:
  void draw(Ui& ui);

 private:
  MenuTarget target_;
};

}  // namespace pipefit
