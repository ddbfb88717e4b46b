#include "core/lobes.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/generate.hpp"
#include "core/weld_rule.hpp"

namespace pipefit {
namespace {

TEST(OrderByShape, PutsEveryEndOnceBesideEndsThatFitItBetterThanThoseOfItsDiameter) {
  for (const Model model : {Model::ellipse, Model::seamless}) {
    const Lot lot = generate_lot({model, 150, 48, 1});
    const auto misfit_of_neighbours = [&](const std::vector<End>& order) {
      double sum = 0;
      for (std::size_t at = 1; at < order.size(); ++at)
        sum += WeldRule(lot, PairRule{}).best(order[at - 1], order[at]).hilo;
      return sum;
    };
    std::vector<End> by_diameter = first_ends(lot.ends());
    std::ranges::sort(by_diameter, {}, [&](End end) { return mean_radius(lot.profile(end)); });
    const std::vector<End> by_shape = ends_by_shape(lot);
    EXPECT_TRUE(std::ranges::is_permutation(by_shape, by_diameter));
    if (model == Model::seamless) {
      EXPECT_LT(misfit_of_neighbours(by_shape), 0.9 * misfit_of_neighbours(by_diameter));
    }
    EXPECT_LT(misfit_of_neighbours(by_shape), 0.7 * misfit_of_neighbours(first_ends(lot.ends())));
  }
}

}  // namespace
}  // namespace pipefit
