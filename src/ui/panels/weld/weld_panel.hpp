#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

class WeldPanel {
 public:
  void draw(Ui& ui);

 private:
  void draw_end_chooser(Ui& ui, const Weld& weld, bool fixed);

  std::array<char, 64> filter_{};
};

}  // namespace pipefit
