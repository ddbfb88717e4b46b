#pragma once

#include "clean/prepared_lot.hpp"

namespace pipefit {

/// Works out all that follows from the cleaned ends and the survey: the lot's names and lengths, the ends'
/// oddities, and the notes. No profile changes.
void review_lot(PreparedLot& prepared, const Survey& survey, const ScanOptions& options);

}  // namespace pipefit
