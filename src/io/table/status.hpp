#pragma once

// Words that say whether a pipe may be used.

#include <string_view>

namespace pipefit {

enum class Status { fit, held, unknown };

/// Any mention of a hold or a rejection holds, unless the cell plainly lifts or denies it. An empty cell is
/// fit.
Status status_of(std::string_view cell);
/// The same under a name such as "Rejected" or "Accepted", to which the cell may answer yes or no.
Status status_of(std::string_view cell, std::string_view column);

/// But for case, spacing and punctuation that does not ask.
bool are_one_status(std::string_view a, std::string_view b);

/// Whether the cell opens with a hold or a rejection, where a remark might only mention one.
bool plainly_holds(std::string_view cell);

}  // namespace pipefit
