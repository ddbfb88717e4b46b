#pragma once

// The tables of the project file. Each function throws SQLite::Exception, InputError and Cancelled.

#include <SQLiteCpp/Database.h>

#include "project/project.hpp"

namespace pipefit::tables {

/// Into an empty database. The project's plan must fit its lot.
void write(SQLite::Database& database, const Project& project);
/// Nothing is cleaned again, so the profiles are those that the marks rest on.
Project read(const SQLite::Database& database, const std::stop_token& stop);
/// A checksum of whichever tables the file has, but for its seal and SQLite's own. SQLite notices a broken
/// page, but not a changed radius.
std::string seal_of(const SQLite::Database& database, const std::stop_token& stop);

}  // namespace pipefit::tables
