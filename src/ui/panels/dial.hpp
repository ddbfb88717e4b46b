#pragma once

#include "ui/panels/widgets.hpp"

namespace pipefit {

/// Every sample, or as many as a plot can show.
std::vector<std::uint32_t> plotted_samples(std::uint32_t points);
Rgba gap_colour(float gap_mm, float limit_mm);

/// An end seen from the front, with its datum at the top.
class Dial {
 public:
  /// Draws its face, with room for either of two ends.
  Dial(const Scale& scale, const Rect& box, Profile fixed, Profile loose);

  void outline(Profile profile, Rgba colour, std::uint32_t datum, Rgba datum_colour) const;
  /// Both ends as they meet, with the step between them and its worst point.
  void overlay(Profile fixed, Profile loose, Step step, float limit_mm) const;
  /// What lies between a scanned bore and its cut.
  void shade_metal(Profile scanned, float cut_mm) const;

  /// A mark on the rim, at this angle counter-clockwise from the datum.
  void cursor(double degrees) const;
  double angle_at(glm::vec2 point) const;

 private:
  glm::vec2 at(std::uint32_t sample, float radius_mm) const;

  Scale scale_;
  std::uint32_t points_;
  glm::vec2 centre_;
  double unit_;
};

}  // namespace pipefit
