#include "ui/panels/dial.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

std::vector<std::uint32_t> plotted_samples(std::uint32_t points) {
  std::vector<std::uint32_t> samples(std::min(points, 400U));
  for (std::uint32_t at = 0; at < samples.size(); ++at)
    samples[at] = at * points / static_cast<std::uint32_t>(samples.size());
  return samples;
}

Rgba gap_colour(float gap_mm, float limit_mm) {
  return weld_palette().at(std::abs(gap_mm) / limit_mm / weld_palette_span);
}

Dial::Dial(const Scale& scale, const Rect& box, Profile fixed, Profile loose)
    : scale_(scale), points_(static_cast<std::uint32_t>(fixed.size())), centre_(box.centre()) {
  const float greatest_mm = std::max(std::ranges::max(fixed), std::ranges::max(loose));
  unit_ = (std::min(box.width(), box.height()) / 2 - px(5)) /
          std::max(scale_.drawn(greatest_mm, scale_.radius_mm), 1.0);
  draw::box(box, theme::well, 4);
  ImGui::GetWindowDrawList()->AddCircle(im(centre_), static_cast<float>(unit_), theme::rule);
  for (const glm::vec2 outward : {glm::vec2(0, -1), {-1, 0}, {0, 1}, {1, 0}})
    draw::line(centre_ + static_cast<float>(unit_) * outward,
               centre_ + (static_cast<float>(unit_) + px(3)) * outward, theme::dim);
  draw::text(box.high - px(3, 1), {1, 1}, fmt::format("×{:g}", scale.exaggeration), theme::dim);
}

glm::vec2 Dial::at(std::uint32_t sample, float radius_mm) const {
  const glm::dvec3 direction = PipePose{}.radial(360.0 * sample / points_);
  return centre_ -
         glm::vec2(glm::dvec2(direction.z, direction.y) * unit_ * scale_.drawn(radius_mm, scale_.radius_mm));
}

void Dial::outline(Profile profile, Rgba colour, std::uint32_t datum, Rgba datum_colour) const {
  std::vector<glm::vec2> outline;
  for (const std::uint32_t sample : plotted_samples(points_)) outline.push_back(at(sample, profile[sample]));
  draw::line(centre_, at(datum, profile[datum]), datum_colour, 1.2F);
  draw::curve(outline, colour, 1.5F, true);
}

void Dial::overlay(Profile fixed, Profile loose, Step step, float limit_mm) const {
  std::vector<float> facing(points_);
  for (std::uint32_t j = 0; j < points_; ++j) facing[j] = loose[facing_sample(j, step, points_)];
  for (const std::uint32_t j : plotted_samples(points_))
    draw::line(at(j, fixed[j]), at(j, facing[j]), gap_colour(fixed[j] - facing[j], limit_mm), 2);
  outline(fixed, theme::fixed_end, 0, theme::fixed_end);
  outline(facing, theme::loose_end, facing_sample(0, step, points_), theme::loose_end);
  const std::uint32_t worst = worst_sample(fixed, loose, step);
  draw::dot(at(worst, fixed[worst]), 3, theme::strong);
}

void Dial::cursor(double degrees) const {
  const glm::vec2 outward =
      -unit_ * glm::dvec2(std::sin(glm::radians(degrees)), std::cos(glm::radians(degrees)));
  draw::line(centre_ + 0.7F * outward, centre_ + 1.12F * outward, theme::strong, 1.5F);
}

double Dial::angle_at(glm::vec2 point) const {
  return glm::degrees(std::atan2(centre_.x - point.x, centre_.y - point.y));
}

void Dial::shade_metal(Profile scanned, float cut_mm) const {
  for (const std::uint32_t sample : plotted_samples(points_))
    if (scanned[sample] < cut_mm)
      draw::line(at(sample, scanned[sample]) + 1.5F * glm::normalize(centre_ - at(sample, cut_mm)) * px(1),
                 at(sample, cut_mm), theme::cut_metal, 2);
}

}  // namespace pipefit
