#pragma once

// Readings as they were written, into the ledger: all or none. They make their welds. Each throws InputError.

#include "workflow/edit.hpp"
#include "workflow/words.hpp"

namespace pipefit {

/// FILE...
void record_files(Edit& edit, const Arguments& arguments);

/// WELD MM [PLACE] [WELDER] [DATE]
void record_typed(Edit& edit, const Arguments& arguments);

}  // namespace pipefit
