#include "match/matrix_check.hpp"

#include <algorithm>
#include <bit>

#include "core/errors.hpp"
#include "core/random.hpp"
#include "match/reference_engine.hpp"

namespace pipefit {
namespace {

std::uint64_t checksum(const Band& band, std::uint32_t row) {
  const std::uint64_t first = row_start(row, band.rows.ends) - band.rows.first_pair();
  std::uint64_t sum = 0;
  for (std::uint64_t at = first; at < first + band.rows.ends - row - 1; ++at)
    sum = (std::rotl(sum, 23) ^
           (std::uint64_t{std::bit_cast<std::uint32_t>(band.hilo[at])} << 16 | band.steps[at])) *
          0x9E3779B97F4A7C15;
  return sum;
}

}  // namespace

MatrixCheck::MatrixCheck(Profiles profiles, const PairRule& rule, const std::stop_token& stop) {
  const std::uint32_t last = profiles.ends() - 1;
  sample_ = {{{0, 1}, {}}, {{0, last}, {}}, {{last - 1, last}, {}}};
  const std::uint32_t affordable = std::clamp(200'000'000 / profiles.points / profiles.points, 16U, 2000U);
  Random random(1);
  for (std::uint32_t drawn = 0; drawn < affordable; ++drawn) {
    const std::uint32_t row = random.below(last);
    sample_[{row, row + 1 + random.below(last - row)}] = {};
  }
  for (auto& [pair, fit] : sample_) {
    throw_if_cancelled(stop);
    fit = reference_fit(profiles, rule, {pair.first}, {pair.second});
  }
}

bool MatrixCheck::agrees(const Band& band) {
  bool same = std::all_of(
      sample_.lower_bound({band.rows.first, 0}), sample_.lower_bound({band.rows.last, 0}),
      [&](const auto& entry) { return band.at(entry.first.first, entry.first.second) == entry.second; });
  for (std::uint32_t row = band.rows.first; row < band.rows.last; ++row) {
    const std::uint64_t sum = checksum(band, row);
    if (row == row_sums_.size()) row_sums_.push_back(sum);
    same = same && row_sums_[row] == sum;
  }
  return same;
}

}  // namespace pipefit
