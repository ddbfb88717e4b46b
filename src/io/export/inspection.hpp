#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "project/project.hpp"

namespace pipefit {

/// What `inspect --json` prints.
nlohmann::ordered_json inspection_json(const Project& project);

/// What `inspect` prints: the ends that most need a look first, a count, and how the files were read. Without
/// `lists_all`, ends with no warning or repair are left out. The lot's notes are left to the caller.
std::string inspection_text(const Project& project, bool lists_all);

/// A sentence on which column was taken for what, and which were ignored.
std::string layout_phrase(const FileLayout& layout);

}  // namespace pipefit
