#pragma once

// Double joints and stalks, which leave the string or move in it as one piece. Their welds stay made. Each
// function leaves a mend pending, and throws InputError.

#include "workflow/edit.hpp"

namespace pipefit {

/// The pipes that made welds join to this one, itself included, in order; none if no weld on it is made.
std::vector<Pipe> section_with(const Project& project, Pipe pipe);

/// Takes the welds of that section out of the string, unless they are out already. The caller sets its pipes
/// aside.
void take_section_out(Edit& edit, Pipe pipe);

/// Puts such a section back, at the string's end.
void bring_section_back(Edit& edit, Pipe pipe);

/// Makes a section of the string the next piece after the fixed end of the weld at this index.
void move_section(Edit& edit, const Section& section, std::uint32_t weld);

}  // namespace pipefit
