#include "lift/modes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "lift/band_eigen.hpp"

namespace pipefit::lift {
namespace {

constexpr std::size_t extra_modes = 12;
constexpr double elements_per_half_wave = 8;

struct Joint {
  double at_m = 0;
  const Prop* prop = nullptr;
};

/// The elements follow the props that bear and not the nodes of the centre line: a span cut into thousands
/// of elements would lose its lowest modes to rounding.
struct Mesh {
  std::vector<Joint> joints;
  std::size_t modes = extra_modes;
};

Mesh mesh_for(const Setup& setup, const std::vector<Prop>& bearing) {
  const double length = length_of(setup);
  std::vector<Joint> corners;
  if (bearing.front().at_m >= min_gap_m) corners.push_back({0});
  for (const Prop& prop : bearing) corners.push_back({prop.at_m, &prop});
  if (length - bearing.back().at_m >= min_gap_m) corners.push_back({length});
  const auto on_ground = [&](std::size_t i) {
    return corners[i].prop != nullptr && !corners[i].prop->support;
  };
  const auto lies_flat = [&](std::size_t i) { return on_ground(i - 1) && on_ground(i); };

  Mesh mesh{.joints = {corners.front()}};
  double free_m = 0;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    if (lies_flat(i)) continue;
    free_m += corners[i].at_m - corners[i - 1].at_m;
    ++mesh.modes;
  }
  const double element = std::max(free_m / (elements_per_half_wave * static_cast<double>(mesh.modes)),
                                  std::min(setup.outside_diameter_m / 8, free_m / 32));
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const double from = corners[i - 1].at_m;
    const double span = corners[i].at_m - from;
    const int count = lies_flat(i) ? 1 : static_cast<int>(std::ceil(span / element));
    for (int k = 1; k < count; ++k) mesh.joints.push_back({from + span * k / count});
    mesh.joints.push_back(corners[i]);
  }
  return mesh;
}

/// The matrices of a beam with unit rigidity and unit mass per metre.
struct System {
  /// For the deflection and slope of each joint in turn, its row; none if it is held.
  std::vector<std::optional<std::size_t>> rows;
  BandMatrix stiffness;
  BandMatrix mass;
};

void add_element(System& system, std::size_t joint, double l) {
  using Matrix = std::array<std::array<double, 4>, 4>;
  static constexpr Matrix stiffness{{{12, 6, -12, 6}, {6, 4, -6, 2}, {-12, -6, 12, -6}, {6, 2, -6, 4}}};
  static constexpr Matrix mass{{{156, 22, 54, -13}, {22, 4, 13, -3}, {54, 13, 156, -22}, {-13, -3, -22, 4}}};
  for (std::size_t a = 0; a < 4; ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      const auto row = system.rows[2 * joint + a];
      const auto column = system.rows[2 * joint + b];
      if (!row || !column) continue;
      const double scale = (a % 2 == 1 ? l : 1) * (b % 2 == 1 ? l : 1);
      system.stiffness[*row][*row - *column] += stiffness[a][b] * scale / (l * l * l);
      system.mass[*row][*row - *column] += mass[a][b] * scale * l / 420;
    }
  }
}

System assemble(const Setup& setup, const Statics& statics, const std::vector<Joint>& joints, Plane plane) {
  const double rigidity = section_of(setup).rigidity_nm2;
  System system;
  const auto add_unknown = [&](bool held, double spring) {
    system.rows.push_back(held ? std::nullopt : std::optional(system.stiffness.size()));
    if (!held) system.stiffness.push_back({spring / rigidity});
  };
  for (const auto& [at, prop] : joints) {
    const bool swings = plane == Plane::sideways && prop != nullptr && prop->support &&
                        setup.supports[*prop->support].kind == SupportKind::hook;
    add_unknown(prop != nullptr && !swings,
                swings ? statics.supports[*prop->support].load_n / setup.sling_length_m : 0);
    // A stalk that balances on one point rights itself only as it would if slung by its top.
    const bool balances = prop != nullptr && statics.bearing.size() == 1;
    add_unknown(prop != nullptr && prop->clamped,
                balances ? statics.weight_n * setup.outside_diameter_m / 2 : 0);
  }
  system.mass.resize(system.stiffness.size());
  for (std::size_t i = 0; i + 1 < joints.size(); ++i)
    add_element(system, i, joints[i + 1].at_m - joints[i].at_m);
  return system;
}

/// Evaluates the elements' cubics at the nodes of `line`.
std::vector<ModePoint> shape_along(const std::vector<Station>& line, const std::vector<Joint>& joints,
                                   const System& system, const std::vector<double>& vector, double scale) {
  std::vector<ModePoint> shape;
  shape.reserve(line.size());
  std::size_t joint = 0;
  const auto unknown = [&](std::size_t k) {
    const auto row = system.rows[2 * joint + k];
    return row ? scale * vector[*row] : 0;
  };
  for (const Station& station : line) {
    while (joint + 2 < joints.size() && joints[joint + 1].at_m <= station.at_m) ++joint;
    const double l = joints[joint + 1].at_m - joints[joint].at_m;
    const double s = station.at_m - joints[joint].at_m;
    const double chord = (unknown(2) - unknown(0)) / l;
    const double square = (3 * chord - 2 * unknown(1) - unknown(3)) / l;
    const double cube = (unknown(1) + unknown(3) - 2 * chord) / (l * l);
    shape.push_back({static_cast<float>(unknown(0) + s * (unknown(1) + s * (square + s * cube))),
                     static_cast<float>(unknown(1) + s * (2 * square + 3 * s * cube)),
                     static_cast<float>(2 * square + 6 * s * cube)});
  }
  return shape;
}

}  // namespace

std::vector<Mode> solve_modes(const Setup& setup, const Statics& statics, const std::stop_token& stop) {
  const Section section = section_of(setup);
  const Mesh mesh = mesh_for(setup, statics.bearing);
  std::vector<Mode> modes;
  for (const Plane plane : {Plane::vertical, Plane::sideways}) {
    const System system = assemble(setup, statics, mesh.joints, plane);
    const std::size_t count = std::min(mesh.modes, system.mass.size());
    for (const auto& [value, vector] : lowest_eigenpairs(system.stiffness, system.mass, count, stop))
      modes.push_back({.plane = plane,
                       .frequency_hz = std::sqrt(value * section.rigidity_nm2 / section.mass_kg_m) /
                                       (2 * std::numbers::pi),
                       .shape = shape_along(statics.line, mesh.joints, system, vector,
                                            1 / std::sqrt(section.mass_kg_m))});
  }
  // Rayleigh damping, which has the set-up's ratio at the lowest mode and at the third vertical one.
  const double high = modes.at(2).frequency_hz;
  std::ranges::stable_sort(modes, {}, &Mode::frequency_hz);
  const double low = modes.front().frequency_hz;
  for (Mode& mode : modes)
    mode.damping_ratio =
        setup.damping_ratio * (low * high / mode.frequency_hz + mode.frequency_hz) / (low + high);
  return modes;
}

}  // namespace pipefit::lift
