#include "io/sheet/sheet_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

/// 1, 2 or 5 times a power of ten, giving at most five steps up to `range`.
double axis_step(double range) {
  const double power = std::pow(10, std::floor(std::log10(range / 5)));
  for (const double factor : {1, 2, 5})
    if (5 * factor * power >= range) return factor * power;
  return 10 * power;
}

}  // namespace

void draw_chart(Pdf& pdf, const Box& frame, const Plan& plan, std::span<const WeldFigures> welds) {
  const Box plot{frame.x + 24, frame.y + 4, frame.width - 24 - 50, frame.height - 16};
  const double top_mm = 1.1 * std::max({plan.worst_mm(), plan.options.limit_mm, 0.01F});
  const auto y_of = [&](double mm) { return plot.bottom() - plot.height * mm / top_mm; };
  const double step_mm = axis_step(top_mm);
  for (int tick = 0; tick * step_mm <= top_mm; ++tick) {
    const double y = y_of(tick * step_mm);
    pdf.line({plot.x, y}, {plot.right(), y}, Ink::rule, 0.3);
    pdf.label({frame.x - 4, y - 4.5}, 24, fmt::format("{:g}", tick * step_mm), small_print_right);
  }
  const double pitch = plot.width / static_cast<double>(welds.size());
  const auto every =
      static_cast<std::uint32_t>(std::max(1.0, axis_step(static_cast<double>(welds.size()) / 2)));
  for (const WeldFigures& row : welds) {
    const double middle = plot.x + pitch * (row.number - 0.5);
    // A failing weld must show even among thousands.
    const double width = std::clamp(pitch > 3 ? 0.75 * pitch : pitch, row.passes ? 0.0 : 0.6, 24.0);
    const double y = y_of(row.weld.fit.hilo);
    pdf.fill({middle - width / 2, y, width, plot.bottom() - y}, !row.passes ? Ink::red
                                                                : row.made  ? Ink::rule
                                                                            : Ink::pale_blue);
    if (row.weld.changed)
      pdf.fill({{middle, y - 1.5}, {middle - 2.5, y - 6}, {middle + 2.5, y - 6}}, Ink::black);
    if (row.number % every == 0)
      pdf.label({middle - 20, plot.bottom() + 2}, 40, std::to_string(row.number), small_print_centred);
  }
  const auto level = [&](double mm, double label_y, std::string_view name, Ink ink) {
    pdf.line({plot.x, y_of(mm)}, {plot.right() + 2, y_of(mm)}, ink, 0.8);
    pdf.label({plot.right() + 4, label_y - 4.5}, 48, fmt::format("{} {:.3g}", name, mm), {7.5, ink});
  };
  const double limit_y = y_of(plan.options.limit_mm);
  level(plan.options.limit_mm, limit_y, "limit", Ink::black);
  if (const double apart = y_of(plan.lower_bound_mm) - limit_y; plan.lower_bound_mm > 0)
    level(plan.lower_bound_mm, limit_y + std::copysign(std::max(std::abs(apart), 9.0), apart), "bound",
          Ink::blue);
}

}  // namespace pipefit
