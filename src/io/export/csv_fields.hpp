#pragma once

// What the CSV files that pipefit writes have in common.

#include <string>
#include <string_view>

#include "core/hilo.hpp"

namespace pipefit {

inline constexpr std::string_view matrix_columns =
    "fixed_pipe,fixed_end,loose_pipe,loose_end,hilo_mm,rotation_deg,mark_deg";

/// Excel takes a file for UTF-8 only by its byte order mark, which other programs can do without.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// That mark, if a pipe's name needs it.
std::string_view csv_start(const Lot& lot);

/// "pipe,end,". A spreadsheet will not run the name as a formula.
std::string end_fields(const Lot& lot, End end);

/// ",rotation,mark".
std::string step_fields(Step step, std::uint32_t points);

/// The shortest decimal that reads back as the same float.
void append(std::string& text, float value);

}  // namespace pipefit
