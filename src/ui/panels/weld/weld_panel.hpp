#pragma once

#include "ui/panels/ui.hpp"
#include "ui/panels/weld/weld_plots.hpp"

namespace pipefit {

class WeldPanel {
 public:
  void draw(Ui& ui);

 private:
  void draw_end_chooser(Ui& ui, const Weld& weld, bool fixed);

  Curves curves_;
  std::tuple<std::uint64_t, End, End, PairRule> curves_for_{};
  std::array<char, 64> filter_{};
};

}  // namespace pipefit
