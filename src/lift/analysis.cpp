#include "lift/analysis.hpp"

namespace pipefit::lift {

Analysis analyse(const Setup& setup, const std::stop_token& stop) {
  Analysis analysis{.setup = setup, .statics = solve_statics(setup)};
  analysis.clearance = find_clearance(setup, analysis.statics);
  analysis.modes = solve_modes(setup, analysis.statics, stop);
  return analysis;
}

std::vector<double> frequencies_hz(const Analysis& analysis, Plane plane, std::size_t most) {
  std::vector<double> frequencies;
  for (const Mode& mode : analysis.modes)
    if (mode.plane == plane && frequencies.size() < most) frequencies.push_back(mode.frequency_hz);
  return frequencies;
}

}  // namespace pipefit::lift
