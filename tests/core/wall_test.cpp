#include "core/wall.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/cut.hpp"
#include "core/families.hpp"
#include "core/generate.hpp"

namespace pipefit {
namespace {

/// Round bores of 140 and 140.2 mm, an oval one, and a round one again, all in the same eccentric outside.
Lot worked_lot() {
  Lot lot = generate_lot({.pipes = 2, .points = 360});
  lot.radii.clear();
  for (int end = 0; end < 4; ++end)
    for (int degrees = 0; degrees < 360; ++degrees) {
      const double angle = degrees * std::numbers::pi / 180;
      lot.radii.push_back(static_cast<float>(end == 1   ? 140 + 0.5 * std::cos(2 * angle)
                                             : end == 2 ? 140.2
                                                        : 140));
      lot.outside.push_back(static_cast<float>(160 + 0.5 * std::cos(angle)));
    }
  return lot;
}

TEST(Wall, TheWorkedWeld) {
  EXPECT_NEAR(stress_concentration(3, 20, 1000), 1.39066, 1e-5);
  const Lot lot = worked_lot();
  for (const auto& [mark, outside, offset, scf] :
       {std::tuple{0, 0.0, 0.1, 1.01216}, {90, 0.7071, 0.4536, 1.05407}, {180, 1.0, 0.6, 1.07212}}) {
    const auto step = static_cast<Step>(180 - mark);
    ASSERT_EQ(mark_deg(step, 360), mark);
    const WallFigures figures = WallPair(lot, {0}, {2}).figures(step);
    EXPECT_NEAR(figures.outside_hilo_mm, outside, 1e-4);
    EXPECT_NEAR(figures.midwall_offset_mm, offset, 1e-4);
    EXPECT_NEAR(figures.scf, scf, 1e-5);
  }
}

TEST(Wall, TheWorkedCut) {
  const CutFigures cut = cut_figures(worked_lot(), {1}, 140.2F);
  EXPECT_EQ(cut.diameter_mm, 280.4);
  EXPECT_NEAR(cut.metal_mm2, 239.2, 0.05);
  EXPECT_NEAR(cut.depth_mm, 0.7, 1e-4);
  EXPECT_DOUBLE_EQ(cut.clean_up, 226.0 / 360);
  EXPECT_NEAR(cut.wall_left_mm, 19, 1e-4);
}

TEST(Wall, TheQuickTestOfALimitAgreesWithTheFigures) {
  const Lot lot = generate_lot({Model::seamless, 4, 37, 2, true});
  for (End loose{2}; loose.index < lot.ends(); ++loose.index) {
    WallPair pair(lot, {0}, loose);
    const WallFigures edge = pair.figures(5);
    for (const WallLimits& limits : {WallLimits{edge.outside_hilo_mm}, WallLimits{{}, edge.scf}})
      for (Step step = 0; step < 37; ++step)
        EXPECT_EQ(pair.keeps(step, limits), pair.figures(step).keeps(limits));
  }
}

TEST(Wall, RangesRuleOutManyPairsButNoneThatKeepsTheLimits) {
  const Lot lot = generate_lot({Model::seamless, 20, 37, 2, true});
  std::array<int, 2> ruled_out{};
  for (End loose{2}; loose.index < lot.ends(); ++loose.index) {
    const auto rules_out = [&](const WallLimits& limits) {
      return WallRanges(lot, {0}).rule_out({lot, loose}, limits);
    };
    for (Step step = 0; step < 37; ++step) {
      const WallFigures figures = WallPair(lot, {0}, loose).figures(step);
      EXPECT_FALSE(rules_out({figures.outside_hilo_mm, figures.scf}));
    }
    ruled_out[0] += rules_out({0.3F}) ? 1 : 0;
    ruled_out[1] += rules_out({{}, 1.03}) ? 1 : 0;
  }
  EXPECT_GT(std::ranges::min(ruled_out), 10);
}

TEST(Wall, AGeneratedOutsideLeavesTheBoresAsTheyWere) {
  for (const auto& [model, nominal] : {std::pair{Model::seamless, 21.95}, {Model::welded, 12.7}}) {
    const Lot lot = generate_lot({model, 200, 36, 4, true});
    EXPECT_EQ(lot.radii, generate_lot({model, 200, 36, 4}).radii);
    double mean = 0;
    for (End end; end.index < lot.ends(); ++end.index) mean += wall_of(lot, end).mean_mm / lot.ends();
    EXPECT_NEAR(mean, nominal, 0.1);
  }
}

TEST(Families, OfGeneratedLots) {
  using Counts = std::array<std::size_t, 3>;
  for (const auto& [model, limit, counts] : {std::tuple{Model::seamless, 1.0F, Counts{16, 265, 5}},
                                             {Model::seamless, 1.5F, {19, 86, 39}},
                                             {Model::seamless, 2.0F, {11, 17, 106}},
                                             {Model::welded, 1.0F, {13, 317, 2}},
                                             {Model::welded, 1.5F, {14, 192, 21}},
                                             {Model::welded, 2.0F, {10, 97, 74}}}) {
    const Families families = find_families(generate_lot({model, 200}), limit);
    EXPECT_EQ((Counts{families.count, families.wide_ends(), families.any_order_pipes()}), counts);
  }
}

TEST(Families, AgreeWithEveryRotationAndEverySubset) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const Lot lot = generate_lot({Model::seamless, 7, 12, seed});
    const float limit = 1 + 0.04F * static_cast<float>(seed);
    const Families families = find_families(lot, limit);
    std::array<unsigned, 7> misfits{};
    for (End a; a.index < lot.ends(); ++a.index)
      for (End b; b.index < lot.ends(); ++b.index)
        for (Step step = 0; step < 12; ++step) {
          if (hilo_at(lot.profile(a), lot.profile(b), step) <= limit) continue;
          EXPECT_TRUE(families.ends[a.index].family == 0 ||
                      families.ends[a.index].family != families.ends[b.index].family);
          if (a.pipe() != b.pipe()) misfits.at(a.pipe()) |= 1U << b.pipe();
        }
    const auto all_fit = [&](unsigned set) {
      for (Pipe pipe = 0; pipe < 7; ++pipe)
        if ((set >> pipe & 1) != 0 && (misfits.at(pipe) & set) != 0) return false;
      return true;
    };
    int most = 0;
    unsigned chosen = 0;
    for (unsigned set = 0; set < 128; ++set) most = std::max(most, all_fit(set) ? std::popcount(set) : 0);
    for (Pipe pipe = 0; pipe < 7; ++pipe) chosen |= families.any_order[pipe] ? 1U << pipe : 0;
    EXPECT_TRUE(all_fit(chosen)) << seed;
    EXPECT_EQ(std::popcount(chosen), most) << seed;
  }
}

}  // namespace
}  // namespace pipefit
