#pragma once

#include <nlohmann/json_fwd.hpp>

#include "report/report.hpp"

namespace pipefit {

/// What `plan --json` prints and a .json plan holds, with the welds of one stalk if that is given.
nlohmann::ordered_json plan_json(const Report& report, std::optional<std::uint32_t> only_stalk = {});

/// The keys of a plan that say what has changed.
nlohmann::ordered_json changes_json(const Report& report, const Changes& changes);

/// What `log --json` prints.
nlohmann::ordered_json log_json(const Report& report);

/// The mends that are on offer.
nlohmann::ordered_json choices_json(std::span<const Choice> choices);

}  // namespace pipefit
