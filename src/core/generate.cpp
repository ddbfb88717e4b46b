#include "core/generate.hpp"

#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <tuple>

#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/random.hpp"

namespace pipefit {
namespace {

using std::numbers::pi;

/// One end under construction, sampled by polar angle.
class Outline {
 public:
  explicit Outline(std::uint32_t points) : radii_(points), cosines_(points), sines_(points) {
    for (std::size_t k = 0; k < points; ++k) {
      cosines_[k] = std::cos(angle(k));
      sines_[k] = std::sin(angle(k));
    }
  }

  void reset(double radius) { std::ranges::fill(radii_, radius); }

  template <typename Function>
  void add(Function of_angle) {
    for (std::size_t k = 0; k < radii_.size(); ++k) radii_[k] += of_angle(angle(k));
  }

  void add_lobes(std::size_t lobes, double height, double phase) {
    const double along = height * std::cos(phase);
    const double across = height * std::sin(phase);
    for (std::size_t k = 0; k < radii_.size(); ++k) {
      const std::size_t turned = k * lobes % radii_.size();
      radii_[k] += along * cosines_[turned] - across * sines_[turned];
    }
  }

  /// Rounded to 0.1 µm, as a scanner would print it.
  void append_to(std::vector<float>& radii) const {
    for (const double radius : radii_) radii.push_back(static_cast<float>(std::round(radius * 1e4) / 1e4));
  }

 private:
  double angle(std::size_t k) const {
    return 2 * pi * static_cast<double>(k) / static_cast<double>(radii_.size());
  }

  std::vector<double> radii_, cosines_, sines_;
};

constexpr double ellipse_radius_mm = 10;

void draw_ellipse(Outline& end, double ovalisation, Random& random) {
  const double major = ellipse_radius_mm + ovalisation / 2;
  const double minor = ellipse_radius_mm - ovalisation / 2;
  const double phase = random.angle();
  end.reset(0);
  end.add([&](double angle) {
    return major * minor / std::hypot(minor * std::cos(angle - phase), major * std::sin(angle - phase));
  });
}

void draw_noise(Outline& end, Random& random) {
  end.reset(140);
  end.add([&](double /*angle*/) { return random.uniform(-1, 1); });
}

void draw_lobed(Outline& end, double radius, double ovality, double roughness, Random& random) {
  end.reset(radius);
  end.add([&](double /*angle*/) { return random.normal(0.02); });
  for (std::size_t lobes = 2; lobes <= 8; ++lobes) {
    const double height = random.rayleigh(lobes == 2 ? ovality : roughness / std::pow(lobes, 1.5));
    end.add_lobes(lobes, height, random.angle());
  }
}

void draw_welded(Outline& end, double bore, Random& random) {
  draw_lobed(end, bore + random.normal(0.08), 0.52, 0.3, random);  // Mean ovality 0.65 mm.
  end.add_lobes(12, random.rayleigh(0.025), 0);                    // The expander's segments.
  const double peak = 0.3 + random.normal(0.05);
  const double half_width = 3 * pi / 180;  // At half height.
  end.add([&](double angle) {
    const double from_seam = std::remainder(angle, 2 * pi) / half_width;
    return peak * std::exp2(-from_seam * from_seam);
  });
}

/// A wall that is thicker on one side. It has a random stream of its own, so that the bores keep their bits.
void add_outside(Lot& lot, Model model, std::uint64_t seed) {
  const double nominal = nominal_wall_mm(model);
  const auto [spread, eccentricity] =
      model == Model::welded ? std::pair(0.006, 0.05) : std::pair(0.02, model == Model::ellipse ? 0.03 : 0.5);
  Random random(~seed);
  Outline wall(lot.points);
  double mean = 0;
  for (End end; end.index < lot.ends(); ++end.index) {
    if (end.side() == Side::north) mean = nominal * (1 + random.normal(spread));
    wall.reset(mean);
    const double height = random.rayleigh(eccentricity / std::sqrt(pi / 2));
    wall.add_lobes(1, height, random.angle());
    wall.add([bore = lot.profile(end).begin()](double /*angle*/) mutable { return *bore++; });
    wall.append_to(lot.outside);
  }
}

/// Rising evenly from 0 to 3 over the pipes, shuffled.
std::vector<double> ovalisations(std::uint32_t pipes, Random& random) {
  std::vector<double> values(pipes);
  for (std::uint32_t i = 0; i < pipes; ++i) values[i] = 3.0 * i / (pipes - 1);
  for (std::uint32_t i = pipes - 1; i > 0; --i) std::swap(values[i], values[random.below(i + 1)]);
  return values;
}

}  // namespace

double nominal_wall_mm(Model model) {
  return model == Model::welded ? 12.7 : model == Model::ellipse ? 1.5 : 21.95;
}

bool is_generated_ellipse(Profile radii) {
  if (radii.empty() || !(std::abs(radii.front() - ellipse_radius_mm) < 2)) return false;
  // About an ellipse's centre, 1/r² is a constant and a wave of two lobes.
  const auto count = static_cast<double>(radii.size());
  const std::complex<double> turn = std::polar(1.0, 4 * pi / count);
  double mean = 0;
  std::complex<double> lobes, wave = 1;
  for (const double radius : radii) {
    const double share = 1 / (radius * radius * count);
    mean += share;
    lobes += 2 * share * wave;
    wave *= turn;
  }
  constexpr double rounding_mm = 0.001;
  wave = std::conj(lobes);
  for (const double radius : radii) {
    if (!(std::abs(1 / std::sqrt(mean + wave.real()) - radius) < rounding_mm)) return false;
    wave *= turn;
  }
  const double axes = 1 / std::sqrt(mean - std::abs(lobes)) + 1 / std::sqrt(mean + std::abs(lobes));
  return std::abs(axes / 2 - ellipse_radius_mm) < rounding_mm;
}

Lot generate_lot(const LotRecipe& recipe) {
  limits::check_pipe_count(recipe.pipes);
  limits::check_point_count(recipe.points);
  Random random(recipe.seed);
  const auto ovalisation = ovalisations(recipe.pipes, random);
  Lot lot{.points = recipe.points, .lengths_m = std::vector(recipe.pipes, default_pipe_length_m)};
  lot.radii.reserve(std::size_t{2} * recipe.pipes * recipe.points);
  Outline end(recipe.points);
  for (Pipe pipe = 0; pipe < recipe.pipes; ++pipe) {
    lot.names.push_back(fmt::format("P{:04}", pipe + 1));
    const double size = random.normal(1);  // Shared by the pipe's two ends.
    for (int side = 0; side < 2; ++side) {
      switch (recipe.model) {
        case Model::ellipse:
          draw_ellipse(end, ovalisation[pipe], random);
          break;
        case Model::random:
          draw_noise(end, random);
          break;
        case Model::seamless:
          draw_lobed(end, 140 + 0.35 * size + random.normal(0.15), 0.35, 0.5, random);
          break;
        case Model::welded:
          draw_welded(end, 292.1 + 0.2 * size, random);
          break;
      }
      end.append_to(lot.radii);
    }
  }
  if (recipe.has_outside) add_outside(lot, recipe.model, recipe.seed);
  return lot;
}

std::string_view name_of(Model model) {
  return name_in(model_names, model);
}

Model parse_model(std::string_view name) {
  return parse_name<Model>(name, model_names, "model");
}

}  // namespace pipefit
