#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

class WeldPanel {
 public:
  void draw(Ui& ui);

 private:
  void draw_end_chooser(Ui& ui, const Weld& weld, bool fixed);

  std::vector<float> curve_;
  std::tuple<std::uint64_t, End, End> curve_for_{};
  std::array<char, 64> filter_{};
};

}  // namespace pipefit
