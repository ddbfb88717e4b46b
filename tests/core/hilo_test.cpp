#include "core/hilo.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/band.hpp"
#include "core/generate.hpp"
#include "core/weld_rule.hpp"
#include "support/assembly.hpp"

namespace pipefit {
namespace {

/// Two profiles as the ends 0 and 1.
Lot pair_of(Profile fixed, Profile loose) {
  Lot lot{.points = static_cast<std::uint32_t>(fixed.size()), .radii = {fixed.begin(), fixed.end()}};
  lot.radii.insert(lot.radii.end(), loose.begin(), loose.end());
  return lot;
}

Fit best_fit(Profile fixed, Profile loose) {
  return WeldRule(pair_of(fixed, loose), PairRule{}).best({0}, {1});
}

std::optional<RotationWindow> rotation_window(Profile fixed, Profile loose, Step step, float limit_mm) {
  return WeldRule(pair_of(fixed, loose), PairRule{}).window({0}, {1}, step, limit_mm);
}

TEST(Hilo, EqualsLopsidedEndsAssembledInThreeDimensions) {
  for (const Step points : std::array<Step, 4>{8, 9, 37, 60}) {
    const Lot lot = generate_lot({Model::seamless, 2, points, points});
    const Profile fixed = lot.profile({0});
    const Profile loose = lot.profile({3});
    const auto curve = WeldRule(pair_of(fixed, loose), PairRule{}).measured_curve({0}, {1});
    for (Step step = 0; step < points; ++step) {
      EXPECT_EQ(curve[step], testing::assembled_hilo(fixed, loose, mark_deg(step, points)));
      EXPECT_EQ(curve[step], hilo_at(fixed, loose, step));
    }
    EXPECT_EQ(best_fit(fixed, loose), best_fit(loose, fixed));
  }
}

TEST(Hilo, TiesGoToTheLowestStep) {
  const std::vector<float> two_lobes{1, 2, 1, 1, 1, 2, 1, 1};  // Fits itself at steps 2 and 6.
  EXPECT_EQ(hilo_at(two_lobes, two_lobes, 6), 0);
  EXPECT_EQ(best_fit(two_lobes, two_lobes), (Fit{0, 2}));
}

TEST(Hilo, LargeMisfitsAreNotCapped) {
  EXPECT_EQ(best_fit(std::vector(8, 1.0F), std::vector(8, 5001.0F)), (Fit{5000, 0}));
}

TEST(Hilo, EllipsesFitToHalfTheDifferenceOfTheirOvalisations) {
  const Lot lot = generate_lot({Model::ellipse, 20, 200, 5});
  const auto ovalisation = [&](End end) {
    const auto [least, most] = std::ranges::minmax(lot.profile(end));
    return most - least;
  };
  for (std::uint32_t i = 1; i < lot.ends(); ++i)
    EXPECT_NEAR(best_fit(lot.profile({0}), lot.profile({i})).hilo,
                std::abs(ovalisation({0}) - ovalisation({i})) / 2, 0.05);
}

TEST(Angles, RotationIsHalfATurnLessTheMark) {
  for (const Step points : std::array<Step, 3>{8, 9, 361})
    for (Step step = 0; step < points; ++step) {
      EXPECT_NEAR(std::remainder(rotation_deg(step, points) + mark_deg(step, points) - 180, 360), 0, 1e-9);
      EXPECT_LT(rotation_deg(step, points), 360);
      EXPECT_EQ(step_for_rotation(rotation_deg(step, points) - 720, points), step);
    }
}

TEST(Window, ReachesFromTheMarkToTheLastPassingRotationOnEachSide) {
  const Lot lot = generate_lot({Model::seamless, 2, 90, 3});
  const Profile fixed = lot.profile({0});
  const Profile loose = lot.profile({2});
  const Fit fit = best_fit(fixed, loose);
  const float limit = fit.hilo + 0.15F;
  const RotationWindow window = rotation_window(fixed, loose, fit.step, limit).value();
  const auto hilo_off_mark = [&](double degrees) {
    return testing::assembled_hilo(fixed, loose, mark_deg(fit.step, 90) + degrees);
  };
  EXPECT_NE(window.below_deg, window.above_deg);
  EXPECT_LE(hilo_off_mark(-window.below_deg), limit);
  EXPECT_GT(hilo_off_mark(-window.below_deg - 4), limit);
  EXPECT_LE(hilo_off_mark(window.above_deg), limit);
  EXPECT_GT(hilo_off_mark(window.above_deg + 4), limit);
  EXPECT_FALSE(rotation_window(fixed, loose, fit.step, fit.hilo / 2));
  EXPECT_TRUE(rotation_window(fixed, loose, fit.step, 100).value().any);
}

TEST(PairIndex, HoldsAtTheLargestLot) {
  EXPECT_EQ(pair_index(0, 1, 40'000), 0);
  EXPECT_EQ(pair_index(1, 2, 40'000), 39'999);
  EXPECT_EQ(pair_index(39'998, 39'999, 40'000), 799'979'999);
  EXPECT_EQ(pair_count(40'000), 799'980'000);
}

}  // namespace
}  // namespace pipefit
