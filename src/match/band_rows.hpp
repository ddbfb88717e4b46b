#pragma once

#include <algorithm>

#include "core/band.hpp"

namespace pipefit {

/// The band from row `first` on: whole blocks of `block` rows, at least one, holding at most `pairs`.
inline Rows next_band(std::uint32_t first, std::uint32_t ends, std::uint32_t block, std::uint64_t pairs) {
  const auto grown = [&](Rows rows) { return Rows{first, std::min(rows.last + block, ends - 1), ends}; };
  Rows rows = grown({first, first, ends});
  while (rows.last < ends - 1 && grown(rows).pairs() <= pairs) rows = grown(rows);
  return rows;
}

}  // namespace pipefit
