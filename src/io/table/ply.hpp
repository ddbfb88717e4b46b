#pragma once

#include "io/table/source.hpp"
#include "io/table/text_file.hpp"

namespace pipefit {

/// The vertices of a PLY file, as text or binary, under a header of their properties' names. Row N is vertex
/// N - 1. Throws InputError.
std::unique_ptr<Source> open_ply(TextFile& file);

}  // namespace pipefit
