#include "lift/statics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pipefit::lift {
namespace {

std::vector<Prop> support_props(const Setup& setup) {
  const double length = length_of(setup);
  std::vector<Prop> props;
  for (std::size_t i = 0; i < setup.supports.size(); ++i) {
    const auto& [kind, at, height] = setup.supports[i];
    props.push_back({std::min(at, length), height, kind == SupportKind::clamp, i});
  }
  std::ranges::sort(props, {}, &Prop::at_m);
  return props;
}

/// At least 8 segments to a span, where it has room for them.
std::vector<double> node_positions(const Setup& setup, std::span<const Prop> supports) {
  const double length = length_of(setup);
  const double longest_segment = std::min(1.6, length / 48);
  const auto welds = welds_of(setup);
  auto weld = welds.begin();
  std::vector<double> nodes{0};
  for (std::size_t span = 0; span <= supports.size(); ++span) {
    const double end = span < supports.size() ? supports[span].at_m : length;
    const double segment = std::min(longest_segment, std::max((end - nodes.back()) / 8, 2 * min_gap_m));
    const auto extend_to = [&](double to) {
      const double from = nodes.back();
      const int count = static_cast<int>(std::ceil((to - from) / segment - 1e-6));
      for (int i = 1; i <= count; ++i) nodes.push_back(std::lerp(from, to, static_cast<double>(i) / count));
    };
    for (; weld != welds.end() && *weld < end; ++weld)
      if (std::min(*weld - nodes.back(), end - *weld) >= min_gap_m) extend_to(*weld);
    extend_to(end);
  }
  return nodes;
}

/// The supports, and the ground under every node that is clear of them.
std::vector<Prop> with_ground(std::span<const Prop> supports, std::span<const double> nodes,
                              double height_m) {
  std::vector<Prop> props(supports.begin(), supports.end());
  for (const double at : nodes) {
    const auto next = std::ranges::lower_bound(supports, at - min_gap_m / 2, {}, &Prop::at_m);
    if (next == supports.end() || next->at_m > at + min_gap_m / 2) props.push_back({at, height_m});
  }
  std::ranges::sort(props, {}, &Prop::at_m);
  return props;
}

/// The greatest `value(piece, x)`, which is a polynomial of low degree on each piece, or the size of one.
template <typename Value>
Peak peak_of(const Beam& beam, const Value& value) {
  constexpr int samples = 16;
  Peak peak;
  for (const Piece& piece : beam.pieces()) {
    Peak best{value(piece, piece.from_m), piece.from_m};
    const auto consider = [&](double at) {
      at = std::clamp(at, piece.from_m, piece.to_m);
      if (const double found = value(piece, at); found > best.value) best = {found, at};
    };
    double step = (piece.to_m - piece.from_m) / samples;
    for (int i = 1; i <= samples; ++i) consider(piece.from_m + i * step);
    for (int halving = 0; halving < 16; ++halving) {
      step /= 2;
      const double centre = best.at_m;
      consider(centre - step);
      consider(centre + step);
    }
    // Of twin peaks, report the first and not the one that rounding favours.
    if (best.value > peak.value * (1 + 1e-9)) peak = best;
  }
  return peak;
}

Peak sag_of(const Beam& beam, std::vector<Prop> bearing) {
  // Ground that catches a span between two supports does not make that span sag less.
  const auto is_support = [](const Prop& prop) { return prop.support.has_value(); };
  if (const auto first = std::ranges::find_if(bearing, is_support); first != bearing.end()) {
    const auto last = std::find_if(bearing.rbegin(), bearing.rend(), is_support).base();
    bearing.erase(std::remove_if(first, last, [&](const Prop& prop) { return !is_support(prop); }), last);
  }
  const auto chord_height = [&](double at) {
    if (bearing.size() == 1 || (at < bearing.front().at_m && bearing.front().clamped))
      return bearing.front().height_m;
    if (at > bearing.back().at_m && bearing.back().clamped) return bearing.back().height_m;
    const auto to = std::ranges::lower_bound(bearing.begin() + 1, bearing.end() - 1, at, {}, &Prop::at_m);
    const auto from = to - 1;
    return std::lerp(from->height_m, to->height_m, (at - from->at_m) / (to->at_m - from->at_m));
  };
  return peak_of(
      beam, [&](const Piece& piece, double at) { return chord_height(at) - beam.cut(piece, at).height_m; });
}

/// The moment jumps at a clamp, and a weld there must stand the greater side.
double moment_at(const Beam& beam, double at_m) {
  constexpr double nudge_m = 1e-8;
  const double before = beam.cut(at_m - nudge_m).moment_nm;
  const double after = beam.cut(at_m + nudge_m).moment_nm;
  return std::abs(before) > std::abs(after) ? before : after;
}

void add_loads(Statics& statics, const Beam& beam, std::span<const Prop> supports) {
  statics.supports.resize(supports.size());
  for (const Prop& prop : supports)
    statics.supports[*prop.support].gap_m = std::max(beam.cut(prop.at_m).height_m - prop.height_m, 0.0);
  for (std::size_t i = 0; i < statics.bearing.size(); ++i) {
    const Prop& prop = statics.bearing[i];
    const double load = prop.clamped ? beam.load_n(i) : std::max(beam.load_n(i), 0.0);
    const double jump =
        beam.cut(beam.pieces()[i], prop.at_m).moment_nm - beam.pieces()[i + 1].start.moment_nm;
    if (prop.support)
      statics.supports[*prop.support] = {.bears = true, .load_n = load, .moment_nm = prop.clamped ? jump : 0};
    else
      statics.ground_load_n += load;
  }
}

std::vector<double> lift_off_points(const Setup& setup, const Statics& statics,
                                    std::span<const Prop> supports) {
  const auto is = [&](const Prop& prop, SupportKind kind) {
    return prop.support && setup.supports[*prop.support].kind == kind;
  };
  // Whether the pipe is lifted between `rest` and the next bearing prop, or the end at `end_m` if none.
  const auto rises = [&](const Prop& rest, const Prop* next, double end_m) {
    if (next != nullptr && (rest.support ? is(*next, SupportKind::hook) && next->height_m > rest.height_m
                                         : next->support.has_value()))
      return true;
    const double far = next != nullptr ? next->at_m : end_m;
    const auto first = std::ranges::lower_bound(supports, std::min(rest.at_m, far), {}, &Prop::at_m);
    const auto last = std::ranges::upper_bound(supports, std::max(rest.at_m, far), {}, &Prop::at_m);
    return std::any_of(first, last, [&](const Prop& prop) {
      return is(prop, SupportKind::skid) && !statics.supports[*prop.support].bears;
    });
  };
  const auto& bearing = statics.bearing;
  const double length = length_of(setup);
  std::vector<double> points;
  for (std::size_t i = 0; i < bearing.size(); ++i) {
    if (bearing[i].clamped || is(bearing[i], SupportKind::hook)) continue;
    if (rises(bearing[i], i > 0 ? &bearing[i - 1] : nullptr, 0) ||
        rises(bearing[i], i + 1 < bearing.size() ? &bearing[i + 1] : nullptr, length))
      points.push_back(bearing[i].at_m);
  }
  return points;
}

std::vector<std::string> warnings_for(const Setup& setup, const Statics& statics) {
  std::vector<std::string> warnings;
  if (statics.yields)
    warnings.push_back(fmt::format("the stress at {:.2f} m is {:.1f} MPa, past the yield stress of {:g} MPa",
                                   statics.stress_pa.at_m, statics.stress_pa.value / 1e6,
                                   setup.steel.yield_pa / 1e6));
  if (statics.slope.value > max_small_slope)
    warnings.push_back(
        fmt::format("the slope at {:.2f} m is {:.2f}, and small-deflection theory holds only up to {:g}",
                    statics.slope.at_m, statics.slope.value, max_small_slope));
  if (statics.bearing.size() == 1 && !statics.bearing.front().clamped)
    warnings.emplace_back("the stalk balances on one support, and the least push will tip it");
  return warnings;
}

}  // namespace

Statics solve_statics(const Setup& setup) {
  validate(setup);
  const Section section = section_of(setup);
  const double length = length_of(setup);
  const auto supports = support_props(setup);
  const auto nodes = node_positions(setup, supports);

  Statics statics{.weight_n = section.weight_n_m * length};
  statics.bearing = bearing_props(
      section, length, setup.ground_bears ? with_ground(supports, nodes, -setup.skid_height_m) : supports);
  const Beam beam(section, length, statics.bearing);
  add_loads(statics, beam, supports);
  for (const double at : nodes) {
    const Cut cut = beam.cut(at);
    statics.line.push_back({at, cut.height_m, cut.slope, -moment_at(beam, at) / section.modulus_m3});
  }
  for (const double at : welds_of(setup)) {
    const double stress = std::abs(moment_at(beam, at)) / section.modulus_m3;
    statics.welds.push_back({at, stress, stress > setup.steel.yield_pa});
  }
  statics.lift_off_m = lift_off_points(setup, statics, supports);
  statics.sag_m = sag_of(beam, statics.bearing);
  statics.stress_pa = peak_of(beam, [&](const Piece& piece, double at) {
    return std::abs(beam.cut(piece, at).moment_nm) / section.modulus_m3;
  });
  statics.slope =
      peak_of(beam, [&](const Piece& piece, double at) { return std::abs(beam.cut(piece, at).slope); });
  statics.yields = statics.stress_pa.value > setup.steel.yield_pa;
  statics.warnings = warnings_for(setup, statics);
  return statics;
}

}  // namespace pipefit::lift
