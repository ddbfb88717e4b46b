#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The pipes within reach when the selected weld is made, coloured by how they fit its fixed end.
class RackPanel {
 public:
  void draw(Ui& ui);

 private:
  struct Reached {
    std::vector<Pipe> pipes;
    std::size_t depth = 0;  ///< Of the one that the plan takes.
  };

  Memo<Reached, std::shared_ptr<const Report>, std::uint32_t> reached_;
  Partner best_end(const Ui& ui, End fixed, Pipe pipe);

  std::map<End, float> hilos_;
  std::pair<Judging, End> hilos_for_{};
};

}  // namespace pipefit
