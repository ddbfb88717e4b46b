#pragma once

// What is lifted and how. x runs along the stalk from 0, y is up and z sideways; a straight stalk on its
// skids has its centre line on the x axis.

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/names.hpp"

namespace pipefit::lift {

inline constexpr double gravity = 9.80665;  ///< m/s².

inline constexpr std::size_t max_pipes = 500;
inline constexpr std::size_t max_supports = 600;
inline constexpr std::size_t max_neighbours = 20'000;
inline constexpr double min_length_m = 0.5;
inline constexpr double max_length_m = 7'500;
inline constexpr double max_height_m = 100;
/// Supports closer than this are at one point.
inline constexpr double min_gap_m = 0.01;

struct Steel {
  double youngs_modulus_pa = 207e9;
  double density_kg_m3 = 7'850;
  double yield_pa = 450e6;  ///< Grade X65.
  bool operator==(const Steel&) const = default;
};

/// A skid only pushes and a hook's sling only pulls. A clamp holds the pipe level and in place.
enum class SupportKind { skid, hook, clamp };
inline constexpr std::array<std::string_view, 3> support_names{"skid", "hook", "clamp"};
constexpr std::string_view name_of(SupportKind kind) {
  return name_in(support_names, kind);
}

struct Support {
  SupportKind kind = SupportKind::skid;
  double at_m = 0;
  double height_m = 0;  ///< The y at which it holds the centre line.
  bool operator==(const Support&) const = default;
};

/// A straight stalk of the same diameter, lying from x = 0 at y = 0.
struct Neighbour {
  double length_m = 0;
  double offset_m = 0;  ///< The z of its centre line.
  bool operator==(const Neighbour&) const = default;
};

struct Setup {
  std::vector<double> pipe_lengths_m;  ///< Welds lie between them.
  double outside_diameter_m = 0.6096;
  double wall_m = 0.0127;
  Steel steel;
  double damping_ratio = 0.02;  ///< Of critical damping.
  std::vector<Support> supports;
  double sling_length_m = 6;  ///< Sets how fast a hanging stalk swings sideways.
  std::vector<Neighbour> neighbours;
  double skid_height_m = 0.5;  ///< From the ground to the underside of a straight stalk.
  /// Whether the ground carries pipe that reaches it. Otherwise it only counts for clearance.
  bool ground_bears = false;
  bool operator==(const Setup&) const = default;
};

/// The pipe as a beam.
struct Section {
  double mass_kg_m = 0;
  double weight_n_m = 0;
  double rigidity_nm2 = 0;  ///< EI.
  double modulus_m3 = 0;    ///< Bending moment over the stress that it causes at the surface.
};

Section section_of(const Setup& setup);
double length_of(const Setup& setup);
/// The x of each weld.
std::vector<double> welds_of(const Setup& setup);
/// The y of the ground.
double ground_level(const Setup& setup);

/// Throws InputError. Whether the supports balance the stalk is for solve_statics to say.
void validate(const Setup& setup);

/// Evenly spaced skids, close enough for the pipe to lie nearly straight. Throws InputError for a bad pipe.
std::vector<Support> default_skids(const Setup& setup);

/// Two or more hooks at `height_m` that carry the whole stalk at about a quarter of yield, clear of the
/// supports that `setup` has. Throws InputError for a bad pipe.
std::vector<Support> default_hooks(const Setup& setup, double height_m);

/// The others of a row of stalks that lie `spacing_m` apart, centre to centre, as seen from stalk `chosen`.
std::vector<Neighbour> neighbours_in_row(std::span<const double> lengths_m, std::size_t chosen,
                                         double spacing_m);

}  // namespace pipefit::lift
