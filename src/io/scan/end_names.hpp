#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/end.hpp"

namespace pipefit {

struct EndName {
  std::string pipe;
  Side side = Side::north;

  friend auto operator<=>(const EndName&, const EndName&) = default;
};

/// The end that a file such as P0001_N.csv, P0001_EndA.csv or P0001_N_2.csv is named after.
std::optional<EndName> end_named_by(const std::filesystem::path& path);

}  // namespace pipefit
