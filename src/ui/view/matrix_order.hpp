#pragma once

#include <vector>

#include "project/project.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// The end in each row of the heatmap. In plan order, pipes outside the string come last.
std::vector<End> order_ends(const Project& project, MatrixOrder order);

/// A top for the colours that leaves only the worst few pairs beyond it.
float usual_top(const Project& project);

}  // namespace pipefit
