#include "match/partner_search.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "core/errors.hpp"
#include "match/cpu_engine.hpp"
#include "match/matched_lot.hpp"
#include "match/reference_engine.hpp"
#include "support/awkward_lots.hpp"

namespace pipefit {
namespace {

std::span<float> radii_of(Lot& lot, std::uint32_t end) {
  return std::span(lot.radii).subspan(std::size_t{end} * lot.points, lot.points);
}

/// Each makes a generated lot hard for bounds, cut-offs or ties.
constexpr std::array<void (*)(Lot&), 8> spoilers{
    [](Lot&) {},
    [](Lot& lot) { lot = testing::awkward_lot(lot.pipes(), lot.points, lot.points); },
    [](Lot& lot) {  // Identical pipes.
      for (std::uint32_t end = 2; end < lot.ends(); ++end)
        std::ranges::copy(lot.profile({end % 2}), radii_of(lot, end).begin());
    },
    [](Lot& lot) {  // Two sizes, of which one has too few ends to fill a list.
      for (std::uint32_t end = 0; end < lot.ends(); end += 5)
        for (float& radius : radii_of(lot, end)) radius += 152;
    },
    [](Lot& lot) {  // Outliers: a huge end, a huge spike, and a tiny end.
      for (float& radius : radii_of(lot, 3)) radius *= 60'000;
      radii_of(lot, 4)[1] = 9e6F;
      for (float& radius : radii_of(lot, 7)) radius *= 1e-30F;
    },
    [](Lot& lot) {  // Two sizes, which Live's scatter has taken about zero and below it.
      for (std::uint32_t end = 0; end < lot.ends(); ++end)
        for (float& radius : radii_of(lot, end)) radius -= end % 2 == 0 ? 140 : 200;
    },
    [](Lot& lot) {  // A coarse scanner.
      for (float& radius : lot.radii) radius = std::round(radius * 8) / 8;
    },
    [](Lot& lot) {  // Round but for the floats' last bits.
      for (float& radius : lot.radii) radius = 140 + (radius - 140) * 1e-4F;
    }};

/// By the reference engine, and for every end.
std::vector<std::vector<Partner>> all_partners(const Lot& lot, const PairRule& rule) {
  ReferenceEngine reference;
  const std::vector<Fit> fits = testing::matrix_of(reference, lot, rule);
  std::vector<std::vector<Partner>> rows(lot.ends());
  for (End a; a.index < lot.ends(); ++a.index)
    for (End b{2 * a.pipe() + 2}; b.index < lot.ends(); ++b.index) {
      const float hilo = fits[pair_index(a.index, b.index, lot.ends())].hilo;
      rows[a.index].push_back({hilo, b});
      rows[b.index].push_back({hilo, a});
    }
  for (auto& row : rows) std::ranges::sort(row);
  return rows;
}

void expect_exact(const Lot& lot, const PairRule& rule, std::span<const std::int64_t> targets) {
  const auto rows = all_partners(lot, rule);
  const EndIndex index(lot, 2);
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    PartnerSearch search(lot, rule, index);
    for (End end; end.index < lot.ends(); ++end.index) {
      const std::size_t count = std::min<std::size_t>(std::array{1, 2, 5, 32}[end.index % 4], lot.ends() - 2);
      const std::vector<Partner>& row = rows[end.index];
      EXPECT_EQ(search.nearest(end, count),
                std::vector(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(count)))
          << "end " << end.index << " on " << simd_level();
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(PartnerSearch, GivesTheReferencesListsOnAwkwardLots) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::uint64_t seed = 0;
  for (const auto& [pipes, points] : {std::pair{90U, 8U}, {60, 15}, {40, 67}, {20, 200}, {6, 515}})
    for (const auto spoil : spoilers) {
      SCOPED_TRACE(fmt::format("{} points, seed {}", points, ++seed));
      Lot lot = generate_lot({seed % 2 == 0 ? Model::seamless : Model::welded, pipes, points, seed});
      spoil(lot);
      expect_exact(lot, {}, targets);
      for (Pipe pipe = 0; pipe < pipes; ++pipe) lot.seams_deg.push_back(47.3 * pipe);
      // So large an error makes ties of hi-los that differ.
      const PlanOptions rules{
          .mark_error = {4}, .scan_error_mm = seed % 3 == 0 ? 700 : 0.03F, .seam_apart = {40}};
      expect_exact(lot, PairRule::of(lot, rules), std::span(targets).first(1));
    }
}

TEST(PartnerSearch, GivesThemForTheLongestProfiles) {
  Lot lot = generate_lot({Model::welded, 4, 4096, 1});
  spoilers[4](lot);
  expect_exact(lot, {}, hwy::SupportedAndGeneratedTargets());
}

TEST(PartnerSearch, ListsAWholeLotAsAllPairsDoOnAnyNumberOfThreads) {
  const Lot lot = generate_lot({Model::seamless, 1000, 48, 5});
  const PairRule rule{.miss_steps = 1};
  const PartnerLists expected = CpuEngine().match(lot, {.rule = rule, .partners = true}).partners;
  for (const unsigned threads : {1U, 3U}) EXPECT_EQ(search_partners(lot, {rule, threads}), expected);

  // Ends that tell each other of their pairs must break ties as they would alone.
  Lot coarse = generate_lot({Model::seamless, 1000, 48, 6});
  spoilers[6](coarse);
  const PairRule erring{.scan_error_mm = 0.03F};
  double done = 0;
  EXPECT_EQ(search_partners(coarse, {erring, 3, {}, [&](double share) { done = share; }}),
            CpuEngine().match(coarse, {.rule = erring, .partners = true}).partners);
  EXPECT_EQ(done, 1);

  std::stop_source source;
  EXPECT_THROW(search_partners(lot, {.threads = 1,
                                     .stop = source.get_token(),
                                     .progress = [&](double) { source.request_stop(); }}),
               Cancelled);
}

TEST(PartnerSearch, LeavesNoiseAndIdenticalPipesToAllPairs) {
  EXPECT_FALSE(search_partners(generate_lot({Model::random, 1000, 200, 1}), {}));
  Lot lot = generate_lot({Model::seamless, 1000, 48, 5});
  spoilers[2](lot);
  EXPECT_FALSE(search_partners(lot, {}));
}

TEST(MatchedLot, AFitWithinALimitIsExactUpToTheLimitItself) {
  const Lot lot = testing::awkward_lot(12, 67, 1);
  const PairRule rule{.scan_error_mm = 0.1F};
  const auto rows = all_partners(lot, rule);
  MatchedLot fits(lot, rule);
  for (End end; end.index < lot.ends(); ++end.index) {
    const std::vector<Partner>& row = rows[end.index];
    std::vector<End> others(row.size());
    std::ranges::transform(row, others.begin(), &Partner::end);
    const float limit = row[end.index % row.size()].hilo;
    const std::vector<float> hilos = fits.fit_within(end, others, limit);
    for (std::size_t k = 0; k < row.size(); ++k)
      EXPECT_TRUE(row[k].hilo <= limit ? hilos[k] == row[k].hilo : hilos[k] > limit)
          << end.index << ", " << k;
  }
}

}  // namespace
}  // namespace pipefit
