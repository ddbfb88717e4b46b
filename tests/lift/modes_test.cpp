#include <numbers>

#include "core/errors.hpp"
#include "lift/analysis.hpp"
#include "lift/stalks.hpp"

namespace pipefit::lift {
namespace {

using std::numbers::pi;

const Section tube = section_of(Setup{});

/// The frequency for which ω = coefficient · sqrt(EI / μL⁴).
double hz(double coefficient, double length_m) {
  return coefficient * std::sqrt(tube.rigidity_nm2 / tube.mass_kg_m) / (length_m * length_m * 2 * pi);
}

TEST(Modes, MatchTheClosedForms) {
  const auto cantilever = frequencies_hz(analyse(stalk(2, {clamp(0)})), Plane::sideways);
  expect_close(cantilever[0], hz(3.516015, 24.4), 1e-5);
  expect_close(cantilever[1], hz(22.034492, 24.4), 1e-5);
  expect_close(cantilever[2], hz(61.697214, 24.4), 1e-5);

  const Analysis span = analyse(stalk(2, {skid(0), skid(24.4)}));
  const auto vertical = frequencies_hz(span, Plane::vertical);
  ASSERT_EQ(vertical.size(), 13);
  for (int n = 1; n <= 13; ++n) expect_close(vertical[n - 1], hz(n * n * pi * pi, 24.4), 1e-4);
  const double peak = std::sqrt(2 / (tube.mass_kg_m * 24.4));
  for (std::size_t i = 0; i < span.statics.line.size(); ++i) {
    const double sine = peak * std::sin(pi * span.statics.line[i].at_m / 24.4);
    EXPECT_NEAR(std::abs(span.modes[0].shape[i].deflection), sine, 1e-5 * peak);
    EXPECT_NEAR(std::abs(span.modes[0].shape[i].curvature) * std::pow(24.4 / pi, 2), sine, 1e-3 * peak);
  }
  EXPECT_NEAR(span.modes[0].damping_ratio, 0.02, 1e-9);
  EXPECT_NEAR(span.modes[4].damping_ratio, 0.02, 1e-6);
}

TEST(Modes, AHundredEqualSpansHaveAHundredInTheFirstBand) {
  lift::Setup setup = stalk(100, {});
  for (int i = 0; i <= 100; ++i) setup.supports.push_back(skid(i * pipe_m));
  const auto vertical = frequencies_hz(analyse(setup), Plane::vertical);
  expect_close(vertical[0], hz(pi * pi, pipe_m));
  expect_close(vertical[50],
               hz(15.418206, pipe_m));  // That of a span pinned at one end and clamped at the other.
  EXPECT_LT(vertical[99], hz(22.373285, pipe_m));
  expect_close(vertical[100], hz(4 * pi * pi, pipe_m));
}

TEST(Modes, RepeatedFrequenciesAllAppearWithOrthogonalShapes) {
  lift::Setup setup = stalk(6, {});
  for (int i = 0; i <= 6; ++i) setup.supports.push_back(clamp(i * pipe_m));
  Analysis analysis = analyse(setup);
  std::erase_if(analysis.modes, [](const Mode& mode) { return mode.plane != Plane::vertical; });
  const auto& line = analysis.statics.line;
  for (std::size_t a = 0; a < 12; ++a) {
    expect_close(analysis.modes[a].frequency_hz, hz(a < 6 ? 22.373285 : 61.672823, pipe_m));
    for (std::size_t b = 0; b <= a; ++b) {
      double mass = 0;
      for (std::size_t i = 1; i < line.size(); ++i)
        mass += tube.mass_kg_m * (line[i].at_m - line[i - 1].at_m) * analysis.modes[a].shape[i].deflection *
                analysis.modes[b].shape[i].deflection;
      EXPECT_NEAR(mass, a == b ? 1 : 0, 0.01);
    }
  }
}

TEST(Modes, AHangingStalkSwingsAsAPendulum) {
  const Analysis analysis = analyse(stalk(1, {hook(0, 2), hook(pipe_m, 2)}));
  const double pendulum_hz = std::sqrt(gravity / analysis.setup.sling_length_m) / (2 * pi);
  expect_close(frequencies_hz(analysis, Plane::sideways)[0], pendulum_hz);
  expect_close(frequencies_hz(analysis, Plane::sideways)[1], std::sqrt(3) * pendulum_hz);
  expect_close(frequencies_hz(analysis, Plane::vertical)[0], 11.4395);
}

TEST(Modes, CanBeCancelled) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(analyse(stalk(1, {clamp(0)}), source.get_token()), Cancelled);
}

}  // namespace
}  // namespace pipefit::lift
