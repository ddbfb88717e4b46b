#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <tuple>

#include "core/end.hpp"

namespace pipefit {

struct EndName {
  std::string pipe;
  Side side = Side::north;

  bool is_lettered = false;  ///< It is called A or B, which makes it no other end.

  friend bool operator==(const EndName& a, const EndName& b) { return a.pipe == b.pipe && a.side == b.side; }
  friend auto operator<=>(const EndName& a, const EndName& b) {
    return std::tie(a.pipe, a.side) <=> std::tie(b.pipe, b.side);
  }
};

/// The end that a file such as P0001_N.csv, P0001_EndA.csv or P0001_N_2.csv is named after.
std::optional<EndName> end_named_by(const std::filesystem::path& path);

}  // namespace pipefit
