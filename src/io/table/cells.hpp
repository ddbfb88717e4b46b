#pragma once

// What the text of one cell means.

#include <optional>
#include <string>
#include <string_view>

#include "core/end.hpp"
#include "io/table/source.hpp"

namespace pipefit {

/// Composed and trimmed, so that names which look the same are the same. Throws InputError.
std::string parse_pipe_name(std::string_view text);
std::optional<Side> parse_side(std::string_view text);
/// Whether that names it as A or B.
bool is_lettered_side(std::string_view text);
/// Counter-clockwise degrees, from those or from a clock time, which runs clockwise from 12 at the datum. NaN
/// for an empty cell; nothing for one that is neither.
std::optional<double> parse_angle_or_clock(std::string_view text, bool is_clock);

/// Whether it is a finite number, with either decimal mark.
bool is_number(std::string_view text);

/// A field for a CSV file that a spreadsheet will not run as a formula. parse_pipe_name() undoes it.
std::string csv_field(std::string_view name);

/// Reads numbers with a decimal point or a decimal comma, but not both: one would then mark thousands.
class NumberParser {
 public:
  /// NaN for a cell that is empty or says that it has no value; nothing if it is not a finite number.
  /// Throws InputError when the decimal mark changes. For float and double.
  template <typename Real>
  std::optional<Real> parse(std::string_view text);

  /// The two halves of parse(), so that any thread can do the first. The second needs a known figure.
  static CellFigure figure_in(std::string_view text);
  float take(CellFigure figure, std::string_view text) {
    if (figure.mark != mark_ && figure.mark != 0) note_mark(figure.mark, text);
    return figure.value;
  }

 private:
  void note_mark(char mark, std::string_view text);

  char mark_ = 0;
};

}  // namespace pipefit
