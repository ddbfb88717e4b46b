#include "render/string_layout.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

constexpr double thickest_wall = 0.6;  ///< More would not fit between the rows.

/// To two figures, and at least 1.
double tidy_factor(double factor) {
  if (factor < 1) return 1;
  const double unit = std::max(std::pow(10, std::floor(std::log10(factor)) - 1), 1.0);
  return std::round(factor / unit) * unit;
}

}  // namespace

Scale Scale::suited_to(const Lot& lot) {
  const std::uint32_t stride = lot.ends() / 200 + 1;
  std::vector<double> radii, reaches;
  for (End end; end.index < lot.ends(); end.index += stride) radii.push_back(mean_radius(lot.profile(end)));
  std::ranges::sort(radii);
  const double radius = radii[radii.size() / 2];
  std::vector<double> thinnest, walls;
  for (End end; end.index < lot.ends(); end.index += stride) {
    if (!lot.has_outside(end)) continue;
    thinnest.push_back(wall_of(lot, end).least_mm);
    walls.push_back(wall_of(lot, end).mean_mm);
  }
  std::ranges::sort(thinnest);
  std::ranges::sort(walls);
  const double wall = walls.empty() ? 0 : thinnest[walls.size() / 20];
  for (End end; end.index < lot.ends(); end.index += stride) {
    const auto [least, most] = std::ranges::minmax(lot.profile(end));
    // Roughness counts too, or a noisy end would be drawn as a ball of spikes.
    const Profile profile = lot.profile(end);
    double roughness = 0;
    for (std::size_t k = 2; k < profile.size(); ++k)
      roughness += std::abs(profile[k] - 2 * profile[k - 1] + profile[k - 2]);
    const double bulge = lot.has_outside(end) ? std::ranges::max(lot.outside_of(end)) - wall - radius : 0;
    // An end's size is drawn only where it differs from its partner's, so it counts for less than its shape.
    const double mean = mean_radius(profile);
    reaches.push_back(std::max({radius - least, most - radius, 1.6 * (mean - least), 1.6 * (most - mean),
                                4 * roughness / lot.points, bulge / 1.6}));
  }
  std::ranges::sort(reaches);
  const double reach = std::max(reaches[reaches.size() * 4 / 5], 1e-4 * radius);
  return {radius, tidy_factor(std::min(0.24 * radius / reach, 1000.0)),
          tidy_factor(1000 * *std::ranges::find_if(lot.lengths_m, [](double metres) { return metres > 0; }) /
                      radius / 12),
          walls.empty() ? 0 : walls[walls.size() / 2], wall};
}

double Scale::drawn(double radius, double centre_mm) const {
  return std::clamp(1 + exaggeration * (radius - centre_mm) / radius_mm, least_drawn_radius,
                    greatest_drawn_radius);
}

double Scale::drawn_wall() const {
  if (wall_mm == 0) return unmeasured_wall;
  return std::min(thin_wall_mm + exaggeration * (wall_mm - thin_wall_mm),
                  std::max(wall_mm, thickest_wall * radius_mm)) /
         radius_mm;
}

double Scale::drawn_outside(const Lot& lot, End end, std::uint32_t sample, double centre_mm) const {
  const double bore = drawn(lot.profile(end)[sample], centre_mm);
  if (wall_mm == 0 || !lot.has_outside(end)) return bore + drawn_wall();
  return std::max(drawn(lot.outside_of(end)[sample] - wall_mm, centre_mm) + drawn_wall(),
                  bore + 0.1 * drawn_wall());
}

glm::dvec3 PipePose::radial(double angle_deg) const {
  const double across = std::sin(glm::radians(angle_deg));
  return {-axis.z * across, std::cos(glm::radians(angle_deg)), axis.x * across};
}

double PipePose::angle_of(const glm::dvec3& outward) const {
  return glm::degrees(std::atan2(glm::dot(outward, radial(90)), outward.y));
}

glm::dvec3 StringLayout::weld_centre(std::size_t weld) const {
  return is_together(weld) ? (pipes[weld].finish() + pipes[weld + 1].start) / 2.0 : pipes[weld].finish();
}

void StringLayout::tilt(double degrees) {
  tilt_deg += degrees;
  for (PipePose& pipe : pipes) pipe.roll_deg += degrees;
}

StringLayout lay_out(const Lot& lot, std::span<const Weld> welds, std::size_t count, const Scale& scale,
                     const Arrangement& arrangement) {
  const auto front_of = [&](std::size_t at) {
    return at == 0 ? welds[0].fixed : welds[at - 1].loose.other();
  };
  const auto seam_of = [&](End end) { return std::isnan(lot.seam_deg(end)) ? 0 : lot.seam_deg(end); };
  std::vector<double> lengths(welds.size() + 1);
  for (std::size_t at = 0; at < lengths.size(); ++at)
    lengths[at] = scale.drawn_length(lot, front_of(at).pipe());

  StringLayout layout{.folding =
                          arrangement.folded ? fold_in_rows(lengths, arrangement.stalks) : one_row(lengths)};
  layout.pipes.reserve(count + 1);
  const double first_roll =
      arrangement.first_seam_deg ? *arrangement.first_seam_deg - seam_of(welds[0].fixed) : 0;
  std::uint32_t roll = 0;  // In samples, so that a long string gathers no error.
  for (const YardRow& row : layout.folding.rows) {
    glm::dvec3 start = row.start;
    for (std::size_t at = row.first; at < std::min(row.first + row.count, count + 1); ++at) {
      if (at > 0) roll = (roll + facing_sample(0, welds[at - 1].step, lot.points)) % lot.points;
      PipePose pipe{front_of(at),          start,     lengths[at], first_roll + 360.0 * roll / lot.points,
                    seam_of(front_of(at)), row.axis()};
      start = pipe.finish();
      // At a fold, the loose pipe of an open weld stays behind on the old row, and leaves its place empty.
      if (at > 0 && at - 1 == arrangement.open_weld) {
        pipe.axis = layout.pipes.back().axis;
        pipe.start = layout.pipes.back().finish() + arrangement.gap * pipe.axis;
        if (at > row.first) start = pipe.finish();
      }
      layout.pipes.push_back(pipe);
    }
  }
  return layout;
}

}  // namespace pipefit
