#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/lot.hpp"

namespace pipefit {

/// The few samples of an end from which every rotation's hi-lo is first bounded. Any samples give a
/// true bound; these give a high one.
using Probes = std::array<std::uint16_t, 16>;

Probes choose_probes(Profile profile);
/// One for each end of the lot.
std::vector<Probes> choose_probes(Profiles profiles);

}  // namespace pipefit
