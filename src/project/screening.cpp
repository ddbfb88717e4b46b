#include "project/screening.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

constexpr double none = std::numeric_limits<double>::infinity();

template <auto figure>
double as_printed(const PreparedLot& prepared, End end) {
  return std::round(figure(prepared, end) * 1e5) / 1e5;
}

template <auto member>
constexpr auto reported =
    as_printed<[](const PreparedLot& prepared, End end) { return prepared.ends[end.index].*member; }>;

/// A float resolves radii to about 15 nm, so a wall of 20 mm must not read as 19.99998.
template <auto member>
double wall_figure(const PreparedLot& prepared, End end) {
  return std::round(wall_of(prepared.lot, end).*member * 1e4) / 1e4;
}

Range unlimited(const Tolerances& /*tolerances*/) {
  return {-none, none};
}

constexpr std::array figures{
    EndFigure{"diameter_mm", "Bore", false, reported<&EndReport::diameter_mm>,
              [](const Tolerances& t) { return t.bore_mm.value_or(unlimited(t)); }},
    EndFigure{"out_of_roundness_mm", "Out of round", false, reported<&EndReport::out_of_roundness_mm>,
              [](const Tolerances& t) { return Range{-none, t.out_of_roundness_mm.value_or(none)}; }},
    EndFigure{"outside_diameter_mm", "Outside", true, reported<&EndReport::outside_diameter_mm>,
              [](const Tolerances& t) { return t.outside_mm.value_or(unlimited(t)); }},
    EndFigure{"outside_out_of_roundness_mm", "Outside out of round", true,
              reported<&EndReport::outside_out_of_roundness_mm>,
              [](const Tolerances& t) { return Range{-none, t.outside_out_of_roundness_mm.value_or(none)}; }},
    EndFigure{"wall_min_mm", "Least wall", true, wall_figure<&Wall::least_mm>,
              [](const Tolerances& t) { return Range{t.min_wall_mm.value_or(-none), none}; }},
    EndFigure{"wall_mean_mm", "Mean wall", true, wall_figure<&Wall::mean_mm>, unlimited},
    EndFigure{"wall_max_mm", "Greatest wall", true, wall_figure<&Wall::greatest_mm>,
              [](const Tolerances& t) { return Range{-none, t.max_wall_mm.value_or(none)}; }},
};

}  // namespace

std::span<const EndFigure> end_figures() {
  return figures;
}

std::vector<std::string_view> out_of_tolerance(const PreparedLot& prepared, End end,
                                               const Tolerances& tolerances) {
  std::vector<std::string_view> keys;
  for (const EndFigure& figure : figures) {
    const Range limits = figure.limits(tolerances);
    if (limits == unlimited(tolerances) || !prepared.ends[end.index].is_scanned()) continue;
    const double value = figure.is_known(prepared.lot, end) ? figure.of(prepared, end) : std::nan("");
    if (!(value >= limits.least && value <= limits.most)) keys.push_back(figure.key);
  }
  return keys;
}

std::string reason_to_hold(const PreparedLot& prepared, Pipe pipe, const Tolerances& tolerances) {
  for (const End end : {End::of(pipe, Side::north), End::of(pipe, Side::south)})
    for (const std::string_view key : out_of_tolerance(prepared, end, tolerances)) {
      const EndFigure& figure = *std::ranges::find(figures, key, &EndFigure::key);
      const std::string label = prepared.lot.label(end);
      if (!figure.is_known(prepared.lot, end)) {
        if (key != "wall_min_mm") return label + " has no outside to judge";
        continue;
      }
      std::string title(figure.title);
      title.front() = static_cast<char>(std::tolower(title.front()));
      const double value = figure.of(prepared, end);
      const auto [least, most] = figure.limits(tolerances);
      return fmt::format("{}: {} {} mm, {} {}", label, title, value, value < least ? "under" : "over",
                         value < least ? least : most);
    }
  return "";
}

void check_tolerances(const Lot& lot, const Tolerances& tolerances) {
  const std::string_view option = tolerances.outside_mm                    ? "outside-range"
                                  : tolerances.outside_out_of_roundness_mm ? "max-outside-out-of-roundness"
                                  : tolerances.min_wall_mm                 ? "min-wall"
                                  : tolerances.max_wall_mm                 ? "max-wall"
                                                                           : "";
  if (!option.empty()) need_outside(lot, option);
}

}  // namespace pipefit
