#include "lift/setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/errors.hpp"

namespace pipefit::lift {
namespace {

/// Lengths that were summed or typed in decimal may miss by this much.
constexpr double rounding_m = 1e-9;

void require_range(std::string_view what, double value, double low, double high, std::string_view unit) {
  if (!(value >= low && value <= high))
    throw InputError(fmt::format("{} must be {:g} to {:g}{}, not {:g}", what, low, high, unit, value));
}

void validate_pipe(const Setup& setup) {
  if (setup.pipe_lengths_m.empty() || setup.pipe_lengths_m.size() > max_pipes)
    throw InputError(fmt::format("a lift takes 1 to {} pipes, not {}: choose another stalk or run of pipes",
                                 max_pipes, setup.pipe_lengths_m.size()));
  require_range("the stalk's length", length_of(setup), min_length_m, max_length_m, " m");
  for (const double length : setup.pipe_lengths_m)
    require_range("a pipe's length", length, min_gap_m, max_length_m, " m");
  require_range("the outside diameter", setup.outside_diameter_m * 1e3, 10, 5'000, " mm");
  require_range("the wall", setup.wall_m * 1e3, 0.1, setup.outside_diameter_m * 1e3 / 2, " mm");
  require_range("Young's modulus", setup.steel.youngs_modulus_pa / 1e9, 0.1, 1'000, " GPa");
  require_range("the density", setup.steel.density_kg_m3, 100, 25'000, " kg/m³");
  require_range("the yield stress", setup.steel.yield_pa / 1e6, 1, 5'000, " MPa");
}

void validate_supports(const Setup& setup) {
  if (setup.supports.empty())
    throw InputError("the stalk is unsupported: add a clamp, or skids or hooks on both sides of its middle");
  if (setup.supports.size() > max_supports)
    throw InputError(
        fmt::format("a lift takes at most {} supports, not {}", max_supports, setup.supports.size()));
  const double length = length_of(setup);
  for (const auto& [kind, at, height] : setup.supports) {
    if (!(at >= 0 && at <= length + rounding_m))
      throw InputError(
          fmt::format("the {} at {:g} m is beyond the end of the stalk: place it from 0 to {:g} m",
                      name_of(kind), at, length));
    require_range(fmt::format("the height of the {} at {:g} m", name_of(kind), at), height,
                  setup.ground_bears ? -setup.skid_height_m : -max_height_m, max_height_m, " m");
  }
  auto sorted = setup.supports;
  std::ranges::stable_sort(sorted, {}, &Support::at_m);
  for (std::size_t i = 1; i < sorted.size(); ++i)
    if (sorted[i].at_m - sorted[i - 1].at_m < min_gap_m - rounding_m)
      throw InputError(fmt::format(
          "two supports are at one point, the {} at {:g} m and the {} at {:g} m: keep them {:g} m apart",
          name_of(sorted[i - 1].kind), sorted[i - 1].at_m, name_of(sorted[i].kind), sorted[i].at_m,
          min_gap_m));
}

/// Supports at most `span_m` apart, as far as `most` allows, with `overhang` of a span beyond each end.
std::vector<Support> spread(Support support, double length_m, double span_m, double overhang,
                            std::size_t most) {
  const auto count = static_cast<std::size_t>(std::clamp(
      std::ceil(length_m / span_m + 1 - 2 * overhang - rounding_m), 2.0, static_cast<double>(most)));
  const double spacing = length_m / (static_cast<double>(count - 1) + 2 * overhang);
  std::vector<Support> supports;
  for (std::size_t i = 0; i < count; ++i) {
    support.at_m = (static_cast<double>(i) + overhang) * spacing;
    supports.push_back(support);
  }
  return supports;
}

}  // namespace

Section section_of(const Setup& setup) {
  const double outer = setup.outside_diameter_m / 2;
  const double inner = outer - setup.wall_m;
  const double area = std::numbers::pi * (outer * outer - inner * inner);
  const double second_moment = area * (outer * outer + inner * inner) / 4;
  return {.mass_kg_m = area * setup.steel.density_kg_m3,
          .weight_n_m = area * setup.steel.density_kg_m3 * gravity,
          .rigidity_nm2 = setup.steel.youngs_modulus_pa * second_moment,
          .modulus_m3 = second_moment / outer};
}

double length_of(const Setup& setup) {
  return std::accumulate(setup.pipe_lengths_m.begin(), setup.pipe_lengths_m.end(), 0.0);
}

std::vector<double> welds_of(const Setup& setup) {
  std::vector<double> welds(setup.pipe_lengths_m.size());
  std::partial_sum(setup.pipe_lengths_m.begin(), setup.pipe_lengths_m.end(), welds.begin());
  if (!welds.empty()) welds.pop_back();
  return welds;
}

double ground_level(const Setup& setup) {
  return -setup.skid_height_m - setup.outside_diameter_m / 2;
}

void validate(const Setup& setup) {
  validate_pipe(setup);
  require_range("the damping ratio", setup.damping_ratio, 0, 1, "");
  require_range("the sling length", setup.sling_length_m, 0.1, max_height_m, " m");
  require_range("the skid height", setup.skid_height_m, 0, max_height_m, " m");
  validate_supports(setup);
  if (setup.neighbours.size() > max_neighbours)
    throw InputError(
        fmt::format("a lift takes at most {} other stalks, not {}", max_neighbours, setup.neighbours.size()));
  for (const Neighbour& neighbour : setup.neighbours) {
    require_range("another stalk's length", neighbour.length_m, min_gap_m, 1e6, " m");
    require_range("another stalk's sideways offset", neighbour.offset_m, -1e6, 1e6, " m");
  }
}

std::vector<Support> default_skids(const Setup& setup) {
  validate_pipe(setup);
  constexpr double sag_m = 0.01;
  constexpr double longest_span_m = 12.5;
  const Section section = section_of(setup);
  const double span = std::pow(384 * section.rigidity_nm2 * sag_m / (5 * section.weight_n_m), 0.25);
  return spread({SupportKind::skid}, length_of(setup), std::min(span, longest_span_m), 0.4,
                max_supports * 3 / 4);
}

std::vector<Support> default_hooks(const Setup& setup, double height_m) {
  validate_pipe(setup);
  const Section section = section_of(setup);
  // An inner span's moment is wl²/12, and an overhang of l/√6 has the same.
  const double span = std::sqrt(12 * section.modulus_m3 * setup.steel.yield_pa / 4 / section.weight_n_m);
  auto hooks =
      spread({SupportKind::hook, 0, height_m}, length_of(setup), span, 1 / std::sqrt(6.0), max_supports / 4);
  for (Support& hook : hooks) {
    const auto is_in_the_way = [&](const Support& other) {
      return std::abs(other.at_m - hook.at_m) < min_gap_m;
    };
    while (std::ranges::any_of(setup.supports, is_in_the_way)) hook.at_m += 2 * min_gap_m;
  }
  return hooks;
}

std::vector<Neighbour> neighbours_in_row(std::span<const double> lengths_m, std::size_t chosen,
                                         double spacing_m) {
  std::vector<Neighbour> neighbours;
  for (std::size_t i = 0; i < lengths_m.size(); ++i)
    if (i != chosen)
      neighbours.push_back(
          {lengths_m[i], (static_cast<double>(i) - static_cast<double>(chosen)) * spacing_m});
  return neighbours;
}

}  // namespace pipefit::lift
