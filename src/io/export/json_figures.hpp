#pragma once

// What the JSON reports share.

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/lot.hpp"

namespace pipefit {

using Json = nlohmann::ordered_json;

inline double rounded(double value, double parts) {
  return std::round(value * parts) / parts + 0.0;  // The sum turns -0 into 0.
}

/// The shortest decimal that is this float: 0.4285 and not 0.4284999966621399.
inline double as_printed(float value) {
  double parts = 1;
  for (int decimals = 0; decimals < 22; ++decimals, parts *= 10)
    if (const double decimal = std::nearbyint(value * parts) / parts; static_cast<float>(decimal) == value)
      return decimal;
  return value;
}

inline void add_end(Json& object, const char* pipe_key, const char* end_key, const Lot& lot, End end) {
  object[pipe_key] = lot.names[end.pipe()];
  object[end_key] = std::string(1, end.letter());
}

}  // namespace pipefit
