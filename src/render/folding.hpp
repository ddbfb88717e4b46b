#pragma once

// A long string is seen whole by laying it in a yard. Each stalk lies by itself, and one that is too long
// snakes to and fro.

#include <span>
#include <vector>

#include "core/string.hpp"
#include "render/camera.hpp"

namespace pipefit {

/// Consecutive pipes, in line along x.
struct YardRow {
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t stalk = 0;
  glm::dvec3 start{};
  glm::dvec3 finish{};

  glm::dvec3 axis() const { return {finish.x > start.x ? 1 : -1, 0, 0}; }
};

/// Its bounds are those of the pipes' axes.
struct Folding {
  std::vector<YardRow> rows;
  std::vector<Bounds> stalks;
  std::vector<Bounds>
      files;  ///< Of stalks, one behind another. Many short stalks make several, side by side.
  Bounds bounds;
};

/// `lengths` has one for each pipe.
Folding one_row(std::span<const double> lengths);
/// The yard is about 1.7 times as wide as it is deep. With no stalks, the string is one.
Folding fold_in_rows(std::span<const double> lengths, std::span<const Stalk> stalks);

}  // namespace pipefit
