#include "io/export/csv_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "io/table/cells.hpp"
#include "text/utf8.hpp"

namespace pipefit {

std::string_view csv_start(const Lot& lot) {
  return std::ranges::all_of(lot.names, is_ascii) ? "" : byte_order_mark;
}

std::string end_fields(const Lot& lot, End end) {
  return csv_field(lot.names[end.pipe()]) + ',' + end.letter() + ',';
}

std::string step_fields(Step step, std::uint32_t points) {
  return fmt::format(",{:.7g},{:.7g}", rotation_deg(step, points), mark_deg(step, points));
}

void append(std::string& text, float value) {
  std::array<char, 64> digits;
  text.append(digits.data(),
              std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed).ptr);
}

}  // namespace pipefit
