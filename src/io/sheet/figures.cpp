#include "io/sheet/figures.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "io/sheet/pdf.hpp"

namespace pipefit {
namespace {

double within_a_turn(double degrees) {
  return std::fmod(degrees + 720, 360);
}

/// With 12 on the datum. A clock runs against the angles.
std::string clock_text(double degrees) {
  const long minutes = std::lround(2 * (360 - within_a_turn(degrees)));
  return fmt::format("{}:{:02}", (minutes / 60 + 11) % 12 + 1, minutes % 60);
}

}  // namespace

Figure place_text(const std::optional<Tape>& tape, double degrees) {
  const std::string angle = fmt::format("{:.1f}°", within_a_turn(degrees));
  return tape ? Figure{fmt::format("{:.0f}", tape->mm(within_a_turn(degrees))), angle}
              : Figure{angle, clock_text(degrees)};
}

Figure window_text(const PrintedFigures& figures, double mark_deg) {
  const auto& [limit_mm, tape, window] = figures;
  if (!window) return {"none", ""};
  if (window->any) return {"any rotation", ""};
  const double from = mark_deg - window->below_deg, to = mark_deg + window->above_deg;
  const double units = tape ? tape->mm(1) : 10;  // In a degree.
  // The mark is printed to the nearest unit, so an edge on it is too.
  const auto edge = [&](double degrees, double inwards) {
    const double exact = units * within_a_turn(degrees);
    const double whole =
        degrees == mark_deg ? std::round(exact) : inwards * std::ceil(inwards * exact - 1e-6) + 0.0;
    return tape ? fmt::format("{:.0f}", whole) : fmt::format("{:.1f}°", whole / units);
  };
  const auto tenths = [](double degrees) { return std::floor(10 * degrees + 1e-6) / 10; };
  return {fmt::format("{} to {}", edge(from, 1), edge(to, -1)),
          fmt::format("−{:.1f}° +{:.1f}°{}", tenths(window->below_deg), tenths(window->above_deg),
                      from < 0 || to >= 360 ? " via datum" : "")};
}

std::string_view result_word(const WeldRow& row) {
  if (!row.passes()) return row.fails() ? "FAIL" : "GAUGE";
  return row.is_tight() && !row.made ? "TIGHT" : "pass";
}

std::string measuring_phrase(const Report& report) {
  const std::optional<Tape> tape = report.first_tape();
  if (!tape) return "Angles run counter-clockwise from the datum, and the clock has 12 on it";
  const std::optional<double> diameter = report.project.sheet_options.tape_diameter_mm;
  const bool is_whole =
      std::ranges::all_of(report.welds, [](const WeldRow& row) { return row.tape.has_value(); });
  return fmt::format("Tape {}{}, {}counter-clockwise from the datum",
                     tape->is_outside ? "on the outside" : "inside the bore",
                     diameter ? fmt::format(" (Ø {:g} mm)", *diameter) : "",
                     is_whole ? "" : "or an angle where a row has °, ");
}

std::string end_text(const Report& report, End end) {
  return isolated(report.lot().short_name(end.pipe())) + ' ' + report.lot().side_name(end).front();
}

std::string rack_place(const SurveyedPipe& pipe) {
  return isolated(pipe.rack) + (pipe.rack.empty() || pipe.slot.empty() ? "" : " / ") + isolated(pipe.slot);
}

}  // namespace pipefit
