#include "ui/panels/weld/weld_plots.hpp"

#include <algorithm>
#include <cmath>

#include "core/wall.hpp"
#include "ui/panels/dial.hpp"

namespace pipefit {
namespace {

/// Another selected weld. It turns as far as the lead does, so its curve is shifted to put their marks
/// together.
struct Companion {
  std::shared_ptr<const Curves> curves;
  std::uint32_t shift = 0;
};

std::vector<Companion> companions(Ui& ui, const Marks& marks) {
  constexpr std::size_t most = 24;
  const ShownString& shown = ui.display.string();
  std::vector<Companion> others;
  for (const std::uint32_t at : ui.view.selected)
    if (!ui.view.trial && at != shown.lead && at < shown.welds.size() && others.size() < most)
      others.push_back({ui.curves.of(ui.job, shown.welds[at]),
                        mark_index(shown.welds[at].step, marks.points) + marks.points - marks.present});
  return others;
}

/// Draws the cursor that all the weld's plots share, and gives the sample at it.
std::optional<std::uint32_t> follow_cursor(Ui& ui, const Plot& plot) {
  point_round_weld(ui, plot.pointed());
  if (!ui.cursor_deg) return std::nullopt;
  plot.cursor(*ui.cursor_deg);
  const std::uint32_t points = ui.job.lot()->points;
  return static_cast<std::uint32_t>(std::lround(*ui.cursor_deg / 360 * points)) % points;
}

}  // namespace

void draw_end_views(Ui& ui, const Weld& weld, float size) {
  const Lot& lot = *ui.job.lot();
  const Profile fixed = lot.profile(weld.fixed);
  const Profile loose = lot.profile(weld.loose);
  const float width = share_of_row(3);
  const Rect row = surface(ui, "ends", {room().x, size});
  for (const int at : {0, 1, 2}) {
    const char* name = std::array{"fixed", "loose", "both"}.at(at);
    const Rect box = Rect::sized(row.low + glm::vec2(static_cast<float>(at) * (row.width() - width) / 2, 0),
                                 {width, size});
    const Dial dial(ui.view.scale, box, fixed, loose);
    if (at == 2) {
      dial.overlay(fixed, loose, weld.step, ui.display.string().row.limit_mm);
    } else {
      dial.shade_metal(ui.job.project->scanned().profile(weld.end(at)),
                       weld.cut_of(weld.end(at)).pending_mm());
      dial.outline(lot.profile(weld.end(at)), at == 0 ? theme::fixed_end : theme::loose_end, 0,
                   theme::strong);
      draw::text(box.centre() + px(0, 6), {0.5F, 0}, name, theme::dim);
    }
    // The loose end is seen from its own front, so angles run the other way round it, from the mark.
    const auto own = [&](double degrees) {
      return at == 1 ? mark_deg(weld.step, lot.points) - degrees : degrees;
    };
    if (ui.cursor_deg) dial.cursor(own(*ui.cursor_deg));
    if (!ImGui::IsItemHovered() || !box.contains(mouse())) continue;
    point_round_weld(ui, own(dial.angle_at(mouse())));
    explain(name);
  }
}

void draw_gap_plot(Ui& ui, const Weld& weld, float height) {
  const Lot& lot = *ui.job.lot();
  const auto gaps = signed_gaps(lot.profile(weld.fixed), lot.profile(weld.loose), weld.step);
  const float limit = ui.display.string().row.limit_mm;
  const auto own = ui.view.trial || ui.view.ordering
                       ? std::span<const Comparison>()
                       : std::span(std::ranges::equal_range(ui.job.report->findings->readings,
                                                            ui.display.string().lead, {}, &Comparison::weld));
  float reach = limit;
  for (const float gap : gaps) reach = std::max(reach, std::abs(gap));
  for (const Comparison& reading : own) reach = std::max(reach, reading.measured_mm);
  const Plot plot(surface(ui, "gap", {room().x, height}), "Step round the weld, mm", Axis::round_a_weld(),
                  {-1.05 * reach, 1.05 * reach});
  ui.places["gap"] = plot.plot();
  // Each bar shows the widest gap of the samples under it.
  const auto bars = std::clamp<std::size_t>(static_cast<std::size_t>(plot.plot().width()), 1, gaps.size());
  for (std::size_t bar = 0; bar < bars; ++bar) {
    const auto under = std::span(gaps).subspan(bar * gaps.size() / bars,
                                               (bar + 1) * gaps.size() / bars - bar * gaps.size() / bars);
    const float gap = std::ranges::max(under, {}, [](float value) { return std::abs(value); });
    const auto degrees = [&](std::size_t at) {
      return 360 * static_cast<double>(at) / static_cast<double>(bars);
    };
    draw::box(
        {plot.place(degrees(bar), std::max(gap, 0.0F)), plot.place(degrees(bar + 1), std::min(gap, 0.0F))},
        gap_colour(gap, limit));
  }
  for (const float edge : {limit, -limit}) plot.level(edge, theme::limit);
  // A gauge gives no sign, so a reading is drawn on the side that is predicted.
  for (const Comparison& reading : own) {
    const std::size_t sample =
        reading.at_deg ? static_cast<std::size_t>(*reading.at_deg / 360 * lot.points) % lot.points
                       : worst_sample(lot.profile(weld.fixed), lot.profile(weld.loose), weld.step);
    const glm::vec2 at = plot.place(360 * (static_cast<double>(sample) + 0.5) / lot.points,
                                    std::copysign(reading.measured_mm, gaps[sample]));
    draw::dot(at, 4.5F, theme::well);
    draw::dot(at, 3, passes(reading.measured_mm, limit) ? theme::strong : theme::fail);
  }
  if (const auto sample = follow_cursor(ui, plot)) {
    const std::string text =
        fmt::format("{:+.3f} mm at {:.0f}°", gaps[*sample], 360.0 * *sample / lot.points);
    ui.labels.push_back({text, {last_item().low, plot.plot().at(1, 0)}});
    return plot.note(text, theme::text);
  }
  plot.note(fmt::format("limit ±{}", limit), theme::limit);
}

void draw_mark_plot(Ui& ui, const Marks& marks, float height) {
  const ShownString& shown = ui.display.string();
  const Curves& curves = *marks.curves;
  const std::uint32_t points = marks.points;
  const std::vector<Companion> others = companions(ui, marks);
  const auto [least, most] = std::ranges::minmax(curves.measured);
  float top = std::max(std::ranges::max(curves.judged), marks.limit_mm),
        bottom = std::min(least, marks.limit_mm);
  for (const Companion& other : others) {
    top = std::max(top, std::ranges::max(other.curves->measured));
    bottom = std::min(bottom, std::ranges::min(other.curves->measured));
  }
  bottom = std::max(bottom - 0.15F * top, 0.0F);
  const Plot chart(surface(ui, "curve", {room().x, height}), "Hi-lo at every mark, mm", Axis::round_a_weld(),
                   {bottom, top});
  const Rect& plot = ui.places["curve"] = chart.plot();
  hint(
      "Blue marks pass, and hatched ones break a rule. Errors lift the curve by the amber band. Drag to turn "
      "the pipe.");
  const auto mark_at = [&](float x) {
    const float share = std::max(plot.share_of({x, 0}).x, 0.0F);
    return std::min(static_cast<std::uint32_t>(std::lround(share * static_cast<float>(points))), points - 1);
  };
  if (shown.can_turn && ImGui::IsItemActive()) marks.scrub_to(ui, mark_at(mouse().x));
  if (ImGui::IsItemDeactivated()) ui.issue("scrub", "end");
  const auto x_of = [&](std::uint32_t mark) { return static_cast<float>(mark) / static_cast<float>(points); };
  const auto y_of = [&](float hilo) { return (top - hilo) / std::max(top - bottom, 1e-6F); };
  const auto band = [&](std::uint32_t first, std::uint32_t last) {
    return Rect{plot.at(x_of(first), 0) - px(1, 0), plot.at(x_of(last - 1), 1) + px(1, 0)};
  };
  marks.each_run([&](std::uint32_t mark) { return marks.passes(mark); },
                 [&](auto... run) { draw::box(band(run...), theme::faded(theme::pass, 56)); });
  marks.each_run([&](std::uint32_t mark) { return marks.forbidden[mark]; },
                 [&](auto... run) { draw::hatch(band(run...), theme::faded(theme::fail, 110)); });
  for (int column = 0; column < static_cast<int>(plot.width()); ++column) {
    const float x = plot.low.x + static_cast<float>(column);
    if (const std::uint32_t mark = mark_at(x); curves.judged[mark] > curves.measured[mark])
      draw::box(
          {{x, plot.at(0, y_of(curves.judged[mark])).y}, {x + 1, plot.at(0, y_of(curves.measured[mark])).y}},
          theme::faded(theme::limit, 130));
  }
  const std::uint32_t miss = ui.job.project->rule().pair_rule().miss_steps;
  marks.each_run(
      [&](std::uint32_t mark) {
        return miss > 0 && (mark + points + miss - marks.present) % points <= 2 * miss;
      },
      [&](auto... run) { draw::box(band(run...), theme::faded(theme::loose_end, 70)); });
  chart.level(marks.limit_mm, theme::limit);
  const auto trace = [&](const Curves& own, std::uint32_t shift, Rgba colour, float thickness) {
    std::vector<glm::vec2> line;
    for (const std::uint32_t mark : plotted_samples(points))
      line.push_back(plot.at(x_of(mark), y_of(own.measured[(mark + shift) % points])));
    draw::curve(line, colour, thickness);
  };
  for (const Companion& other : others)
    trace(*other.curves, other.shift, theme::faded(theme::fixed_end, 150), 1);
  trace(curves, 0, theme::text, 1.5F);
  draw::line(plot.at(x_of(marks.present), 0), plot.at(x_of(marks.present), 1), theme::loose_end, 1.5F);
  draw::dot(plot.at(x_of(marks.present), y_of(curves.measured[marks.present])), 4, theme::loose_end);
  const auto mark = follow_cursor(ui, chart);
  chart.note(mark ? fmt::format("{:.3f} mm at {:.0f}°", curves.measured[*mark], marks.degrees(*mark))
                  : fmt::format("{:.2f} to {:.2f}", least, most),
             mark ? theme::text : theme::dim);
}

void draw_wall_plot(Ui& ui, const Weld& weld, float height) {
  const Lot& lot = *ui.job.lot();
  const WallPair walls(lot, weld.fixed, weld.loose);
  const WallFigures most = walls.figures(weld.step);
  const WallLimits limits = ui.job.plan() != nullptr ? ui.job.plan()->options.wall_limits() : WallLimits{};
  const double top_mm = 1.05 * std::max({double{most.outside_hilo_mm}, most.midwall_offset_mm,
                                         double{limits.outside_mm.value_or(0)}, 1e-3});
  const Plot plot(surface(ui, "wall", {room().x, height}), "Wall, mm", Axis::round_a_weld(), {0, top_mm});
  explain("wall");
  std::vector<glm::vec2> outside, midwall;
  for (const std::uint32_t sample : plotted_samples(lot.points)) {
    const WallFigures here = walls.at(sample, weld.step);
    outside.push_back(plot.place(360.0 * sample / lot.points, here.outside_hilo_mm));
    midwall.push_back(plot.place(360.0 * sample / lot.points, here.midwall_offset_mm));
  }
  draw::curve(outside, theme::text, 1.2F);
  draw::curve(midwall, theme::fixed_end, 1.2F);
  if (limits.outside_mm) plot.level(*limits.outside_mm, theme::limit);
  const auto sample = follow_cursor(ui, plot);
  const WallFigures shown = sample ? walls.at(*sample, weld.step) : most;
  plot.note(fmt::format("outside {:.2f}, mid-wall {:.2f}, SCF {:.3f}", shown.outside_hilo_mm,
                        shown.midwall_offset_mm, shown.scf),
            shown.keeps(limits) ? theme::text : theme::fail);
}

}  // namespace pipefit
