#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

void draw_unsaved_warning(Ui& ui);
void draw_sort_warning(Ui& ui);

class FindDialog {
 public:
  /// Needs a plan.
  void draw(Ui& ui, bool appearing);

 private:
  std::string text_;
};

}  // namespace pipefit
