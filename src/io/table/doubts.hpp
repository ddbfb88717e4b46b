#pragma once

// No column that matters is left unread, and none is preferred to another that claims the same role.

#include "io/table/table.hpp"

namespace pipefit {

/// What an unread column would be if it were read, or Role::other.
using Likeness = std::function<Role(const Column&, const ColumnCells&)>;

/// Throws a Refusal that names every such column. All tables know a status and a unit when they see one, and
/// `likeness` adds what is their own. The table then looks out for holds in the rows that are not among
/// `lines`.
void refuse_doubtful_columns(Table& table, const Lines& lines, const Likeness& likeness);

/// That of a pipe's length or its seam.
Role likeness_in_tally(const Column& column, const ColumnCells& cells);
/// Whether the name is that of a text or a figure on which no plan rests.
bool is_of_no_consequence(const Column& column);

}  // namespace pipefit
