#pragma once

#include <span>
#include <string_view>

#include "core/plan.hpp"

namespace pipefit {

struct Turn {
  std::uint32_t weld = 0;
  Step step = 0;
};

/// The weld at another rotation: set by hand, unless that is its best.
Weld turned(Weld weld, Step step, const Lot& lot);

/// Throws InputError for a weld that is already made.
Plan with_turns(Plan plan, std::span<const Turn> turns, const Lot& lot);

/// Throws InputError.
Pipe find_pipe(const Lot& lot, std::string_view name);

}  // namespace pipefit
