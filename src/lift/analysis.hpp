#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "lift/clearance.hpp"
#include "lift/modes.hpp"
#include "lift/setup.hpp"
#include "lift/statics.hpp"

namespace pipefit::lift {

struct Analysis {
  Setup setup;
  Statics statics;
  Clearance clearance;  ///< At rest.
  std::vector<Mode> modes;
};

/// On the host, in double. Throws InputError and Cancelled.
Analysis analyse(const Setup& setup, const std::stop_token& stop = {});

/// The lowest, ascending.
std::vector<double> frequencies_hz(const Analysis& analysis, Plane plane, std::size_t most = SIZE_MAX);

}  // namespace pipefit::lift
