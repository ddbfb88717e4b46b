#include "render/string_layout.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

constexpr double root_gap = 0.012;  ///< Keeps facing ends from fighting for the same pixels.
constexpr double least_row_pitch = 4;
constexpr double most_rows = 400;

/// To two figures, and at least 1.
double tidy_factor(double factor) {
  if (factor < 1) return 1;
  const double unit = std::max(std::pow(10, std::floor(std::log10(factor)) - 1), 1.0);
  return std::round(factor / unit) * unit;
}

struct Folding {
  std::vector<bool> starts_row;  ///< By pipe.
  double pitch = least_row_pitch;
};

Folding folding_of(std::size_t pipes, double pipe_length, const Arrangement& arrangement) {
  Folding folding{std::vector<bool>(pipes)};
  if (!arrangement.folded) return folding;
  const auto total = static_cast<double>(pipes);
  double longest =
      std::max({std::ceil(std::sqrt(1.6 * total * least_row_pitch / pipe_length)), 2.0, total / most_rows});
  const Stalk whole{0, static_cast<std::uint32_t>(pipes)};
  const bool by_stalks =
      arrangement.stalks.size() > 1 && static_cast<double>(arrangement.stalks.size()) <= most_rows;
  if (by_stalks)
    longest = std::max(2 * longest, 30.0);  // A stalk is broken only where it would be a hairline.
  double rows = 0, widest = 0;
  for (const Stalk& stalk : by_stalks ? arrangement.stalks : std::span(&whole, 1)) {
    const double in_row = std::ceil(stalk.count / std::ceil(stalk.count / longest));
    for (std::size_t at = stalk.first; at < std::min<std::size_t>(stalk.first + stalk.count, pipes);
         at += static_cast<std::size_t>(in_row), ++rows)
      folding.starts_row[at] = true;
    widest = std::max(widest, in_row * pipe_length);
  }
  if (by_stalks) folding.pitch = std::clamp(0.4 * widest / rows, least_row_pitch, 16.0);
  return folding;
}

}  // namespace

Scale Scale::suited_to(const Lot& lot) {
  const std::uint32_t stride = lot.ends() / 200 + 1;
  std::vector<double> radii, reaches;
  for (End end; end.index < lot.ends(); end.index += stride) radii.push_back(mean_radius(lot.profile(end)));
  std::ranges::sort(radii);
  const double radius = radii[radii.size() / 2];
  std::vector<double> walls;
  for (End end; end.index < lot.ends(); end.index += stride)
    if (lot.has_outside(end)) walls.push_back(wall_of(lot, end).least_mm);
  std::ranges::sort(walls);
  const double wall = walls.empty() ? 0 : walls[walls.size() / 20];
  for (End end; end.index < lot.ends(); end.index += stride) {
    const auto [least, most] = std::ranges::minmax(lot.profile(end));
    // Roughness counts too, or a noisy end would be drawn as a ball of spikes.
    const Profile profile = lot.profile(end);
    double roughness = 0;
    for (std::size_t k = 2; k < profile.size(); ++k)
      roughness += std::abs(profile[k] - 2 * profile[k - 1] + profile[k - 2]);
    const double bulge = lot.has_outside(end) ? std::ranges::max(lot.outside_of(end)) - wall - radius : 0;
    reaches.push_back(std::max({radius - least, most - radius, 4 * roughness / lot.points, bulge / 1.6}));
  }
  std::ranges::sort(reaches);
  const double reach = std::max(reaches[reaches.size() * 4 / 5], 1e-4 * radius);
  return {radius, tidy_factor(std::min(0.24 * radius / reach, 1000.0)),
          tidy_factor(1000 * lot.lengths_m[0] / radius / 6), wall};
}

double Scale::drawn(double radius) const {
  return std::clamp(1 + exaggeration * (radius / radius_mm - 1), least_drawn_radius, greatest_drawn_radius);
}

double Scale::drawn_wall() const {
  return wall_mm > 0 ? wall_mm / radius_mm : unmeasured_wall;
}

double Scale::drawn_outside(const Lot& lot, End end, std::uint32_t sample) const {
  const double bore = drawn(lot.profile(end)[sample]);
  if (wall_mm == 0 || !lot.has_outside(end)) return bore + drawn_wall();
  return std::max(drawn(lot.outside_of(end)[sample] - wall_mm) + drawn_wall(), bore + 0.1 * drawn_wall());
}

Bounds StringLayout::bounds() const {
  Bounds all = rows.front();
  for (const Bounds& row : rows) all = {glm::min(all.low, row.low), glm::max(all.high, row.high)};
  return all;
}

glm::dvec3 StringLayout::weld_centre(std::size_t weld) const {
  const glm::dvec3 fixed = pipes[weld].finish();
  const glm::dvec3 loose = pipes[weld + 1].start;
  return fixed.z == loose.z ? (fixed + loose) / 2.0 : fixed;
}

StringLayout lay_out(const Lot& lot, std::span<const Weld> welds, std::size_t count, const Scale& scale,
                     const Arrangement& arrangement) {
  const auto length_of = [&](End end) {
    return 1000 * lot.lengths_m[end.pipe()] / scale.radius_mm / scale.shortening;
  };
  const Folding folding = folding_of(welds.size() + 1, length_of(welds[0].fixed), arrangement);

  StringLayout layout;
  layout.pipes.reserve(count + 1);
  const auto seam_of = [&](End end) { return std::isnan(lot.seam_deg(end)) ? 0 : lot.seam_deg(end); };
  const double first_roll =
      arrangement.first_seam_deg ? *arrangement.first_seam_deg - seam_of(welds[0].fixed) : 0;
  layout.pipes.push_back(
      {welds[0].fixed, {}, length_of(welds[0].fixed), first_roll, seam_of(welds[0].fixed)});
  std::uint32_t roll = 0;  // In samples, so that a long string gathers no error.
  double row_z = 0;
  for (std::size_t weld = 0; weld < count; ++weld) {
    const bool open = weld == arrangement.open_weld;
    glm::dvec3 start =
        layout.pipes.back().finish() + glm::dvec3(root_gap + (open ? arrangement.gap : 0), 0, 0);
    if (folding.starts_row[weld + 1]) row_z -= folding.pitch;
    // The loose pipe of an open weld stays behind on the old row, and leaves its place on the new one empty.
    if (start.z != row_z && !open)
      start = {folding.starts_row[weld + 1] ? 0 : layout.pipes.back().length + root_gap, 0, row_z};
    roll = (roll + facing_sample(0, welds[weld].step, lot.points)) % lot.points;
    layout.pipes.push_back({welds[weld].loose.other(), start, length_of(welds[weld].loose),
                            first_roll + 360.0 * roll / lot.points, seam_of(welds[weld].loose.other())});
  }

  constexpr glm::dvec3 girth(0, 1 + unmeasured_wall, 1 + unmeasured_wall);
  for (const PipePose& pipe : layout.pipes) {
    if (layout.rows.empty() || layout.rows.back().low.z != pipe.start.z - girth.z) {
      layout.rows.push_back({pipe.start - girth});
      layout.row_starts.push_back(static_cast<std::size_t>(&pipe - layout.pipes.data()));
    }
    layout.rows.back().high = pipe.finish() + girth;
  }
  return layout;
}

glm::dvec3 radial(double angle_deg) {
  return {0, std::cos(glm::radians(angle_deg)), std::sin(glm::radians(angle_deg))};
}

}  // namespace pipefit
