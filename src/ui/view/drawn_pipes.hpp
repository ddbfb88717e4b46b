#pragma once

#include "render/stencils.hpp"
#include "scene/tubes.hpp"
#include "ui/view/shown_string.hpp"

namespace pipefit {

WeldLook look_of(const ShownString& shown, std::size_t weld);
/// The string's pipes, then the racks'. While the order changes, they are on their way to their places.
Tubes tubes_of(const ShownString& shown, const View& view, bool shows_seams);

/// Where each of the lot's pipes is, to set off from.
std::vector<Fade::Departure> departures_of(const ShownString& shown, const Lot& lot);

/// Each pipe's name, and its heat if the tally gives one. Characters that no font has are left blank.
Stencils stencils_of(const Project& project);

}  // namespace pipefit
