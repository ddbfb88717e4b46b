#pragma once

// The JSON is written in reports.cpp, with that of the other reports.

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/families.hpp"
#include "project/project.hpp"
#include "project/screening.hpp"

namespace pipefit {

/// What `inspect --json` prints.
nlohmann::ordered_json inspection_json(const Project& project, const Tolerances& tolerances = {});

/// What `inspect` prints: the ends that most need a look first, a count, and how the files were read. Without
/// `lists_all`, ends with no warning, repair or figure out of tolerance are left out. The lot's notes are
/// left to the caller.
std::string inspection_text(const Project& project, const Tolerances& tolerances, bool lists_all);

/// What `families` prints, with and without --json.
nlohmann::ordered_json families_json(const Lot& lot, const Families& families);
std::string families_text(const Lot& lot, const Families& families, float limit_mm);
/// The counts, in a sentence or two.
std::string families_phrase(const Families& families, float limit_mm);

/// A sentence on which column was taken for what, and which were ignored.
std::string layout_phrase(const FileLayout& layout);

}  // namespace pipefit
