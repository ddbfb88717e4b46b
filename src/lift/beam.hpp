#pragma once

// A uniform beam under its own weight, on props that all hold.

#include <optional>
#include <span>
#include <vector>

#include "lift/setup.hpp"

namespace pipefit::lift {

/// A place where the beam can be held.
struct Prop {
  double at_m = 0;
  double height_m = 0;
  bool clamped = false;
  std::optional<std::size_t> support;  ///< Its index in the Setup; none for the ground.
};

/// The beam at one cross-section.
struct Cut {
  double height_m = 0;
  double slope = 0;
  double moment_nm = 0;  ///< Positive where the beam sags.
  double shear_n = 0;    ///< The moment's derivative.
};

/// A span or an overhang.
struct Piece {
  double from_m = 0;
  double to_m = 0;
  Cut start;
};

/// Hermite elements with consistent loads are exact at their nodes, so one element a span is enough. The
/// unknowns are then the slopes at the props, whose equations are tridiagonal and diagonally dominant
/// however uneven the spans. Between props, the element's end forces give the exact quartic.
class Beam {
 public:
  /// `props` ascend and are not empty. A lone prop holds the beam level.
  Beam(const Section& section, double length_m, std::span<const Prop> props);

  /// The left overhang, the spans and the right overhang; an overhang may have no length.
  const std::vector<Piece>& pieces() const { return pieces_; }
  Cut cut(const Piece& piece, double at_m) const;
  /// At a prop, this is the cut just after it.
  Cut cut(double at_m) const;
  /// Upwards on the beam.
  double load_n(std::size_t prop) const;

 private:
  Section section_;
  std::vector<Piece> pieces_;
};

/// The props that bear when all but clamps can only lift, ascending like `props`.
/// Throws InputError if the beam would tip off them.
std::vector<Prop> bearing_props(const Section& section, double length_m, std::span<const Prop> props);

}  // namespace pipefit::lift
