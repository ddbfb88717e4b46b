#pragma once

#include <optional>
#include <vector>

#include "core/weld.hpp"

namespace pipefit {

/// A weld as a crew was given it.
struct Mark {
  Tag tag;
  End fixed;
  End loose;
  Step step = 0;
  bool was_missing = false;       ///< The weld awaited a scan, so no mark was printed.
  std::array<float, 2> cut_mm{};  ///< The radii that its ends were to be cut to.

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
