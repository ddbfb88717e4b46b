#pragma once

// A counterbore to radius c gives new[j] = max(bore[j], c). That takes more metal from one side than from the
// other, so the end's next scan is centred elsewhere, and the pipe is lined up on that centre.

#include <array>
#include <cstdint>
#include <vector>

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

/// The cosine and the sine of each sample's angle.
using Directions = std::vector<std::array<float, 2>>;
Directions directions_of(std::uint32_t points);

/// An end after a counterbore, as its next scan will show it.
class CutEnd {
 public:
  /// With no directions it keeps its old centre. The bore and the directions must outlive it.
  CutEnd(Profile bore, float radius_mm, const Directions& directions);

  float radius_mm() const { return radius_mm_; }
  float bore(std::uint32_t sample) const { return from_new_centre(bore_, radius_mm_, sample); }
  float outside(Profile scanned, std::uint32_t sample) const { return from_new_centre(scanned, 0, sample); }

  /// For any counterbore, the most by which centring can change a radius of this bore.
  static float greatest_shift_mm(Profile bore, const Directions& directions);

 private:
  float from_new_centre(Profile radii, float least_mm, std::uint32_t sample) const;

  Profile bore_;
  float radius_mm_;
  const Directions* directions_;
  std::array<float, 2> centre_{};
};

/// Counterbores an end of a lot. With `centres`, its bore and its outside are then about the new centre.
void cut_end(Lot& lot, End end, float radius_mm, bool centres);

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
