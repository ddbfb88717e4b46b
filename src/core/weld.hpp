#pragma once

#include "core/cut.hpp"
#include "core/hilo.hpp"
#include "core/tag.hpp"

namespace pipefit {

/// What is decided of one weld. Its figures are never stored: they are measured where they are wanted.
struct Weld {
  End fixed;             ///< On the string.
  End loose;             ///< On the pipe being added.
  Step step = 0;         ///< Of its mark.
  bool by_hand = false;  ///< A person turned it away from its best rotation.
  Cuts cuts;
  Tag tag;  ///< A solver's new welds have none yet.

  /// The fixed end for 0, and the loose one for 1.
  End end(std::size_t side) const { return side == 0 ? fixed : loose; }
  /// That of either of its ends; none for another end.
  Cut cut_of(End either) const { return either == fixed ? cuts[0] : either == loose ? cuts[1] : Cut{}; }
  friend bool operator==(const Weld&, const Weld&) = default;
};

}  // namespace pipefit
