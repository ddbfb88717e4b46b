// What is said of a weld that is cut open.

#include <algorithm>

#include "core/wall.hpp"
#include "ui/panels/viewport/viewport_overlay.hpp"

namespace pipefit {
namespace {

/// The usual preparation for a manual weld. The job does not say what its own is.
constexpr float root_face_mm = 1.6F, bevel_slope = 0.577F;
/// Of a wall that nobody has given, so much is drawn before it is broken off.
constexpr float unknown_wall_mm = 8;

/// The sample of each end, fixed and loose, at the weld's worst point.
std::array<std::uint32_t, 2> worst_samples(const Lot& lot, const Weld& weld) {
  const std::uint32_t sample = worst_sample(lot.profile(weld.fixed), lot.profile(weld.loose), weld.step);
  return {sample, facing_sample(sample, weld.step, lot.points)};
}

std::optional<float> wall_at(const Project& project, End end, std::uint32_t sample) {
  const Lot& lot = project.lot();
  if (lot.has_outside(end)) return lot.outside_of(end)[sample] - lot.profile(end)[sample];
  const std::optional<double> tallied = project.surveyed(end.pipe()).wall_mm;
  return tallied ? std::optional(static_cast<float>(*tallied)) : std::nullopt;
}

/// From the corner of its bore and its face, to the left for a `sense` of -1.
void draw_wall(glm::vec2 corner, float sense, float length, std::optional<float> wall_mm, float per_mm,
               Rgba colour) {
  const float high = wall_mm.value_or(unknown_wall_mm) * per_mm,
              root = std::min(root_face_mm * per_mm, high / 2);
  std::array<glm::vec2, 5> corners{{{0, 0},
                                    {0, -root},
                                    {std::min(bevel_slope * (high - root), length), -high},
                                    {length, -high},
                                    {length, 0}}};
  for (glm::vec2& point : corners) point = corner + glm::vec2(sense, 1) * point;
  if (!wall_mm) draw::dashes(corners[2] - px(0, 3), corners[3] - px(0, 3), colour);
  if (sense < 0) std::ranges::reverse(corners);
  draw::polygon(corners, colour);
}

}  // namespace

void draw_true_section(const Ui& ui, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const Lot& lot = *ui.job.lot();
  const Rect plate = Rect::sized(tags.area().at(0, 1) + px(8, -232), px(200, 168));
  if (tags.area().width() < 2.6F * plate.width() || tags.area().height() < 2.4F * plate.height()) return;
  const std::array samples = worst_samples(lot, shown.weld());
  std::array<float, 2> bores{};
  std::array<std::optional<float>, 2> walls;
  for (const std::size_t side : {0, 1}) {
    bores.at(side) = lot.profile(shown.weld().end(side))[samples.at(side)];
    walls.at(side) = wall_at(*ui.job.project, shown.weld().end(side), samples.at(side));
  }
  const std::string title = walls[0] && walls[1] ? "True scale" : "True scale; the wall is not known";
  if (!tags.reserve(plate, title)) return;
  draw::box(plate, theme::glass, 4);
  draw::text(plate.low + px(9, 5), {0, 0}, title, theme::text);

  const float step = std::abs(bores[0] - bores[1]);
  const float per_mm =
      px(104) / (std::max(walls[0].value_or(unknown_wall_mm), walls[1].value_or(unknown_wall_mm)) + step);
  const glm::vec2 root = plate.at(0.5F, 1) - px(0, 30);
  const float fixed_sense = glm::dot(shown.fixed_pipe().axis, ui.view.camera.right()) < 0 ? 1 : -1;
  for (const std::size_t side : {0, 1})
    draw_wall(root - glm::vec2(0, per_mm * (bores.at(side) - std::ranges::min(bores))),
              side == 0 ? fixed_sense : -fixed_sense, px(91), walls.at(side), per_mm,
              side == 0 ? theme::fixed_end : theme::loose_end);
  draw::text(plate.at(0, 1) + px(9, -6), {0, 1}, fmt::format("step {:.3f} mm", step), theme::white);
  const auto bar_mm = static_cast<float>(round_up_tidily(px(14) / per_mm));
  const glm::vec2 end = plate.high - px(9, 13);
  draw::line(end - glm::vec2(bar_mm * per_mm, 0), end, theme::dim, 2);
  draw::text(end - glm::vec2(bar_mm * per_mm + px(5), 0), {1, 0.5F}, fmt::format("{:g} mm", bar_mm),
             theme::dim);
}

void draw_dimension(const Ui& ui, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const Lot& lot = *ui.job.lot();
  const Weld& weld = shown.weld();
  const Scale& scale = ui.view.scale;
  const auto [sample, facing] = worst_samples(lot, weld);
  const double fixed = scale.drawn(lot.profile(weld.fixed)[sample], shown.centre_mm),
               loose = scale.drawn(lot.profile(weld.loose)[facing], shown.centre_mm);
  // The dimension stands in the wider bore, where there is room for it.
  const glm::dvec3 wider = (fixed > loose ? -1.0 : 1.0) * shown.fixed_pipe().axis;
  const auto at = [&](double radius, double along = 0) {
    return to_window(tags.area(), ui.view.camera,
                     shown.layout.weld_centre(shown.lead) + along * wider +
                         radius * shown.fixed_pipe().radial(shown.worst_deg(lot)))
        .value_or(tags.area().low);
  };
  const auto [inner, outer] = std::minmax(fixed, loose);
  for (const auto& [radius, outward] : {std::pair{inner, -0.3}, {outer, 0.3}}) {
    draw::line(at(radius), at(radius, 0.55), theme::white, 1.2F);
    draw::arrow(at(radius + outward, 0.45), at(radius, 0.45), theme::white);
  }
  tags.add(at(inner - 0.3, 0.45), {0.5F, 0}, fmt::format("hi-lo {:.3f} mm", shown.row.mark->hilo_mm),
           theme::white, Face::strong);
  const auto walls = WallPair::of(lot, weld.fixed, weld.loose);
  if (!walls) return;
  const std::array outsides{scale.drawn_outside(lot, weld.fixed, sample, shown.centre_mm),
                            scale.drawn_outside(lot, weld.loose, facing, shown.centre_mm)};
  for (const double radius : outsides) draw::line(at(radius, -0.3), at(radius, 0.3), theme::limit, 1.2F);
  const WallFigures here = walls->at(sample, weld.step), most = *shown.row.mark->wall;
  const glm::vec2 below = at(inner - 0.3, 0.45) + px(0, 26);
  tags.add(below, {below.x < at(inner - 0.3).x ? 1 : 0, 0},
           fmt::format("outside {:.2f} mm here, {:.2f} at most\nmid-wall {:.2f} mm here, {:.2f} at most\nSCF "
                       "{:.3f} here, {:.3f} at most",
                       here.outside_hilo_mm, most.outside_hilo_mm, here.midwall_offset_mm,
                       most.midwall_offset_mm, here.scf, most.scf),
           theme::limit);
}

}  // namespace pipefit
