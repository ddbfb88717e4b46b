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

Rect plot_box(Ui& ui, const std::string& name, float height, std::string_view title) {
  const Rect box = surface(ui, name, {room().x, height});
  draw::box(box, theme::well, 4);
  draw::text(box.low + px(5, 2), {0, 0}, title, theme::dim);
  return {box.low + px(5, 17), box.high - px(5, 4)};
}

}  // namespace

void draw_end_views(Ui& ui, const Weld& weld, float size) {
  const Lot& lot = *ui.job.lot();
  const Profile fixed = lot.profile(weld.fixed);
  const Profile loose = lot.profile(weld.loose);
  const glm::vec2 extent(share_of_row(3), size);
  for (const auto& [name, end, colour] :
       {std::tuple{"fixed", weld.fixed, colours::fixed_end}, {"loose", weld.loose, colours::loose_end}}) {
    const Rect box = surface(ui, name, extent);
    const Dial dial(ui.view.scale, box, fixed, loose);
    dial.shade_metal(ui.job.project->scanned().profile(end), weld.cut_of(end).pending_mm());
    dial.outline(lot.profile(end), colour, 0, theme::white);
    draw::text(box.centre() + px(0, 6), {0.5F, 0}, name, theme::dim);
    explain(name);
    ImGui::SameLine();
  }

  Dial(ui.view.scale, surface(ui, "both", extent), fixed, loose)
      .overlay(fixed, loose, weld.step, ui.display.string().row.limit_mm);
  explain("both");
}

void draw_gap_plot(Ui& ui, const Weld& weld, float height) {
  const Lot& lot = *ui.job.lot();
  const Rect plot = plot_box(ui, "gap", height, "Step round the weld");
  explain("gap");
  const auto gaps = signed_gaps(lot.profile(weld.fixed), lot.profile(weld.loose), weld.step);
  const float limit = ui.display.string().row.limit_mm;
  const auto own = ui.view.trial || ui.view.ordering
                       ? std::span<const Comparison>()
                       : std::span(std::ranges::equal_range(ui.job.report->findings->readings,
                                                            ui.display.string().lead, {}, &Comparison::weld));
  float reach = limit;
  for (const float gap : gaps) reach = std::max(reach, std::abs(gap));
  for (const Comparison& reading : own) reach = std::max(reach, reading.measured_mm);
  const auto y_of = [&](float gap) { return 0.5F - gap / reach / 2; };
  // Each bar shows the widest gap of the samples under it.
  const auto bars =
      std::clamp<std::size_t>(static_cast<std::size_t>(std::max(plot.width(), 0.0F)), 1, gaps.size());
  for (std::size_t bar = 0; bar < bars; ++bar) {
    const auto under = std::span(gaps).subspan(bar * gaps.size() / bars,
                                               (bar + 1) * gaps.size() / bars - bar * gaps.size() / bars);
    const float gap = std::ranges::max(under, {}, [](float value) { return std::abs(value); });
    const auto x_of = [&](std::size_t at) { return static_cast<float>(at) / static_cast<float>(bars); };
    draw::box(
        {plot.at(x_of(bar), y_of(std::max(gap, 0.0F))), plot.at(x_of(bar + 1), y_of(std::min(gap, 0.0F)))},
        gap_colour(gap, limit));
  }
  for (const float edge : {limit, -limit})
    draw::dashes(plot.at(0, y_of(edge)), plot.at(1, y_of(edge)), theme::faded(theme::limit, 170));
  // A gauge gives no sign, so a reading is drawn on the side that is predicted.
  for (const Comparison& reading : own) {
    const std::size_t sample =
        reading.at_deg ? static_cast<std::size_t>(*reading.at_deg / 360 * lot.points) % lot.points
                       : worst_sample(lot.profile(weld.fixed), lot.profile(weld.loose), weld.step);
    const glm::vec2 at = plot.at((static_cast<float>(sample) + 0.5F) / static_cast<float>(lot.points),
                                 y_of(std::copysign(reading.measured_mm, gaps[sample])));
    draw::dot(at, 4.5F, theme::well);
    draw::dot(at, 3, passes(reading.measured_mm, limit) ? theme::white : theme::fail);
  }
  draw::text(plot.at(1, 0) - px(0, 15), {1, 0}, fmt::format("limit ±{} mm", limit), theme::limit);
}

void draw_mark_plot(Ui& ui, const Marks& marks, float height) {
  const ShownString& shown = ui.display.string();
  const Curves& curves = *marks.curves;
  const std::uint32_t points = marks.points;
  const Rect plot = plot_box(ui, "curve", height, "Hi-lo at every mark");
  hint(
      "The lowest point is the best fit. Green marks pass, and hatched ones break a rule for seams or walls. "
      "Errors "
      "lift the curve by the amber band. Drag here to turn the pipe.");
  const auto mark_at = [&](float x) {
    const float share = std::max(plot.share_of({x, 0}).x, 0.0F);
    return std::min(static_cast<std::uint32_t>(std::lround(share * static_cast<float>(points))), points - 1);
  };
  if (shown.can_turn && ImGui::IsItemActive()) marks.scrub_to(ui, mark_at(mouse().x));
  if (ImGui::IsItemDeactivated()) ui.issue("scrub", "end");

  const std::vector<Companion> others = companions(ui, marks);
  const auto [least, most] = std::ranges::minmax(curves.measured);
  float top = std::max(std::ranges::max(curves.judged), marks.limit_mm),
        bottom = std::min(least, marks.limit_mm);
  for (const Companion& other : others) {
    top = std::max(top, std::ranges::max(other.curves->measured));
    bottom = std::min(bottom, std::ranges::min(other.curves->measured));
  }
  bottom = std::max(bottom - 0.15F * top, 0.0F);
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
      [&](auto... run) { draw::box(band(run...), theme::faded(colours::loose_end, 70)); });
  draw::dashes(plot.at(0, y_of(marks.limit_mm)), plot.at(1, y_of(marks.limit_mm)),
               theme::faded(theme::limit, 170));
  const auto trace = [&](const Curves& own, std::uint32_t shift, Rgba colour, float thickness) {
    std::vector<glm::vec2> line;
    for (const std::uint32_t mark : plotted_samples(points))
      line.push_back(plot.at(x_of(mark), y_of(own.measured[(mark + shift) % points])));
    draw::curve(line, colour, thickness);
  };
  for (const Companion& other : others)
    trace(*other.curves, other.shift, theme::faded(colours::fixed_end, 150), 1);
  trace(curves, 0, theme::text, 1.5F);
  draw::line(plot.at(x_of(marks.present), 0), plot.at(x_of(marks.present), 1), colours::loose_end, 1.5F);
  draw::dot(plot.at(x_of(marks.present), y_of(curves.measured[marks.present])), 4, colours::loose_end);
  draw::text(plot.at(1, 0) - px(0, 15), {1, 0}, fmt::format("{:.2f} to {:.2f} mm", least, most), theme::dim);
}

void draw_wall_plot(Ui& ui, const Weld& weld, float height) {
  const Lot& lot = *ui.job.lot();
  const WallPair walls(lot, weld.fixed, weld.loose);
  const WallFigures most = walls.figures(weld.step);
  const WallLimits limits = ui.job.plan() != nullptr ? ui.job.plan()->options.wall_limits() : WallLimits{};
  const Rect plot = plot_box(ui, "wall", height, "");
  explain("wall");
  const double top_mm = std::max(
      {double{most.outside_hilo_mm}, most.midwall_offset_mm, double{limits.outside_mm.value_or(0)}, 1e-3});
  const double top_scf = std::max({most.scf, limits.scf.value_or(1), 1.001});
  const auto y_of_mm = [&](double mm) { return static_cast<float>(1 - mm / top_mm); };
  const auto y_of_scf = [&](double scf) { return static_cast<float>((top_scf - scf) / (top_scf - 1)); };
  std::array<std::vector<glm::vec2>, 3> lines;
  for (std::uint32_t sample = 0; sample < lot.points; sample += lot.points / 400 + 1) {
    const WallFigures here = walls.at(sample, weld.step);
    const float x = static_cast<float>(sample) / static_cast<float>(lot.points);
    lines[0].push_back(plot.at(x, y_of_mm(here.outside_hilo_mm)));
    lines[1].push_back(plot.at(x, y_of_mm(here.midwall_offset_mm)));
    lines[2].push_back(plot.at(x, y_of_scf(here.scf)));
  }
  const std::array inks{theme::text, colours::fixed_end, theme::limit};
  const std::array labels{fmt::format("Outside {:.2f}", most.outside_hilo_mm),
                          fmt::format("mid-wall {:.2f} mm", most.midwall_offset_mm),
                          fmt::format("SCF {:.3f}", most.scf)};
  const std::array are_over{!most.keeps({limits.outside_mm}), false, !most.keeps({{}, limits.scf})};
  for (std::size_t k = 0; k < lines.size(); ++k) {
    draw::curve(lines.at(k), inks.at(k), 1.2F);
    const float across = static_cast<float>(k) / 2;
    draw::text(plot.at(across, 0) - px(0, 15), {across, 0}, labels.at(k),
               are_over.at(k) ? theme::fail : inks.at(k));
  }
  if (limits.outside_mm)
    draw::dashes(plot.at(0, y_of_mm(*limits.outside_mm)), plot.at(1, y_of_mm(*limits.outside_mm)),
                 theme::faded(inks[0], 150));
  if (limits.scf)
    draw::dashes(plot.at(0, y_of_scf(*limits.scf)), plot.at(1, y_of_scf(*limits.scf)),
                 theme::faded(inks[2], 150));
}

}  // namespace pipefit
