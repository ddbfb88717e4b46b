#include "core/generate.hpp"

#include <gtest/gtest.h>

#include "core/errors.hpp"

namespace pipefit {
namespace {

TEST(Generate, TheSeedDecidesTheLot) {
  for (const std::string_view name : model_names) {
    const Model model = parse_model(name);
    const Lot lot = generate_lot({model, 5, 33, 7});
    EXPECT_EQ(lot.radii.size(), 330);
    EXPECT_EQ(lot.radii, generate_lot({model, 5, 33, 7}).radii);
    EXPECT_NE(lot.radii, generate_lot({model, 5, 33, 8}).radii);
  }
}

TEST(Generate, WeldedPipeHasAPeakAtItsDatum) {
  const Lot lot = generate_lot({Model::welded, 200, 360, 1});
  double peak = 0;
  for (std::uint32_t end = 0; end < lot.ends(); ++end) {
    const Profile profile = lot.profile({end});
    peak += profile[0] - (profile[30] + profile[330]) / 2;
  }
  EXPECT_NEAR(peak / lot.ends(), 0.3, 0.05);
}

TEST(Generate, RefusesLotsPastTheLimits) {
  EXPECT_THROW(generate_lot({.pipes = 1}), InputError);
  EXPECT_THROW(generate_lot({.pipes = 20'001}), InputError);
  EXPECT_THROW(generate_lot({.points = 7}), InputError);
  EXPECT_THROW(generate_lot({.points = 4'097}), InputError);
  EXPECT_THROW(parse_model("square"), InputError);
}

}  // namespace
}  // namespace pipefit
