#pragma once

#include <string>

#include "ui/panels/widgets.hpp"

namespace pipefit {

/// The mends on offer, the card of what has changed, and cuts.
class LineDialogs {
 public:
  void draw(Ui& ui, Dialog dialog, bool appearing);

 private:
  void draw_choices(Ui& ui);
  void draw_changes(Ui& ui);
  void draw_cut(Ui& ui);

  std::string text_;  ///< A reason, a revision's name or a length.
};

}  // namespace pipefit
