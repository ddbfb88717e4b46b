#pragma once

// A weld's fields by name, for CSV, workbooks and JSON alike. docs/formats.md says what each means.

#include <variant>

#include "report/report.hpp"

namespace pipefit {

/// A number that is given to so many decimals.
struct Fixed {
  double value = 0;
  int decimals = 0;
};

/// A float is written with the digits that read back to the same bits. In a table a double has seven.
using Cell = std::variant<std::monostate, bool, std::uint32_t, float, double, Fixed, std::string>;

template <typename Value>
Cell cell_of(const std::optional<Value>& value) {
  return value ? Cell(*value) : Cell();
}

/// Empty text is no value.
inline Cell cell_of(std::string_view text) {
  return text.empty() ? Cell() : Cell(std::string(text));
}

struct WeldColumn {
  /// When an output has the column.
  enum class When { always, seam_rule, seam_sector, outside, log, lettered, draft };

  std::string_view key;
  Cell (*of)(const Report&, const WeldRow&);
  When when = When::always;
};

/// Those of this report's plan, or of its log.
std::vector<WeldColumn> weld_columns(const Report& report, bool for_log);

/// Whether any report has a column of that name.
bool is_weld_key(std::string_view name);

}  // namespace pipefit
