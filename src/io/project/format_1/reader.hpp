#pragma once

// The frozen reader of format 1. Each function throws SQLite::Exception, InputError and Cancelled.

#include <SQLiteCpp/Database.h>

#include "project/project.hpp"

namespace pipefit::format_1 {

Project read(const SQLite::Database& database, const std::stop_token& stop);
std::string seal_of(const SQLite::Database& database, const std::stop_token& stop);

}  // namespace pipefit::format_1
