#pragma once

// From the released formats to the present one. Each function throws SQLite::Exception and InputError.

#include <SQLiteCpp/SQLiteCpp.h>

#include "project/project.hpp"

namespace pipefit {

/// Makes a file of format 2 read as one of format 3, by temporary tables that hide its own. The file is not
/// written.
void present_format_2(SQLite::Database& database);

/// Adds what a project of format 1 or 2 did not store, as far as it follows from what it did.
void complete_old_project(Project& project, int format);

}  // namespace pipefit
