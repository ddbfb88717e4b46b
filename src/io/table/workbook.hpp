#pragma once

#include "io/table/source.hpp"
#include "io/table/text_file.hpp"

namespace pipefit {

/// An xlsx or ods file, whose cells read as a CSV file saved from it would, but with all their digits.
/// `file` is the same path, just opened. Throws InputError.
std::unique_ptr<Source> open_workbook(const std::filesystem::path& path, TextFile& file);

}  // namespace pipefit
