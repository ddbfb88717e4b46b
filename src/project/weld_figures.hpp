#pragma once

#include <optional>
#include <vector>

#include "project/project.hpp"

namespace pipefit {

/// What the crew is told about one weld, the same in every format. Angles and tape distances run from the
/// fixed end's datum, counter-clockwise for someone standing in front of that end.
struct WeldFigures {
  Weld weld;
  std::uint32_t number = 0;  ///< From 1.
  std::uint32_t stalk = 0;   ///< From 1; that of the fixed pipe.
  bool tie_in = false;       ///< It joins its stalk to the next.
  bool made = false;
  bool passes = false;
  bool turn = false;  ///< The loose pipe goes in end for end: South first.
  double mark_deg = 0;
  double rotation_deg = 0;
  double worst_at_deg = 0;
  double tape_diameter_mm = 0;
  std::optional<RotationWindow> window;

  double tape_mm(double degrees) const;
};

/// The project must have a plan. Throws InputError for a tape diameter that cannot be the pipes' outside.
std::vector<WeldFigures> weld_figures(const Project& project);

}  // namespace pipefit
