#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The left pane. It leads with a real job's state, or with the means to make a simulated one.
class JobPane {
 public:
  void draw(Ui& ui);

 private:
  /// That of a simulated lot.
  void draw_recipe(Ui& ui);

  std::size_t model_ = static_cast<std::size_t>(LotRecipe{}.model);
  std::array<std::string, 3> numbers_{"400", "200", "1"};  ///< Pipes, points, seed.
  bool has_outside_ = false;
  std::uint64_t lot_revision_ = 0;
};

}  // namespace pipefit
