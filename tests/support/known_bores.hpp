#pragma once

// Scans of bores whose true profiles are known, read by following each refusal's advice.

#include "support/advice.hpp"

namespace pipefit::testing {

using Steps = std::initializer_list<std::string>;
/// The bore of an end, by its number from 0, at an angle.
using Bores = std::function<double(int end, double degrees)>;
/// The rows of an end's file.
using EndText = std::function<std::string(int end)>;

inline double true_bore(int end, double degrees) {
  return lopsided(degrees, end);
}

inline std::string each_angle(const std::function<std::string(double)>& row, double last = 358,
                              double step = 2) {
  std::string text;
  for (int k = 0; k * step <= last; ++k) text += row(k * step);
  return text;
}

inline PreparedLot from_files(const EndText& text, Steps steps = {}, const ScanOptions& given = {}) {
  const TempDir folder;
  for (int end = 0; end < 4; ++end)
    folder.write(fmt::format("{}_{}.csv", "AB"[end / 2], "NS"[end % 2]), text(end));
  return after_advice(
      [&](const ScanOptions& options) {
        return prepare_lot(read_survey(std::array{folder.path()}, options), options);
      },
      steps, given);
}

inline PreparedLot from_bores(const Bores& bores, int points, Steps steps = {}, const ScanOptions& given = {},
                              int pipes = 2) {
  std::string text = wide_header(points);
  for (int end = 0; end < 2 * pipes; ++end)
    text += wide_row(fmt::format("{},{}", "ABCDEFGH"[end / 2], "NS"[end % 2]), points,
                     [&](double degrees) { return bores(end, degrees); });
  return after_advice([&](const ScanOptions& options) { return prepared_from(text, options); }, steps, given);
}

/// Every end has the profile that its `bores` give when they are written plainly.
inline void expect_profiles(const PreparedLot& prepared, const Bores& bores = true_bore,
                            double tolerance = 0.004) {
  const Lot truth = from_bores(bores, static_cast<int>(prepared.lot.points)).lot;
  ASSERT_EQ(prepared.lot.radii.size(), truth.radii.size());
  for (std::size_t k = 0; k < truth.radii.size(); ++k)
    ASSERT_NEAR(prepared.lot.radii[k], truth.radii[k], tolerance) << k;
}

inline std::string xy(double radius, double degrees) {
  return fmt::format("{:.4f},{:.4f}", radius * std::cos(radians(degrees)),
                     radius * std::sin(radians(degrees)));
}

}  // namespace pipefit::testing
