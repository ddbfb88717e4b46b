#include "lift/beam.hpp"

#include <algorithm>
#include <cassert>

namespace pipefit::lift {
namespace {

/// Balances the moments at each prop. `load` is the weight per metre over EI.
std::vector<double> slopes_at(std::span<const Prop> props, double length_m, double load) {
  const std::size_t count = props.size();
  if (count == 1) return {0.0};
  std::vector<double> diagonal(count);
  std::vector<double> coupling(count);  // With the next prop.
  std::vector<double> slopes(count);    // The right-hand side, until it is solved in place.
  const double left = props.front().at_m;
  const double right = length_m - props.back().at_m;
  slopes.front() += load * left * left / 2;
  slopes.back() -= load * right * right / 2;
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const double span = props[i + 1].at_m - props[i].at_m;
    const double from_rise = 6 * (props[i + 1].height_m - props[i].height_m) / (span * span);
    diagonal[i] += 4 / span;
    diagonal[i + 1] += 4 / span;
    coupling[i] = props[i].clamped || props[i + 1].clamped ? 0 : 2 / span;
    slopes[i] += from_rise - load * span * span / 12;
    slopes[i + 1] += from_rise + load * span * span / 12;
  }
  for (std::size_t i = 1; i < count; ++i) {
    const double factor = coupling[i - 1] / diagonal[i - 1];
    diagonal[i] -= factor * coupling[i - 1];
    slopes[i] -= factor * slopes[i - 1];
  }
  double next = 0;
  for (std::size_t i = count; i-- > 0;)
    next = slopes[i] = props[i].clamped ? 0 : (slopes[i] - coupling[i] * next) / diagonal[i];
  return slopes;
}

}  // namespace

Beam::Beam(const Section& section, double length_m, std::span<const Prop> props) : section_(section) {
  assert(!props.empty());
  const double weight = section.weight_n_m;
  const double rigidity = section.rigidity_nm2;
  const auto slopes = slopes_at(props, length_m, weight / rigidity);
  pieces_.reserve(props.size() + 1);

  const double left = props.front().at_m;
  const double droop = weight * left * left * left / rigidity;
  pieces_.push_back(
      {0, left, {props.front().height_m - (slopes.front() + droop / 8) * left, slopes.front() + droop / 6}});
  for (std::size_t i = 0; i + 1 < props.size(); ++i) {
    const double span = props[i + 1].at_m - props[i].at_m;
    const double chord = (props[i + 1].height_m - props[i].height_m) / span;
    const double here = slopes[i] - chord;
    const double there = slopes[i + 1] - chord;
    pieces_.push_back({props[i].at_m,
                       props[i + 1].at_m,
                       {.height_m = props[i].height_m,
                        .slope = slopes[i],
                        .moment_nm = -rigidity * (4 * here + 2 * there) / span - weight * span * span / 12,
                        .shear_n = 6 * rigidity * (here + there) / (span * span) + weight * span / 2}});
  }
  const double right = length_m - props.back().at_m;
  pieces_.push_back({props.back().at_m,
                     length_m,
                     {props.back().height_m, slopes.back(), -weight * right * right / 2, weight * right}});
}

Cut Beam::cut(const Piece& piece, double at_m) const {
  const double s = at_m - piece.from_m;
  const double weight = section_.weight_n_m;
  const auto [height, slope, moment, shear] = piece.start;
  const double bend = s / section_.rigidity_nm2;
  return {.height_m = height + s * (slope + bend * (moment / 2 + s * (shear / 6 - s * weight / 24))),
          .slope = slope + bend * (moment + s * (shear / 2 - s * weight / 6)),
          .moment_nm = moment + s * (shear - s * weight / 2),
          .shear_n = shear - s * weight};
}

Cut Beam::cut(double at_m) const {
  return cut(*std::ranges::upper_bound(pieces_.begin(), pieces_.end() - 1, at_m, {}, &Piece::to_m), at_m);
}

double Beam::load_n(std::size_t prop) const {
  return pieces_[prop + 1].start.shear_n - cut(pieces_[prop], pieces_[prop].to_m).shear_n;
}

}  // namespace pipefit::lift
