#pragma once

#include <string>
#include <vector>

#include "scene/rod_mesh.hpp"
#include "ui/view/shown_string.hpp"

namespace pipefit {

/// What lies about a folded string: its skids, and racks of the pipes outside it.
struct YardProps {
  struct Sign {
    glm::dvec3 at{};
    std::string text;
    Rgba colour = 0;
  };

  std::vector<Rod> rods;  ///< From the origin.
  std::vector<Sign> racks;
  Bounds bounds;  ///< With the string, and room for its labels.
};

YardProps yard_of(const ShownString& shown, const JobState& job, const Scale& scale);

}  // namespace pipefit
