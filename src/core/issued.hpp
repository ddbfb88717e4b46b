#pragma once

#include <numbers>
#include <optional>
#include <string_view>
#include <vector>

#include "core/weld.hpp"
#include "core/weld_rule.hpp"

namespace pipefit {

/// What a mark is measured with.
struct Tape {
  bool is_outside = true;  ///< Or else in the bore.
  double diameter_mm = 0;

  double round_mm() const { return std::numbers::pi * diameter_mm; }
  double mm(double degrees) const { return round_mm() * degrees / 360; }
  std::string_view seat() const { return is_outside ? "outside" : "bore"; }
  friend bool operator==(const Tape&, const Tape&) = default;
};

/// What a revision prints beside a weld's ends, mark and cuts.
struct PrintedFigures {
  float limit_mm = 0;
  std::optional<Tape> tape;
  std::optional<RotationWindow> window;

  friend bool operator==(const PrintedFigures&, const PrintedFigures&) = default;
};

/// A weld as a crew was given it.
struct Mark {
  Tag tag;
  End fixed;
  End loose;
  Step step = 0;
  bool was_missing = false;               ///< The weld awaited a scan, so no mark was printed.
  std::array<float, 2> cut_mm{};          ///< The radii that its ends were to be cut to.
  std::optional<PrintedFigures> figures;  ///< Only a revision has them.

  /// None if no mark was printed.
  std::optional<double> printed_deg(std::uint32_t points) const {
    return was_missing ? std::nullopt : std::optional(mark_deg(step, points));
  }
  bool is(const Weld& weld) const {
    return fixed == weld.fixed && loose == weld.loose && step == weld.step &&
           cut_mm[0] == weld.cuts[0].radius_mm && cut_mm[1] == weld.cuts[1].radius_mm;
  }
  friend bool operator==(const Mark&, const Mark&) = default;
};

/// A string as a crew was given it.
struct Issued {
  std::vector<Mark> marks;
  std::vector<std::pair<Pipe, std::uint32_t>> stalks;  ///< Each pipe of the string, and its stalk from 0.
  double first_seam_deg = 0;

  friend bool operator==(const Issued&, const Issued&) = default;
};

}  // namespace pipefit
