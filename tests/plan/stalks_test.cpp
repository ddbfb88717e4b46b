#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <limits>
#include <numeric>

#include "core/random.hpp"
#include "plan/stalks.hpp"
#include "plan/table_plan.hpp"
#include "support/error_of.hpp"

namespace pipefit::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// Of the lot in delivery order.
String cut_into(const Lot& lot, std::optional<std::uint32_t> stalks, std::optional<double> length_m) {
  PairTable table = ladder(std::vector<float>(lot.pipes()));
  TablePlan plan(lot, table, {.method = Method::delivery});
  plan.options.stalks = stalks;
  plan.options.stalk_length_m = length_m;
  cut_stalks(plan.string, plan.rules());
  return plan.string;
}

/// For each number of stalks, the least longest stalk over every way to cut.
std::vector<double> least_longest_stalks(const std::vector<double>& lengths) {
  std::vector<double> least(lengths.size() + 1, std::numeric_limits<double>::infinity());
  for (std::size_t cuts = 0; cuts < std::size_t{1} << (lengths.size() - 1); ++cuts) {
    double longest = 0;
    double stalk = 0;
    for (std::size_t pipe = 0; pipe < lengths.size(); ++pipe) {
      longest = std::max(longest, stalk += lengths[pipe]);
      if ((cuts >> pipe) % 2 == 1) stalk = 0;
    }
    least[std::popcount(cuts) + 1] = std::min(least[std::popcount(cuts) + 1], longest);
  }
  return least;
}

TEST(Stalks, EqualEnumeration) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Lot lot = small_lot(2 + random.below(9));
    for (double& length : lot.lengths_m) length = 1 + random.below(48) / 4.0;

    const auto least = least_longest_stalks(lot.lengths_m);
    const auto expect_stalks = [&](const String& cut, std::size_t count) {
      ASSERT_EQ(cut.stalks.size(), count);
      double longest = 0;
      std::uint32_t first = 0;
      for (const Stalk& stalk : cut.stalks) {
        const auto lengths =
            std::span(lot.lengths_m).subspan(std::exchange(first, first + stalk.count), stalk.count);
        EXPECT_GT(stalk.count, 0);
        EXPECT_EQ(cut.length_m(lot, stalk), std::reduce(lengths.begin(), lengths.end()));
        longest = std::max(longest, cut.length_m(lot, stalk));
      }
      EXPECT_EQ(longest, least[count]);
      EXPECT_EQ(first, lot.pipes());
    };
    for (std::uint32_t count = 1; count <= lot.pipes(); ++count)
      expect_stalks(cut_into(lot, count, {}), count);
    const double within = least.back() + random.below(120) / 4.0;
    expect_stalks(cut_into(lot, {}, within), std::ranges::find_if(least, [&](double length) {
                                               return length <= within;
                                             }) - least.begin());
  }
}

TEST(Stalks, AreEvenAndTakeALengthThatFitsExactly) {
  const Lot lot = small_lot(10);
  const String plan = cut_into(lot, {}, 36.6);
  ASSERT_EQ(plan.stalks.size(), 4);
  for (const Stalk& stalk : plan.stalks)
    EXPECT_THAT((std::array{24.4, 36.6}), Contains(plan.length_m(lot, stalk)));
  EXPECT_THAT(error_of([&] { cut_into(lot, 3, 36.6); }), HasSubstr("needs 4 stalks"));
  EXPECT_THAT(error_of([&] { cut_into(lot, {}, 12); }), HasSubstr("P0001"));
}

}  // namespace
}  // namespace pipefit::testing
