#pragma once

#include "core/families.hpp"
#include "ui/panels/ui.hpp"

namespace pipefit {

/// A histogram of one figure of the ends against its tolerances, and the lot's families.
class ScreeningPanel {
 public:
  void draw(Ui& ui);

 private:
  void draw_choices(Ui& ui);
  void draw_range(Ui& ui, const std::string& name, const std::optional<Range>& range) const;
  void draw_histogram(Ui& ui, const EndFigure& figure);

  std::size_t figure_ = 0;
  // What follows was worked out for this lot, figure and limit, and these tolerances.
  std::tuple<std::uint64_t, std::size_t, float, Tolerances> known_for_;
  std::vector<std::pair<double, End>> values_;  ///< Ascending.
  std::vector<std::string> failing_;
  Families families_;
};

}  // namespace pipefit
