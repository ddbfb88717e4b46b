#include "bench/lift_bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "core/errors.hpp"
#include "core/random.hpp"
#include "core/spread.hpp"
#include "core/stopwatch.hpp"
#include "lift/host_stepper.hpp"
#include "lift/simulation.hpp"

namespace pipefit::lift {
namespace {

constexpr float frame_s = 1.0F / 60;

double median_ms(int runs, const std::function<void()>& work) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const Stopwatch stopwatch;
    work();
    times.push_back(stopwatch.ms());
  }
  return Spread(times).median();
}

void verify(std::string_view what, double error, double allowed) {
  if (!(error <= allowed))
    throw MachineError(
        fmt::format("{} is wrong by {:g}, where {:g} is allowed, so it was not timed", what, error, allowed));
}

/// Compares each vertical mode's frequency with the Rayleigh quotient of its shape. Summing over the nodes
/// costs the shortest waves about 4%.
double worst_frequency_error(const Analysis& analysis) {
  const auto nodes = rest_nodes(analysis.statics);
  const Section section = section_of(analysis.setup);
  double worst = 0;
  for (const Mode& mode : analysis.modes) {
    double stiffness = 0;
    double mass = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      stiffness += section.rigidity_nm2 * std::pow(mode.shape[i].curvature, 2) * nodes[i].share_m;
      mass += section.mass_kg_m * std::pow(mode.shape[i].deflection, 2) * nodes[i].share_m;
    }
    const double hz = std::sqrt(stiffness / mass) / (2 * std::numbers::pi);
    if (mode.plane == Plane::vertical) worst = std::max(worst, std::abs(hz / mode.frequency_hz - 1));
  }
  return worst;
}

void bench_analysis(opencl::Device& device, BenchFigures& figures) {
  const Setup setup = bench_stalk(figures.size.pipes);
  const Analysis analysis = analyse(setup);
  double load = 0;
  for (const SupportState& support : analysis.statics.supports) load += support.load_n;
  verify("the sum of the support loads", std::abs(load / analysis.statics.weight_n - 1), 1e-6);
  verify("the frequency of a mode", worst_frequency_error(analysis), 0.08);

  figures.stalk_modes = analysis.modes.size();
  figures.statics_ms = median_ms(9, [&] { solve_statics(setup); });
  figures.modes_ms = median_ms(3, [&] { solve_modes(setup, analysis.statics); });

  Simulation simulation(device, device.make_queue(), analysis);
  simulation.drag(0, {0, 1, 0.5});
  for (int frame = 0; frame < 10; ++frame) simulation.step(frame_s);
  std::vector<glm::dvec3> points;
  for (const Node& node : simulation.read_nodes()) points.emplace_back(node.position);
  const Clearance expected = find_clearance(surroundings_of(setup), points, simulation.positions_m());
  verify("the clearance on " + device.name(),
         std::abs(simulation.clearance().stalks->distance_m - expected.stalks->distance_m), 1e-4);
}

void bench_step(opencl::Device& device, BenchFigures& figures) {
  const Basis basis = synthetic_basis(figures.size.nodes, figures.size.modes, 1);
  const Conditions conditions{.line_load_n_m = {100, -300, 200}};
  const Hand hand{.share = 0.5F, .target = {0, 1, 1}, .stiffness_n_m = 100};
  Random random(2);
  std::vector<ModeState> states(figures.size.modes);
  for (ModeState& state : states) state = {random.uniform(-1, 1), random.uniform(-1, 1)};

  const cl::CommandQueue queue = device.make_queue();
  Stepper stepper(device, queue, basis, sums_for(device));
  stepper.set_conditions(conditions);
  stepper.set_states(states);
  HostStepper<double> reference(basis, conditions, states);
  HostStepper<float> baseline(basis, conditions, states);
  for (int step = 0; step < 3; ++step) {
    stepper.step(frame_s, hand);
    reference.step(frame_s, hand);
    baseline.step(frame_s, hand);
  }
  constexpr double allowed = 1e-4;
  figures.greatest_error = greatest_difference(stepper.read_nodes(), reference.nodes());
  verify("the step on " + device.name(), figures.greatest_error, allowed);
  verify("the step on the host", greatest_difference(baseline.nodes(), reference.nodes()), allowed);

  figures.step_bytes = 3 * static_cast<double>(std::span(basis.phi).size_bytes());
  figures.step_ms = median_ms(31, [&] {
    stepper.step(frame_s, hand);
    queue.finish();
  });
  figures.host_step_ms = median_ms(9, [&] { baseline.step(frame_s, hand); });
}

}  // namespace

Setup bench_stalk(std::size_t pipes) {
  Setup setup{.pipe_lengths_m = std::vector(pipes, 12.2)};
  setup.supports = default_skids(setup);
  setup.supports.push_back({SupportKind::hook, 1, 1});
  setup.neighbours = {{length_of(setup), -1.2}, {length_of(setup), 1.2}};
  return setup;
}

BenchFigures bench(opencl::Device& device, const BenchSize& size) {
  BenchFigures figures{.size = size};
  bench_analysis(device, figures);
  bench_step(device, figures);
  return figures;
}

}  // namespace pipefit::lift
