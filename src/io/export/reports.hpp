#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "project/changes.hpp"
#include "project/project.hpp"

namespace pipefit {

/// What `plan --json` prints and a .json plan holds. The project must have a plan.
nlohmann::ordered_json plan_json(const Project& project);

/// The keys of a plan that say what has changed.
nlohmann::ordered_json changes_json(const Project& project, const Changes& changes);

/// What `log --json` prints.
nlohmann::ordered_json log_json(const Project& project);

}  // namespace pipefit
