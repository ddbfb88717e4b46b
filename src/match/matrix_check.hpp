#pragma once

#include <map>
#include <stop_token>
#include <utility>
#include <vector>

#include "core/band.hpp"
#include "core/pair_rule.hpp"

namespace pipefit {

/// Checks engines on one lot without keeping a matrix: a seeded sample of pairs, from the first row to
/// the last, against the scalar reference; and every row's checksum against the first engine to give it.
class MatrixCheck {
 public:
  /// Throws Cancelled.
  explicit MatrixCheck(Profiles profiles, const PairRule& rule = {}, const std::stop_token& stop = {});

  bool agrees(const Band& band);
  std::size_t sampled_pairs() const { return sample_.size(); }

 private:
  std::map<std::pair<std::uint32_t, std::uint32_t>, Fit> sample_;
  std::vector<std::uint64_t> row_sums_;
};

}  // namespace pipefit
