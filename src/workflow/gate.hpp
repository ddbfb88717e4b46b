#pragma once

#include "project/project.hpp"

namespace pipefit {

/// The one check of a result before it is kept: every made weld is there at its mark and in its stalks, every
/// pipe is in one place, and a string that a solver found keeps the rules that it was given. A failure is a
/// fault of this program, and a MachineError.
void pass_gate(const Project& result, const std::optional<Rules>& solved_under);

}  // namespace pipefit
