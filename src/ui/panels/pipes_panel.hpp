#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

void draw_scan_section(Ui& ui);

/// The recipe of a simulated lot.
class PipesPanel {
 public:
  void draw(Ui& ui);

 private:
  std::size_t model_ = static_cast<std::size_t>(LotRecipe{}.model);
  std::array<std::string, 3> numbers_{"400", "200", "1"};  ///< Pipes, points, seed.
  bool has_outside_ = false;
  std::uint64_t lot_revision_ = 0;
};

/// Two rows of it.
void draw_units_and_direction(Ui& ui);

}  // namespace pipefit
