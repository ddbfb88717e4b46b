#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace pipefit {

/// A pipe's place in its lot, in order of first appearance.
using Pipe = std::uint32_t;

enum class Side { north, south };

/// End 2i is pipe i's North, and end 2i + 1 its South.
struct End {
  std::uint32_t index = 0;

  static constexpr End of(Pipe pipe, Side side) { return {2 * pipe + (side == Side::south ? 1U : 0U)}; }

  constexpr Pipe pipe() const { return index / 2; }
  constexpr Side side() const { return index % 2 == 0 ? Side::north : Side::south; }
  constexpr char letter() const { return side() == Side::north ? 'N' : 'S'; }
  /// The far end of the same pipe.
  constexpr End other() const { return {index ^ 1U}; }

  friend constexpr auto operator<=>(End, End) = default;
};

/// In the lot's order.
inline std::vector<End> first_ends(std::uint32_t count) {
  std::vector<End> ends(count);
  for (End end; end.index < count; ++end.index) ends[end.index] = end;
  return ends;
}

}  // namespace pipefit
