#include "clean/survey.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pipefit {
namespace {

bool same(double a, double b) {
  return std::abs(a - b) <= 1e-4 || (std::isnan(a) && std::isnan(b));
}

}  // namespace

void Scan::mirror() {
  if (form == Form::even && !radii.empty()) std::reverse(radii.begin() + 1, radii.end());
  if (form == Form::even && !outside.empty()) std::reverse(outside.begin() + 1, outside.end());
  for (float& angle : angles) angle = -angle;
  for (Point& point : points) point.y = -point.y;
}

bool Scan::has_outside_of(const Scan& other) const {
  return outside_is_wall == other.outside_is_wall && std::ranges::equal(outside, other.outside, same);
}

bool Scan::has_samples_of(const Scan& other) const {
  return form == other.form && form != Form::missing && std::ranges::equal(radii, other.radii, same) &&
         std::ranges::equal(angles, other.angles, same) &&
         std::ranges::equal(points, other.points,
                            [&](Point a, Point b) { return same(a.x, b.x) && same(a.y, b.y); });
}

std::string_view Input::direction() const {
  constexpr std::array<std::string_view, 4> phrases{"counter-clockwise", "North ends clockwise",
                                                    "South ends clockwise", "both ends clockwise"};
  return clockwise ? name_in(phrases, *clockwise) : "direction not recorded";
}

void Survey::put_first(const std::vector<std::uint32_t>& surveyed) {
  std::vector<SurveyedPipe> all = std::exchange(pipes, {});
  for (const std::uint32_t place : surveyed) pipes.push_back(std::move(all[place]));
  for (std::uint32_t place = 0; place < all.size(); ++place)
    if (!std::ranges::binary_search(surveyed, place)) pipes.push_back(std::move(all[place]));
}

void Survey::add_layout(const FileLayout& layout) {
  const auto same = std::ranges::find_if(layouts, [&](const FileLayout& known) {
    return known.columns == layout.columns && known.choices == layout.choices;
  });
  if (same == layouts.end()) return layouts.push_back(layout);
  if (same->file != layout.file) same->files += layout.files;
}

}  // namespace pipefit
