#pragma once

// A weld's figures as the papers word them.

#include <optional>
#include <string>
#include <utility>

#include "report/phrases.hpp"

namespace pipefit {

/// A figure, and a lesser one that goes under it.
using Figure = std::pair<std::string, std::string>;

/// A place on the fixed end: the tape's reading and the angle; or with no tape, the angle and the clock.
Figure place_text(const std::optional<Tape>& tape, double degrees);

/// A window's two edges in the same terms. They are rounded inwards, so that all between them passes.
Figure window_text(const PrintedFigures& figures, double mark_deg);

/// "pass", "FAIL", "TIGHT" or "GAUGE".
std::string_view result_word(const WeldRow& row);

/// How to find a place on the fixed end, such as "Tape on the outside, counter-clockwise from the datum".
std::string measuring_phrase(const Report& report);

/// Such as "P0007 S".
std::string end_text(const Report& report, End end);

/// Such as "A / 9"; empty if the tally gives none.
std::string rack_place(const SurveyedPipe& pipe);

}  // namespace pipefit
