#pragma once

// The yard's rules as users spell them. Each parser throws InputError, and reads back what spelt() gives.

#include "core/plan_options.hpp"
#include "project/value.hpp"

namespace pipefit {

/// Degrees up to 180, or a length such as "100mm". "none" is 0.
Angle parse_angle(Value value);
/// FROM-TO:MM[:NAME]
Zone parse_zone(Value value);
/// PIPE@N
Pin parse_pin(Value value);

std::string spelt(const Angle& angle);
std::string spelt(const Zone& zone);
std::string spelt(const Pin& pin);
/// The entries of a list, parted by commas.
std::string in_a_line(std::string lines);

}  // namespace pipefit
