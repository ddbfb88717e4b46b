#pragma once

#include <string>

#include "ui/panels/widgets.hpp"

namespace pipefit {

/// A form for the selected weld's readings, all readings against their predictions, and what they show.
class ReadingsPanel {
 public:
  void draw(Ui& ui);

 private:
  void draw_form(Ui& ui);

  std::string hilo_, place_, welder_;
};

}  // namespace pipefit
