#pragma once

#include <string>
#include <vector>

#include "lift/beam.hpp"
#include "lift/setup.hpp"

namespace pipefit::lift {

/// Beyond this slope, small-deflection theory misses the curvature by more than 3%.
inline constexpr double max_small_slope = 0.15;

/// A node of the centre line, which lies in the plane z = 0.
struct Station {
  double at_m = 0;
  double height_m = 0;
  double slope = 0;
  double stress_pa = 0;  ///< In the top fibre, tension positive. At a clamp, the greater of its two sides.
};

struct Peak {
  double value = 0;
  double at_m = 0;
};

struct SupportState {
  bool bears = false;    ///< False for a skid that the pipe has left and for a slack sling.
  double load_n = 0;     ///< Upwards on the pipe. Only a clamp's can be negative.
  double moment_nm = 0;  ///< A clamp's, on the pipe, about z.
  double gap_m = 0;      ///< How far the pipe is above the support.
};

struct WeldStress {
  double at_m = 0;
  double stress_pa = 0;  ///< The magnitude.
  bool yields = false;
};

/// The stalk at rest.
struct Statics {
  /// Has nodes at the ends, supports and welds. Their x depend on no height, load or steel.
  std::vector<Station> line;
  std::vector<SupportState> supports;  ///< In the order of the Setup's.
  std::vector<WeldStress> welds;
  std::vector<Prop> bearing;       ///< The supports and points of the ground that hold the pipe, ascending.
  std::vector<double> lift_off_m;  ///< The last skid or point of the ground on each side of a lifted stretch.
  double weight_n = 0;
  double ground_load_n = 0;
  Peak sag_m;  ///< The greatest drop below the straight lines through the supports that bear.
  Peak stress_pa;
  Peak slope;
  bool yields = false;
  std::vector<std::string> warnings;
};

/// Fast enough to follow a slider. Throws InputError for a bad set-up, or one that would tip over.
Statics solve_statics(const Setup& setup);

}  // namespace pipefit::lift
