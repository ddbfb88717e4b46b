#pragma once

// A counterbore to radius c gives new[j] = max(bore[j], c), which is not centred again.

#include <array>

#include "core/lot.hpp"

namespace pipefit {

struct Cut {
  float radius_mm = 0;   ///< 0 for none.
  bool is_done = false;  ///< The end has been scanned since, so its profile shows it.

  /// What its profile is still to be cut to.
  float pending_mm() const { return is_done ? 0 : radius_mm; }

  friend bool operator==(const Cut&, const Cut&) = default;
};

/// Of a weld's fixed and loose end.
using Cuts = std::array<Cut, 2>;

/// Those that no scan shows yet.
inline std::uint32_t cut_ends(const Cuts& cuts) {
  return (cuts[0].pending_mm() > 0 ? 1 : 0) + (cuts[1].pending_mm() > 0 ? 1 : 0);
}

struct CutFigures {
  double diameter_mm = 0;
  double depth_mm = 0;
  double metal_mm2 = 0;
  double wall_left_mm = 0;
  double clean_up = 0;  ///< The share of the samples that the tool touches.
};

double metal_mm2(Profile bore, float radius_mm);
/// The end must have an outside.
CutFigures cut_figures(const Lot& lot, End end, float radius_mm);

}  // namespace pipefit
