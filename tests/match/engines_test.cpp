#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "core/errors.hpp"
#include "core/weld_rule.hpp"
#include "match/cpu_engine.hpp"
#include "match/matched_lot.hpp"
#include "match/matrix_check.hpp"
#include "match/opencl_engine.hpp"
#include "match/reference_engine.hpp"
#include "opencl/device_list.hpp"
#include "support/assembly.hpp"
#include "support/awkward_lots.hpp"

namespace pipefit {
namespace {

using testing::awkward_lot;
using testing::matrix_of;
using testing::same_fits;

std::vector<Fit> reference_matrix(const Lot& lot) {
  ReferenceEngine reference;
  return matrix_of(reference, lot);
}

class Engines : public ::testing::Test {
 protected:
  void expect_exact(MatrixKernel kernel, const Lot& lot) {
    OpenclEngine engine(device, kernel);
    EXPECT_TRUE(same_fits(matrix_of(engine, lot), reference_matrix(lot)))
        << choose_layout(kernel, device, lot.points).files.back() << " at " << lot.points << " points";
  }

  opencl::Device device{opencl::choose_device()};
  ReferenceEngine reference;
  CpuEngine cpu{2};
  OpenclEngine opencl{device};
};

TEST_F(Engines, ReferenceFindsTheBestOfAllAssembliesInThreeDimensions) {
  const Lot lot = awkward_lot(4, 13, 1);
  std::vector<Fit> expected;
  for (End i; i.index < lot.ends(); ++i.index)
    for (End j{i.index + 1}; j.index < lot.ends(); ++j.index) {
      Fit best;
      for (Step step = 0; step < 13; ++step)
        best = std::min(best,
                        {testing::assembled_hilo(lot.profile(i), lot.profile(j), mark_deg(step, 13)), step});
      expected.push_back(best);
    }
  EXPECT_TRUE(same_fits(reference_matrix(lot), expected));
}

TEST_F(Engines, CpuIsExactOnEveryInstructionSet) {
  const std::vector<std::pair<std::uint32_t, std::uint32_t>> sizes{
      {2, 8}, {30, 9}, {20, 17}, {20, 64}, {16, 199}, {16, 200}, {8, 361}, {5, 1021}, {2, 4096}};
  const auto targets = hwy::SupportedAndGeneratedTargets();
  for (const auto& [pipes, points] : sizes) {
    const Lot lot = awkward_lot(pipes, points, points + 4);
    const auto expected = reference_matrix(lot);
    for (const std::int64_t target : targets) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(simd_level(), hwy::TargetName(target));
      EXPECT_TRUE(same_fits(matrix_of(cpu, lot), expected)) << simd_level() << " at " << points << " points";
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_F(Engines, VectorsKernelIsExact) {
  for (const std::uint32_t points : {8U, 37U, 200U})
    expect_exact(MatrixKernel::vectors, awkward_lot(36, points, 1));
  expect_exact(MatrixKernel::vectors, awkward_lot(5, 1021, 2));
}

TEST_F(Engines, WindowsKernelIsExact) {
  for (const std::uint32_t points : {9U, 200U, 211U})
    expect_exact(MatrixKernel::windows, awkward_lot(19, points, 3));
  expect_exact(MatrixKernel::windows, awkward_lot(2, 200, 5));
}

/// Rows and columns of tiles that tie everywhere, and some ends too wide or too far out for 16 bits.
TEST_F(Engines, LevelsKernelIsExact) {
  for (const std::uint32_t points : {9U, 200U, 211U}) {
    expect_exact(MatrixKernel::levels, awkward_lot(19, points, 3));
    for (const Model model : {Model::seamless, Model::welded, Model::ellipse})
      expect_exact(MatrixKernel::levels, generate_lot({model, 24, points, 2}));
  }
  Lot lot = generate_lot({Model::seamless, 40, 200, 3});
  for (std::size_t at = 0; at < lot.radii.size(); ++at) {
    const std::size_t end = at / lot.points;
    float& radius = lot.radii[at];
    if (end % 7 == 1) radius += end % 2 == 0 ? 8.0F : 300.0F;
    if (end % 7 == 2) radius = 140 + (radius - 140) / 2000;  // All its rotations are within a few levels.
    if (end == 70) radius = 140 + (radius - 140) * 20;
    if (end == 75) radius += 5000;
  }
  expect_exact(MatrixKernel::levels, lot);
}

TEST_F(Engines, BlocksKernelIsExact) {
  expect_exact(MatrixKernel::blocks, awkward_lot(9, 521, 4));
  expect_exact(MatrixKernel::blocks, awkward_lot(4, 2048, 5));
}

TEST_F(Engines, ClassicKernelsAreExact) {
  expect_exact(MatrixKernel::classic, awkward_lot(12, 37, 6));
  expect_exact(MatrixKernel::classic_float4, awkward_lot(12, 37, 6));
  expect_exact(MatrixKernel::classic_float4, awkward_lot(4, 521, 6));  // In several passes.
}

/// Live's scatter can take the smaller of two sizes there.
TEST_F(Engines, AreExactForRadiiBelowZero) {
  for (const float shift : {140.0F, 300.0F}) {
    Lot lot = generate_lot({Model::seamless, 9, 37, 1});
    for (float& radius : lot.radii) radius -= shift;
    EXPECT_TRUE(same_fits(matrix_of(cpu, lot), reference_matrix(lot))) << shift;
    for (const MatrixKernel kernel :
         {MatrixKernel::vectors, MatrixKernel::levels, MatrixKernel::windows, MatrixKernel::blocks})
      expect_exact(kernel, lot);
  }
}

TEST_F(Engines, KernelsKeepWithinASmallDevice) {
  device.lower_limits(256, 32 << 10);
  EXPECT_EQ(choose_layout(MatrixKernel::windows, device, 4096).files.back(), "match_blocks.cl");
  device.lower_limits(64, 32 << 10);
  expect_exact(MatrixKernel::windows, awkward_lot(9, 361, 7));
  expect_exact(MatrixKernel::windows, awkward_lot(2, 4096, 5));
  device.lower_limits(1, 32 << 10);
  expect_exact(MatrixKernel::windows, awkward_lot(9, 37, 8));
}

/// With seams on the datum, on a step and between steps.
Lot seamed_lot(std::uint32_t pipes, std::uint32_t points) {
  Lot lot = awkward_lot(pipes, points, points);
  for (Pipe pipe = 0; pipe < pipes; ++pipe)
    lot.seams_deg.push_back(pipe % 3 == 0 ? 0 : pipe % 3 == 1 ? 360.0 / points : 47.3 * pipe);
  return lot;
}

/// Without any engine's code.
std::vector<Fit> judged_matrix(const Lot& lot, const PairRule& rule) {
  std::vector<Fit> fits;
  for (End i; i.index < lot.ends(); ++i.index)
    for (End j{i.index + 1}; j.index < lot.ends(); ++j.index) fits.push_back(WeldRule(lot, rule).best(i, j));
  return fits;
}

TEST_F(Engines, EveryEngineJudgesErrorsAndSeamsAlike) {
  OpenclEngine levels(device, MatrixKernel::levels), blocks(device, MatrixKernel::blocks),
      classic(device, MatrixKernel::classic_float4);
  const std::array<PlanOptions, 4> rules{{{.mark_error = {5}},
                                          {.seam_apart = {150}},
                                          {.mark_error = {180}, .scan_error_mm = 0.1F},
                                          {.mark_error = {2}, .scan_error_mm = 0.03F, .seam_apart = {20}}}};
  for (const std::uint32_t points : {9U, 200U, 521U})
    for (const PlanOptions& options : std::span(rules).last(points == 200 ? 4 : 1)) {
      const Lot lot = seamed_lot(points > 500 ? 5 : 12, points);
      const PairRule rule = PairRule::of(lot, options);
      const auto expected = judged_matrix(lot, rule);
      EXPECT_FALSE(same_fits(reference_matrix(lot), expected));
      for (Engine* engine : std::initializer_list<Engine*>{&reference, &cpu, &opencl,
                                                           points > 500 ? &blocks : &levels, &classic})
        EXPECT_TRUE(same_fits(matrix_of(*engine, lot, rule), expected))
            << engine->name() << " at " << points << " points";
      EXPECT_EQ(opencl.match(lot, {.rule = rule, .partners = true}).partners,
                cpu.match(lot, {.rule = rule, .partners = true}).partners);
    }
}

TEST_F(Engines, GeneratedLotsAgree) {
  for (const std::string_view model : model_names) {
    const Lot lot = generate_lot({parse_model(model), 25, 200, 9});
    const auto expected = reference_matrix(lot);
    OpenclEngine windows(device, MatrixKernel::windows);
    for (Engine* engine : std::initializer_list<Engine*>{&cpu, &opencl, &windows})
      EXPECT_TRUE(same_fits(matrix_of(*engine, lot), expected)) << model << " on " << engine->name();
  }
}

TEST_F(Engines, PairsBeyond4098EndsLandInTheirPlaces) {
  const Lot lot = generate_lot({Model::random, 2060, 8, 1});
  const auto fits = matrix_of(opencl, lot);
  ASSERT_EQ(fits.size(), pair_count(lot.ends()));
  for (std::uint32_t i = 0; i + 1 < lot.ends(); ++i)
    for (const std::uint32_t j : {i + 1, lot.ends() - 1})
      ASSERT_EQ(fits[pair_index(i, j, lot.ends())], reference_fit(lot, {}, {i}, {j}));
}

std::vector<Partner> all_partners(const Lot& lot, End end) {
  std::vector<Partner> partners;
  for (End other; other.index < lot.ends(); ++other.index)
    if (other.pipe() != end.pipe())
      partners.push_back({WeldRule(lot, PairRule{}).best(end, other).hilo, other});
  std::ranges::sort(partners);
  return partners;
}

TEST_F(Engines, PartnersAreTheNearestWithTiesToTheLowerEnd) {
  for (const std::uint32_t pipes : {2U, 170U}) {
    const Lot lot = awkward_lot(pipes, 37, 1);
    const PartnerLists lists = reference.match(lot, {.partners = true}).partners;
    EXPECT_EQ(cpu.match(lot, {.partners = true}).partners, lists);
    EXPECT_EQ(opencl.match(lot, {.partners = true}).partners, lists);
    MatchedLot pairs(lot, lists);
    for (End end; end.index < lot.ends(); end.index += 3) {
      const auto expected = all_partners(lot, end);
      for (const std::size_t count : {1U, 32U, 33U, 1000U})
        EXPECT_TRUE(std::ranges::equal(pairs.nearest(end, count),
                                       std::span(expected).first(std::min(count, expected.size()))));
    }
  }
}

TEST_F(Engines, CutOffsSpareMostPairsAndChangeNoPartner) {
  for (const auto& [kernel, points] :
       {std::pair{MatrixKernel::vectors, 37U}, {MatrixKernel::windows, 37U}, {MatrixKernel::blocks, 101U}})
    for (const PlanOptions& options :
         {PlanOptions{}, {.mark_error = {12}, .scan_error_mm = 0.1F, .seam_apart = {50}}})
      for (const Lot& lot : {seamed_lot(70, points), generate_lot({Model::seamless, 150, points, 1})}) {
        const PairRule rule = PairRule::of(lot, options);
        const std::vector<Fit> whole = matrix_of(cpu, lot, rule);
        std::size_t spared = 0;
        const auto count = [&](FinishedBand& finished) {
          const Band band = finished.on_host();
          for (std::size_t at = 0; at < band.hilo.size(); ++at)
            spared += band.hilo[at] < whole[band.rows.first_pair() + at].hilo ? 1 : 0;
        };
        EXPECT_EQ(OpenclEngine(device, kernel)
                      .match(lot, {.rule = rule, .sink = count, .partners = true, .cuts_off = true})
                      .partners,
                  cpu.match(lot, {.rule = rule, .partners = true}).partners);
        EXPECT_GT(spared, lot.pipes() < 100 ? 0 : whole.size() / 5);
      }
}

TEST_F(Engines, PreparationInManySlicesIsExactAndCanBeCancelled) {
  const Lot lot = generate_lot({Model::welded, 8, 4096, 1});
  const PairRule rule = PairRule::of(lot, {.mark_error = {40}});
  EXPECT_TRUE(same_fits(matrix_of(opencl, lot, rule), matrix_of(cpu, lot, rule)));
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(opencl.match(lot, {.rule = rule, .stop = source.get_token()}), Cancelled);
}

TEST_F(Engines, TotalsAreThoseOfTheMatrixOnEveryEngine) {
  const Lot lot = awkward_lot(40, 37, 2);
  const PairRule rule{.scan_error_mm = 0.03F};
  const std::vector<Fit> fits = matrix_of(reference, lot, rule);
  double sum = 0;
  for (const Fit fit : fits) sum += fit.hilo;
  const Totals totals = cpu.match(lot, {.rule = rule, .totals = true}).totals;
  EXPECT_EQ(totals.least, std::ranges::min(fits).hilo);
  EXPECT_EQ(totals.most, std::ranges::max(fits).hilo);
  EXPECT_NEAR(totals.mean(), sum / static_cast<double>(fits.size()), 1e-8);
  EXPECT_EQ(opencl.match(lot, {.rule = rule, .totals = true}).totals, totals);
}

TEST_F(Engines, PartnersOnADeviceSurviveManyBandsAndLongOnes) {
  const Lot lot = awkward_lot(1100, 8, 3);
  EXPECT_EQ(opencl.match(lot, {.partners = true}).partners, cpu.match(lot, {.partners = true}).partners);
}

TEST_F(Engines, CancellingStopsBeforeTheNextBand) {
  const Lot lot = generate_lot({Model::random, 3000, 200, 1});
  for (Engine* engine : std::initializer_list<Engine*>{&reference, &cpu, &opencl}) {
    std::stop_source source;
    int bands = 0;
    const MatchRequest request{.sink = [&](FinishedBand&) { ++bands, source.request_stop(); },
                               .stop = source.get_token()};
    EXPECT_THROW(engine->match(lot, request), Cancelled);
    EXPECT_EQ(bands, 1) << engine->name();
  }
}

TEST_F(Engines, TheCheckNoticesOneWrongStep) {
  const Lot lot = generate_lot({Model::seamless, 60, 37, 1});
  std::vector<float> hilo;
  std::vector<Step> steps;
  for (const Fit fit : matrix_of(cpu, lot)) {
    hilo.push_back(fit.hilo);
    steps.push_back(fit.step);
  }
  const Band whole{{0, lot.ends() - 1, lot.ends()}, hilo, steps};
  MatrixCheck check(lot);
  EXPECT_TRUE(check.agrees(whole));
  steps[1234] ^= 1;
  EXPECT_FALSE(check.agrees(whole));
  steps.back() ^= 1;  // The last row is always in the sample, so even a first engine is caught.
  EXPECT_FALSE(MatrixCheck(lot).agrees(whole));
}

/// Small enough to run under Oclgrind.
class KernelMatrix : public Engines {};

TEST_F(KernelMatrix, EveryKernelIsExact) {
  expect_exact(MatrixKernel::windows, awkward_lot(6, 37, 1));
  expect_exact(MatrixKernel::windows, generate_lot({Model::random, 17, 37, 1}));
  expect_exact(MatrixKernel::levels, awkward_lot(6, 37, 1));
  expect_exact(MatrixKernel::levels, generate_lot({Model::seamless, 9, 37, 1}));
  expect_exact(MatrixKernel::levels, generate_lot({Model::ellipse, 9, 36, 1}));
  expect_exact(MatrixKernel::blocks, awkward_lot(2, 101, 4));
  expect_exact(MatrixKernel::vectors, awkward_lot(3, 37, 2));
  expect_exact(MatrixKernel::classic_float4, awkward_lot(2, 37, 3));
  const Lot lot = seamed_lot(3, 37);
  const PairRule rule = PairRule::of(lot, {.mark_error = {12}, .scan_error_mm = 0.1F, .seam_apart = {50}});
  for (const MatrixKernel kernel : {MatrixKernel::levels, MatrixKernel::windows, MatrixKernel::blocks,
                                    MatrixKernel::vectors, MatrixKernel::classic}) {
    OpenclEngine engine(device, kernel);
    EXPECT_TRUE(same_fits(matrix_of(engine, lot, rule), judged_matrix(lot, rule)));
  }
  const MatchResult on_device = opencl.match(lot, {.partners = true, .totals = true});
  const MatchResult on_host = cpu.match(lot, {.partners = true, .totals = true});
  EXPECT_EQ(on_device.partners, on_host.partners);
  EXPECT_EQ(on_device.totals, on_host.totals);
  const Lot longer = generate_lot({Model::seamless, 26, 12, 1});
  for (const MatrixKernel kernel : {MatrixKernel::windows, MatrixKernel::vectors})
    EXPECT_EQ(OpenclEngine(device, kernel).match(longer, {.partners = true, .cuts_off = true}).partners,
              cpu.match(longer, {.partners = true}).partners);
}

}  // namespace
}  // namespace pipefit
