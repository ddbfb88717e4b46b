#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/end.hpp"

namespace pipefit {

/// Bore radii in mm. Sample k of p lies 360·k/p degrees from the datum, counter-clockwise for someone
/// standing in front of the end.
using Profile = std::span<const float>;

/// A view of profiles of one length, end after end: all that an engine knows of a lot.
struct Profiles {
  std::uint32_t points = 0;
  std::span<const float> radii;

  std::uint32_t ends() const { return static_cast<std::uint32_t>(radii.size() / points); }
  /// About as many as are worth a thread, for work that goes over each a few times.
  std::size_t ends_in_task() const { return 100'000 / points; }
  Profile profile(End end) const { return radii.subspan(std::size_t{end.index} * points, points); }
};

/// A double random length, assumed where no tally gives one.
inline constexpr double default_pipe_length_m = 12.2;

/// The pipes in stock. Every end has the same number of points, and every radius is finite and positive.
struct Lot {
  std::uint32_t points = 0;
  std::vector<std::string> names;  ///< One a pipe.
  std::vector<double> lengths_m;   ///< One a pipe.
  std::vector<float> radii;        ///< The profiles, end after end.
  /// One a pipe, on its North end; NaN where the tally's cannot be read. Empty if all lie on their datums.
  std::vector<double> seams_deg;
  std::vector<Pipe>
      racked;  ///< All pipes, in the order in which they can be reached. Empty for the lot's own.
  /// Laid out as the radii are, about the bores' centres and above them. NaN for an end that has none; empty
  /// if none has.
  std::vector<float> outside;
  std::vector<std::string> short_names;  ///< For columns. Empty if the names fit.
  bool is_centred = false;               ///< Each scan was centred on its circle, as any later one will be.
  std::vector<bool>
      is_lettered;  ///< For each pipe, whether its ends were scanned as A and B. It may be empty.

  /// Ascending: those that are no pipes, but things for a string to begin or end at. They have no length, and
  /// lie on no rack.
  std::vector<Pipe> items;

  bool is_item(Pipe pipe) const { return std::ranges::count(items, pipe) > 0; }
  std::uint32_t pipes() const { return static_cast<std::uint32_t>(names.size()); }
  std::uint32_t ends() const { return 2 * pipes(); }
  operator Profiles() const { return {points, radii}; }
  Profile profile(End end) const { return Profiles(*this).profile(end); }
  Profile outside_of(End end) const { return Profiles{points, outside}.profile(end); }
  bool has_outside(End end) const { return !outside.empty() && !std::isnan(outside_of(end).front()); }

  /// Counter-clockwise from the end's datum.
  double seam_deg(End end) const {
    return seams_deg.empty() ? 0 : end.side() == Side::north ? seams_deg[end.pipe()] : -seams_deg[end.pipe()];
  }
  std::vector<Pipe> rack() const;

  /// "North" or "South"; or "A" or "B", if that is what the end was scanned as.
  std::string_view side_name(End end) const;
  /// Such as "P0007 S".
  std::string label(End end) const;
  const std::string& short_name(Pipe pipe) const { return (short_names.empty() ? names : short_names)[pipe]; }
  std::string short_label(End end) const { return short_name(end.pipe()) + ' ' + side_name(end).front(); }
  std::vector<std::string> labels(std::span<const End> ends) const;
  std::vector<std::string> names_of(std::span<const Pipe> pipes) const;
  std::optional<Pipe> find(std::string_view name) const;
};

/// Throws InputError, naming the option, if no end has an outside.
void need_outside(const Lot& lot, std::string_view option);

double mean_radius(Profile profile);

struct Wall {
  double least_mm = 0, mean_mm = 0, greatest_mm = 0;

  /// No real wall is so even, so it is the nominal one, and says nothing of where the outside lies.
  bool is_constant() const { return greatest_mm - least_mm < 0.005; }
};

/// The end must have an outside.
Wall wall_of(const Lot& lot, End end);
/// Whether most of the ends that have an outside have a constant wall.
bool has_nominal_walls(const Lot& lot);

}  // namespace pipefit
