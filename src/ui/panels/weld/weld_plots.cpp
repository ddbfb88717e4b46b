#include "ui/panels/weld/weld_plots.hpp"

#include <algorithm>

#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// Every sample, or as many as a plot can show.
std::vector<std::uint32_t> plotted_samples(std::uint32_t points) {
  std::vector<std::uint32_t> samples(std::min(points, 400U));
  for (std::uint32_t at = 0; at < samples.size(); ++at)
    samples[at] = at * points / static_cast<std::uint32_t>(samples.size());
  return samples;
}

Rgba gap_colour(const Ui& ui, float gap) {
  return weld_palette().at(std::abs(gap) / ui.display.string().limit_mm / weld_palette_span);
}

/// An end seen from the front, with its datum at the top.
class Dial {
 public:
  Dial(const Ui& ui, const Rect& box, const Weld& weld)
      : scale_(ui.view.scale), points_(ui.job.lot()->points), centre_(box.centre()) {
    double greatest = 1;
    for (const End end : {weld.fixed, weld.loose})
      greatest = std::max(greatest, scale_.drawn(std::ranges::max(ui.job.lot()->profile(end))));
    unit_ = (std::min(box.width(), box.height()) / 2 - px(5)) / greatest;
    draw::box(box, theme::well, 4);
    ImGui::GetWindowDrawList()->AddCircle(im(centre_), static_cast<float>(unit_), theme::rule);
  }

  glm::vec2 at(std::uint32_t sample, float radius_mm) const {
    const glm::dvec3 direction = radial(360.0 * sample / points_);
    return centre_ - glm::vec2(glm::dvec2(direction.z, direction.y) * unit_ * scale_.drawn(radius_mm));
  }

  void outline(Profile profile, Rgba colour, std::uint32_t datum, Rgba datum_colour) const {
    std::vector<glm::vec2> outline;
    for (const std::uint32_t sample : plotted_samples(points_))
      outline.push_back(at(sample, profile[sample]));
    draw::line(centre_, at(datum, profile[datum]), datum_colour, 1.2F);
    draw::curve(outline, colour, 1.5F, true);
  }

 private:
  Scale scale_;
  std::uint32_t points_;
  glm::vec2 centre_;
  double unit_;
};

/// The steps of the lead weld that would roll some later seam out of the sector.
std::vector<bool> steps_out_of_sector(const Ui& ui) {
  const std::uint32_t points = ui.job.lot()->points;
  const ShownString& shown = ui.display.string();
  const std::optional<double>& sector = ui.display.stage().sector_deg;
  std::vector<bool> outside(points);
  if (!sector || *sector >= 180 || ui.view.assembled) return outside;
  double least = 180, greatest = -180;
  for (const PipePose& pipe : std::span(shown.layout.pipes).subspan(shown.lead + 1)) {
    least = std::min(least, signed_degrees(pipe.roll_deg + pipe.seam_deg));
    greatest = std::max(greatest, signed_degrees(pipe.roll_deg + pipe.seam_deg));
  }
  for (std::uint32_t step = 0; step < points; ++step) {
    const double rolled = signed_degrees(least + mark_deg(static_cast<Step>(step), points) -
                                         mark_deg(shown.weld().fit.step, points));
    outside[step] = std::max(-rolled, rolled + greatest - least) > *sector + 1e-3;
  }
  return outside;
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
  for (const auto& [name, profile, colour] :
       {std::tuple{"fixed", fixed, colours::fixed_end}, {"loose", loose, colours::loose_end}}) {
    const Rect box = surface(ui, name, extent);
    Dial(ui, box, weld).outline(profile, colour, 0, theme::white);
    draw::text(box.centre() + px(0, 6), {0.5F, 0}, name, theme::dim);
    explain(name);
    ImGui::SameLine();
  }

  const Dial both(ui, surface(ui, "both", extent), weld);
  explain("both");
  std::vector<float> facing(lot.points);
  for (std::uint32_t j = 0; j < lot.points; ++j)
    facing[j] = loose[facing_sample(j, weld.fit.step, lot.points)];
  for (const std::uint32_t j : plotted_samples(lot.points))
    draw::line(both.at(j, fixed[j]), both.at(j, facing[j]), gap_colour(ui, fixed[j] - facing[j]), 2);
  both.outline(fixed, colours::fixed_end, 0, colours::fixed_end);
  both.outline(facing, colours::loose_end, facing_sample(0, weld.fit.step, lot.points), colours::loose_end);
  const std::uint32_t worst = worst_sample(fixed, loose, weld.fit.step);
  draw::dot(both.at(worst, fixed[worst]), 3, theme::white);
}

void draw_gap_plot(Ui& ui, const Weld& weld, float height) {
  const Lot& lot = *ui.job.lot();
  const Rect plot = plot_box(ui, "gap", height, "Step round the weld");
  explain("gap");
  const auto gaps = signed_gaps(lot.profile(weld.fixed), lot.profile(weld.loose), weld.fit.step);
  const float limit = ui.display.string().limit_mm;
  const auto own = ui.view.trial
                       ? std::span<const Comparison>()
                       : std::span(std::ranges::equal_range(ui.job.line.readings, ui.display.string().lead,
                                                            {}, &Comparison::weld));
  float reach = std::max(weld.fit.hilo, limit);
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
        gap_colour(ui, gap));
  }
  for (const float edge : {limit, -limit})
    draw::dashes(plot.at(0, y_of(edge)), plot.at(1, y_of(edge)), theme::faded(theme::limit, 170));
  // A gauge gives no sign, so a reading is drawn on the side that is predicted.
  for (const Comparison& reading : own) {
    const std::size_t sample =
        reading.at_deg ? static_cast<std::size_t>(*reading.at_deg / 360 * lot.points) % lot.points
                       : worst_sample(lot.profile(weld.fixed), lot.profile(weld.loose), weld.fit.step);
    const glm::vec2 at = plot.at((static_cast<float>(sample) + 0.5F) / static_cast<float>(lot.points),
                                 y_of(std::copysign(reading.measured_mm, gaps[sample])));
    draw::dot(at, 4.5F, theme::well);
    draw::dot(at, 3, passes(reading.measured_mm, limit) ? theme::white : theme::fail);
  }
  draw::text(plot.at(1, 0) - px(0, 15), {1, 0}, fmt::format("limit ±{} mm", limit), theme::limit);
}

void draw_rotation_plot(Ui& ui, const Weld& weld, const Curves& curves, float height, bool locked) {
  const std::vector<float>& curve = curves.measured;
  const auto points = static_cast<std::uint32_t>(curve.size());
  const Rect plot = plot_box(ui, "curve", height, "Hi-lo at every rotation");
  hint(
      "The lowest point is the best fit. Green rotations pass, and hatched ones break a rule for seams. "
      "Errors lift the curve by the amber band. Drag here to turn the pipe.");
  const std::vector<bool> outside = steps_out_of_sector(ui);
  const auto is_forbidden = [&](std::uint32_t step) {
    return curves.forbidden.holds(step, points) || outside[step];
  };
  if (!locked && ImGui::IsItemActive()) {
    const Step step = step_for_rotation(
        360 * std::clamp(plot.share_of(mouse()).x, 0.0F, 1 - 1 / static_cast<float>(points)), points);
    if (step != weld.fit.step && !is_forbidden(step)) ui.issue("scrub", rotation_deg(step, points));
  }
  if (ImGui::IsItemDeactivated()) ui.issue("scrub", "end");

  const float limit = ui.display.string().limit_mm;
  const auto [least, most] = std::ranges::minmax(curve);
  const float top = std::max(std::ranges::max(curves.judged), limit);
  const float bottom = std::max(std::min(least, limit) - 0.15F * top, 0.0F);
  const auto x_of = [&](std::uint32_t step) {
    return static_cast<float>(rotation_deg(static_cast<Step>(step), points) / 360);
  };
  const auto y_of = [&](float hilo) { return (top - hilo) / (top - bottom); };
  const auto each_run = [&](const auto& holds, const auto& paint) {
    for (std::uint32_t first = 0, last = 0; first < points; first = ++last) {
      while (last < points && holds(last)) ++last;
      if (last > first)
        paint(Rect{plot.at(x_of(first), 0) - px(1, 0), plot.at(x_of(last - 1), 1) + px(1, 0)});
    }
  };
  each_run([&](std::uint32_t step) { return passes(curves.judged[step], limit) && !is_forbidden(step); },
           [](const Rect& run) { draw::box(run, theme::faded(theme::pass, 56)); });
  each_run(is_forbidden, [](const Rect& run) { draw::hatch(run, theme::faded(theme::fail, 110)); });
  for (int column = 0; column < static_cast<int>(plot.width()); ++column) {
    const float x = plot.low.x + static_cast<float>(column);
    const auto step = std::min(
        static_cast<std::uint32_t>(plot.share_of({x, 0}).x * static_cast<float>(points)), points - 1);
    if (curves.judged[step] > curve[step])
      draw::box({{x, plot.at(0, y_of(curves.judged[step])).y}, {x + 1, plot.at(0, y_of(curve[step])).y}},
                theme::faded(theme::limit, 130));
  }
  const auto is_within_miss = [&](std::uint32_t step) {
    return curves.miss_steps > 0 &&
           (step + points + curves.miss_steps - weld.fit.step) % points <= 2 * curves.miss_steps;
  };
  each_run(is_within_miss, [](const Rect& run) { draw::box(run, theme::faded(colours::loose_end, 70)); });
  draw::dashes(plot.at(0, y_of(limit)), plot.at(1, y_of(limit)), theme::faded(theme::limit, 170));
  std::vector<glm::vec2> line;
  for (const std::uint32_t step : plotted_samples(points))
    line.push_back(plot.at(x_of(step), y_of(curve[step])));
  draw::curve(line, theme::text, 1.5F);
  draw::line(plot.at(x_of(weld.fit.step), 0), plot.at(x_of(weld.fit.step), 1), colours::loose_end, 1.5F);
  draw::dot(plot.at(x_of(weld.fit.step), y_of(weld.fit.hilo)), 4, colours::loose_end);
  draw::text(plot.at(1, 0) - px(0, 15), {1, 0}, fmt::format("{:.2f} to {:.2f} mm", least, most), theme::dim);
}

}  // namespace pipefit
