#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The pipes within reach when the selected weld is made, coloured by how they fit its fixed end.
class RackPanel {
 public:
  void draw(Ui& ui);

 private:
  Partner best_end(const Ui& ui, End fixed, Pipe pipe);

  std::map<End, float> hilos_;
  std::pair<Judging, End> hilos_for_{};
};

}  // namespace pipefit
