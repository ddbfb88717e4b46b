#include "io/csv_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "io/cells.hpp"

namespace pipefit {

void start_csv(OutputFile& file, const Lot& lot) {
  if (!std::ranges::all_of(lot.names, is_ascii)) file.write("\xEF\xBB\xBF");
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
