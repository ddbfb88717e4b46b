#include "core/lot.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "core/errors.hpp"

namespace pipefit {

std::string_view Lot::side_name(End end) const {
  constexpr std::array<std::string_view, 4> all{"North", "South", "A", "B"};
  return all.at(end.index % 2 + (!is_lettered.empty() && is_lettered[end.pipe()] ? 2 : 0));
}

std::string Lot::label(End end) const {
  return names[end.pipe()] + ' ' + side_name(end).front();
}

std::vector<std::string> Lot::labels(std::span<const End> ends) const {
  std::vector<std::string> all(ends.size());
  std::ranges::transform(ends, all.begin(), [&](End end) { return label(end); });
  return all;
}

std::vector<std::string> Lot::names_of(std::span<const Pipe> pipes) const {
  std::vector<std::string> all(pipes.size());
  std::ranges::transform(pipes, all.begin(), [&](Pipe pipe) { return names[pipe]; });
  return all;
}

std::optional<Pipe> Lot::find(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Pipe>(found - names.begin());
}

std::vector<Pipe> Lot::rack() const {
  std::vector<Pipe> all = racked;
  for (Pipe pipe = 0; racked.empty() && pipe < pipes(); ++pipe) all.push_back(pipe);
  std::erase_if(all, [&](Pipe pipe) { return is_item(pipe); });
  return all;
}

Wall wall_of(const Lot& lot, End end) {
  const Profile bore = lot.profile(end), outside = lot.outside_of(end);
  Wall wall{std::numeric_limits<double>::infinity(), 0, 0};
  for (std::size_t k = 0; k < bore.size(); ++k) {
    const double here = double{outside[k]} - bore[k];
    wall = {std::min(wall.least_mm, here), wall.mean_mm + here / lot.points,
            std::max(wall.greatest_mm, here)};
  }
  return wall;
}

bool has_nominal_walls(const Lot& lot) {
  int balance = 0;
  for (End end; end.index < lot.ends(); ++end.index)
    if (lot.has_outside(end)) balance += wall_of(lot, end).is_constant() ? 1 : -1;
  return balance > 0;
}

void need_outside(const Lot& lot, std::string_view option) {
  if (lot.outside.empty())
    throw InputError(
        fmt::format("--{} needs the outside, and no scan has a usable one: add outside_radius_mm or wall_mm",
                    option),
        option);
}

double mean_radius(Profile profile) {
  return std::accumulate(profile.begin(), profile.end(), 0.0) / static_cast<double>(profile.size());
}

}  // namespace pipefit
