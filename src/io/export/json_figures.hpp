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

inline void add_end(Json& object, const char* pipe_key, const char* end_key, const Lot& lot, End end) {
  object[pipe_key] = lot.names[end.pipe()];
  object[end_key] = std::string(1, end.letter());
}

}  // namespace pipefit
