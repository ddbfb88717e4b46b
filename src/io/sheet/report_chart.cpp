#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/sheet/parts.hpp"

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

void draw_chart(Pdf& pdf, const Box& frame, const Report& report) {
  const std::vector<WeldRow>& welds = report.welds;
  const Box plot{frame.x + 24, frame.y + 4, frame.width - 24 - 50, frame.height - 16};
  const double top_mm = 1.1 * std::max({std::ranges::max(welds, {}, &WeldRow::decisive_mm).decisive_mm(),
                                        report.options().greatest_limit(), 0.01F});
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
  for (const WeldRow& row : welds) {
    const double middle = plot.x + pitch * (row.number - 0.5);
    // A failing weld must show even among thousands.
    const double width = std::clamp(pitch > 3 ? 0.75 * pitch : pitch, row.fails() ? 0.6 : 0.0, 24.0);
    const double y = y_of(row.decisive_mm());
    const Box bar{middle - width / 2, y, width, plot.bottom() - y};
    if (row.made && !row.fails())
      pdf.outline(bar, Ink::grey, std::min(0.5, width / 4));
    else
      pdf.fill(bar, row.fails() ? Ink::red : Ink::pale_blue);
    if (row.changed) pdf.fill({{middle, y - 1.5}, {middle - 2.5, y - 6}, {middle + 2.5, y - 6}}, Ink::black);
    if (row.number % every == 0)
      pdf.label({middle - 20, plot.bottom() + 2}, 40, row.tag.text(), small_print_centred);
  }
  for (std::size_t first = 0, last = 1; last <= welds.size(); ++last) {
    if (last < welds.size() && welds[last].limit_mm == welds[first].limit_mm) continue;
    const Spot from{plot.x + pitch * static_cast<double>(first), y_of(welds[first].limit_mm)};
    const Spot to{plot.x + pitch * static_cast<double>(last), from.y};
    pdf.line(from, to, Ink::black, 0.8);
    if (last < welds.size()) pdf.line(to, {to.x, y_of(welds[last].limit_mm)}, Ink::black, 0.8);
    if (last < welds.size() && to.x - from.x > 16)
      pdf.label({from.x, from.y - 10}, to.x - from.x, fmt::format("{}", welds[first].limit_mm),
                {7.5, Ink::black, false, PANGO_ALIGN_CENTER});
    first = last;
  }
  const auto name = [&](double y, std::string_view what, double mm, Ink ink) {
    pdf.label({plot.right() + 4, y - 4.5}, 48, fmt::format("{} {:.3g}", what, mm), {7.5, ink});
  };
  const double limit_y = y_of(welds.back().limit_mm);
  name(limit_y, "limit", welds.back().limit_mm, Ink::black);
  if (report.bound().worst_mm == 0) return;
  const double bound_y = y_of(report.bound().worst_mm);
  pdf.line({plot.x, bound_y}, {plot.right() + 2, bound_y}, Ink::blue, 0.8);
  name(limit_y + std::copysign(std::max(std::abs(bound_y - limit_y), 9.0), bound_y - limit_y), "bound",
       report.bound().worst_mm, Ink::blue);
}

}  // namespace pipefit
