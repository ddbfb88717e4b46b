#include <algorithm>
#include <array>

#include "clean/spikes.hpp"
#include "core/generate.hpp"
#include "core/random.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

/// What a scanner reads at `degrees` when the lopsided bore's centre lies at `centre`.
double read_off_centre(double degrees, Point centre) {
  double reach = 140;
  for (int round = 0; round < 8; ++round) {
    const Point at{reach * std::cos(radians(degrees)) - centre.x,
                   reach * std::sin(radians(degrees)) - centre.y};
    reach += lopsided(std::atan2(at.y, at.x) / radians(1)) - std::hypot(at.x, at.y);
  }
  return reach;
}

std::vector<Sample> sweep(
    double from, double step, int count, const Shape& shape = [](double a) { return lopsided(a); }) {
  std::vector<Sample> samples;
  samples.reserve(count);
  for (int k = 0; k < count; ++k) samples.push_back({from + k * step, shape(from + k * step)});
  return samples;
}

/// The lot of wide_lot(), but with A's North read from rows of `columns`.
Project lot_with(const std::vector<Sample>& rows, int points, const std::string& columns = "angle,radius",
                 const ScanOptions& options = {}) {
  std::string text = "pipe,end," + columns + '\n';
  for (const auto& [first, second] : rows) text += fmt::format("A,N,{:.6f},{:.6f}\n", first, second);
  Survey survey = survey_of(wide_lot(points));
  survey.pipes[0].scans[0] = survey_of(text, options).pipes[0].scans[0];
  return new_project(std::move(survey), options);
}

double largest_error(Profile profile, const Shape& truth = [](double a) { return lopsided(a); }) {
  double largest = 0;
  for (std::size_t k = 0; k < profile.size(); ++k)
    largest = std::max(largest, std::abs(profile[k] - truth(360.0 * static_cast<double>(k) /
                                                            static_cast<double>(profile.size()))));
  return largest;
}

std::vector<Sample> as_x_and_y(std::vector<Sample> samples, Point centre) {
  for (Sample& s : samples)
    s = {centre.x + s.radius * std::cos(radians(s.angle)), centre.y + s.radius * std::sin(radians(s.angle))};
  return samples;
}

TEST(Cleaning, OneEndGivesOneWeldHoweverItWasScanned) {
  constexpr int points = 2048;
  constexpr double step = 360.0 / points;
  const auto plain = sweep(0, step, points);
  const auto off_centre = sweep(0, step, points, [](double a) { return read_off_centre(a, {3, -4}); });
  auto shuffled = plain, spiked = off_centre;
  Random random(1);
  for (std::size_t k = 1; k < points; ++k) std::swap(shuffled[k], shuffled[random.below(k + 1)]);
  for (int k = 0; k < 4; ++k)
    spiked[random.below(points)].radius += random.uniform(1, 30) * (k % 2 == 0 ? 1 : -1);

  const Project clean = lot_with(plain, points);
  const Fit expected = clean.rule().best({0}, {2});
  int variant = 0;
  for (const Project& project :
       {lot_with(off_centre, points), lot_with(shuffled, points), lot_with(spiked, points),
        lot_with(sweep(0, step, points, [](double a) { return lopsided(-a); }), points, "angle,radius",
                 {.clockwise = Clockwise::north}),
        lot_with(sweep(0, step, points, [](double a) { return lopsided(a) / 25.4; }), points,
                 "angle,radius (in)"),
        lot_with(as_x_and_y(plain, {3, -4}), points, "x,y"),
        lot_with(as_x_and_y(plain, {900, 2500}), points, "x,y"),
        lot_with(as_x_and_y(plain, {-60, 65}), points, "x,y"), lot_with(sweep(170, -step, points), points)}) {
    SCOPED_TRACE(variant++);
    const Fit fit = project.rule().best({0}, {2});
    EXPECT_LT(largest_error(project.lot().profile({0})), 0.001);
    EXPECT_NEAR(fit.hilo, expected.hilo, 0.001);
    EXPECT_NEAR(fit.step, expected.step, 1);
  }
}

TEST(Cleaning, ClockwiseTurnsOnlyTheEndsNamedInEveryLayout) {
  const Lot plain = prepared_from(wide_lot(12), {.as_measured = true}).lot;
  const Lot south = prepared_from(wide_lot(12), {.clockwise = Clockwise::south, .as_measured = true}).lot;
  EXPECT_TRUE(std::ranges::equal(south.profile({0}), plain.profile({0})));
  for (std::size_t k = 0; k < 12; ++k) EXPECT_EQ(south.profile({1})[k], plain.profile({1})[(12 - k) % 12]);
  const auto mirrored = as_x_and_y(sweep(0, 1, 360, [](double a) { return lopsided(-a); }), {});
  EXPECT_LT(largest_error(lot_with(mirrored, 360, "x,y", {.clockwise = Clockwise::both}).lot().profile({0})),
            0.001);
}

TEST(Cleaning, ReportsTheCircleAndOutOfRoundness) {
  const std::string text = wide_lot(360, [](double a) { return read_off_centre(a, {3, -4}); });
  for (const bool as_measured : {false, true}) {
    const PreparedLot prepared = prepared_from(text, {.as_measured = as_measured});
    const EndReport& report = prepared.ends[0];
    EXPECT_NEAR(report.diameter_mm, 280, 1e-3);
    EXPECT_NEAR(report.centre_x_mm, 3, 1e-3);
    EXPECT_NEAR(report.centre_y_mm, -4, 1e-3);
    EXPECT_NEAR(report.out_of_roundness_mm, 4 * 0.7, 2e-3);  // Odd lobes leave diameters alone.
    EXPECT_NEAR(prepared.lot.radii[0], as_measured ? read_off_centre(0, {3, -4}) : lopsided(0), 1e-3);
    EXPECT_EQ(joined(prepared.notes), "");
  }
}

TEST(Cleaning, KeepsTheFirstTurnAndReportsTheOverlap) {
  for (const double step : {1.0, -1.0}) {
    auto samples = sweep(100, step, 400);
    for (std::size_t k = 360; k < 400; ++k) samples[k].radius += 0.25;
    for (const bool wraps : {false, true}) {
      if (wraps)
        for (Sample& sample : samples) sample.angle = wrapped(sample.angle);
      const Project project = lot_with(samples, 360);
      EXPECT_LT(largest_error(project.lot().profile({0})), 1e-3);
      expect_words(joined(project.prepared->ends[0].warnings()), {"399.0°", "0.250 mm"});
    }
  }
  const Project closed = lot_with(sweep(0, 1, 361), 360);
  EXPECT_EQ(closed.lot().points, 360);
  expect_words(joined(closed.prepared->ends[0].repairs), {"closing sample"});
}

TEST(Cleaning, MergesPassesThatFallBetweenEachOthersAngles) {
  std::vector<Sample> passes, repeats;
  for (int pass = 0; pass < 4; ++pass) {
    std::ranges::copy(sweep(pass, 4, 90), std::back_inserter(passes));
    std::ranges::copy(sweep(0.02 * pass, 4, 90), std::back_inserter(repeats));
  }
  const Project merged = lot_with(passes, 90);
  EXPECT_EQ(merged.lot().points, 360);
  EXPECT_LT(largest_error(merged.lot().profile({0})), 1e-3);
  EXPECT_EQ(lot_with(repeats, 90).lot().points, 90);
  for (std::size_t k = 90; k < passes.size(); ++k) passes[k].radius += 0.2;
  expect_words(joined(lot_with(passes, 90).prepared->ends[0].doubts), {"passes usually differ by 0.20 mm"});
  for (std::size_t k = 90; k < passes.size(); ++k) passes[k].radius += 0.2;
  expect_words(error_of([&] { lot_with(passes, 90); }), {"contradict each other by 0.40 mm"});
}

TEST(Cleaning, ListsAbsentRowsAndWarnsOfNarrowBumps) {
  auto samples = sweep(0, 0.25, 1440);
  for (const std::size_t k : {400, 401, 402}) samples[k].radius -= 3;
  samples.erase(samples.begin() + 800, samples.begin() + 804);
  const Project project = lot_with(samples, 360);
  expect_words(joined(project.prepared->ends[0].repairs), {"1 gap", "199.8° to 201.0°"});
  expect_words(joined(project.prepared->ends[0].doubts), {"1 narrow bump", "at 100."});
  const Project seam = lot_with(
      sweep(0, 0.25, 1440, [](double a) { return lopsided(a) + 2 * std::exp2(-std::pow((a - 90) / 3, 2)); }),
      360);
  EXPECT_EQ(joined(seam.prepared->ends[0].doubts), "");
}

TEST(RoundnessFilter, ComesBeforeResamplingSoThatRippleDoesNotAlias) {
  const std::string text = wide_lot(720, [](double a) { return 140 + 0.3 * std::cos(178 * radians(a)); });
  for (const bool as_measured : {false, true})
    EXPECT_LT(largest_error(prepared_from(text, {.as_measured = as_measured, .points = 180, .filter_upr = 15})
                                .lot.profile({0}),
                            [](double) { return 140; }),
              1e-3);
}

TEST(Cleaning, BringsAllEndsToTheLargestCountAndSaysSo) {
  const Project project = lot_with(sweep(0, 0.5, 720), 360);
  EXPECT_EQ(project.lot().points, 720);
  expect_words(joined(project.prepared->notes), {"resampled 3 of 4 ends to 720"});
  EXPECT_EQ(lot_with(sweep(0, 0.06, 6000), 360).lot().points, 4096);
  const Lot fewer = prepared_from(wide_lot(360), {.as_measured = true, .points = 100}).lot;
  EXPECT_EQ(fewer.points, 100);
  EXPECT_LT(largest_error(fewer.profile({0})), 1e-3);
}

TEST(Cleaning, BridgesDropoutsAndListsThem) {
  for (const char* code : {"", "NaN", "0", "-999.25", "-524288", "#N/A"}) {
    const std::string text = wide_lot(360, [](double a) { return a == 40 || a == 41 ? 777 : lopsided(a); });
    const PreparedLot prepared = prepared_from(replaced(text, "777.0000", code));
    EXPECT_LT(largest_error(prepared.lot.profile({0})), 0.003) << code;
    EXPECT_EQ(joined(prepared.ends[0].repairs), "bridged 2 dropouts at 40.0°, 41.0°\n");
  }
}

TEST(Cleaning, RefusesAGapWiderThanTenDegreesAndTwoAndAHalfSteps) {
  const auto with_gap = [](int points, double to) {
    return wide_lot(points, [=](double a) { return a > 0 && a < to ? 0 : lopsided(a); });
  };
  EXPECT_EQ(prepared_from(with_gap(360, 10)).lot.pipes(), 2);
  expect_refusal(with_gap(360, 11), {"A N", "gap of 11.0°, from 0.0° to 11.0°"});
  EXPECT_EQ(prepared_from(with_gap(12, 60)).lot.pipes(), 2);
  expect_refusal(with_gap(12, 90), {"gap of 90.0°", "75.0°"});
  const auto half = sweep(0, 1, 181);
  expect_words(error_of([&] { lot_with(half, 360); }), {"A N", "gap of 180.0°"});
  expect_words(error_of([&] { lot_with(as_x_and_y(half, {}), 360, "x,y"); }), {"A N", "gap of 180.0°"});
}

TEST(Spikes, GoAndNoOtherSampleChanges) {
  Random random(2);
  const auto noisy = sweep(0, 1, 360, [&](double a) { return lopsided(a) + random.normal(0.02); });
  // Alone, at the datum, a pair, opposite neighbours, and two with a good sample between them.
  const std::vector<std::pair<std::size_t, double>> heights{{0, 3},    {50, -0.8}, {100, 5}, {101, 2},
                                                            {200, -4}, {201, 4},   {300, 2}, {302, 2}};
  auto samples = noisy;
  for (const auto& [k, height] : heights) samples[k].radius += height;
  const auto spikes = remove_spikes(samples);
  ASSERT_EQ(spikes.size(), heights.size());
  for (std::size_t i = 0; i < spikes.size(); ++i) {
    EXPECT_EQ(spikes[i].sample.angle, heights[i].first);
    EXPECT_NEAR(spikes[i].height, heights[i].second, 0.1);
  }
  ASSERT_EQ(samples.size(), 352);
  for (const Sample& sample : samples)
    EXPECT_EQ(sample.radius, noisy[static_cast<std::size_t>(sample.angle)].radius);
}

TEST(Spikes, SeamsDentsAndNoiseStay) {
  for (const int points : {72, 120, 200, 360, 2048}) {
    for (const double at : {90.0, 90.9}) {
      auto seam = sweep(0, 360.0 / points, points,
                        [&](double a) { return lopsided(a) + 2 * std::exp2(-std::pow((a - at) / 3, 2)); });
      auto dent = sweep(0, 360.0 / points, points,
                        [&](double a) { return lopsided(a) - std::max(0.0, 3 - 0.5 * std::abs(a - at)); });
      EXPECT_TRUE(remove_spikes(seam).empty()) << points;
      EXPECT_TRUE(remove_spikes(dent).empty()) << points;
    }
  }
  for (const Model model : {Model::ellipse, Model::random, Model::seamless, Model::welded}) {
    const Project project = new_project(generate_lot({model, 20, 200, 1}), "generated");
    for (const EndReport& end : prepare_lot(*project.survey, {}).ends) EXPECT_EQ(joined(end.repairs), "");
  }
}

TEST(Spikes, ShowInTheReportAndTheOverlay) {
  const auto spiked =
      sweep(0, 1, 360, [](double a) { return read_off_centre(a, {0, 5}) + (a == 90 ? 4 : 0); });
  const Project project = lot_with(spiked, 360);
  EXPECT_EQ(joined(project.prepared->ends[0].repairs), "removed 1 spike: +4.00 mm at 90.0°\n");
  expect_words(joined(project.prepared->notes), {"1 end with repairs (A N)"});
  const auto raw = raw_samples(*project.survey, project.scan_options, *project.prepared, {0});
  ASSERT_EQ(raw.size(), 360);
  EXPECT_EQ(std::ranges::count_if(raw, &RawSample::spike), 1);
  for (const RawSample& sample : raw)
    EXPECT_NEAR(sample.radius_mm, lopsided(sample.angle_deg) + (sample.spike ? 4 : 0), 1e-3);
}

TEST(RoundnessFilter, PassesHalfAtTheCutOff) {
  for (const auto& [points, cut_off] : {std::pair{360, 15}, {361, 50}, {64, 15}, {16, 2}}) {
    const auto wave = [&](double height) {
      return [=, lobes = cut_off](double a) { return 140 + height * std::cos(lobes * radians(a) + 1); };
    };
    const Lot lot =
        prepared_from(wide_lot(points, wave(0.2)), {.as_measured = true, .filter_upr = cut_off}).lot;
    EXPECT_LT(largest_error(lot.profile({0}), wave(0.1)), 1e-4) << points;
  }
  expect_refusal(wide_lot(12), {"--filter-upr"}, {.filter_upr = 0});
}

TEST(Warnings, NameOddSizesCoarseScansAndDuplicates) {
  const auto warnings = [](const std::string& text, std::size_t end) {
    return joined(prepared_from(text, {.units = Unit::mm, .accepted = {"all"}}).ends[end].warnings());
  };
  expect_words(warnings(wide_lot(72, [](double a) { return lopsided(a) / 25.4; }), 0), {"inches"});
  expect_words(warnings(wide_lot(72, [](double a) { return lopsided(a) * 2; }), 0), {"diameters"});
  expect_words(warnings(wide_lot(72, [](double a) { return a > 0 && a < 20 ? 175 : lopsided(a); }), 0),
               {"out of round"});
  expect_words(warnings(wide_lot(36), 0), {"36 points are too few"});
  expect_words(warnings(wide_lot(72, [](double a) { return lopsided(a, 2); }), 2), {"duplicate of A N"});
  EXPECT_EQ(warnings(wide_lot(72), 0), "");
}

TEST(BadEnds, AreAllReportedOrSkipped) {
  const Shape good = [](double a) { return lopsided(a, 7); };
  const std::string text = replaced(wide_lot(72), "A,N", wide_row("C,N", 72, good) + "A,N") +
                           wide_row("D,N", 72, good) +
                           wide_row("D,S", 72, [](double a) { return a < 90 ? 0 : 140; });
  expect_refusal(text, {"2 ends", "C S: the scan is missing", "D S", "gap", "--skip-bad"});
  const PreparedLot prepared = prepared_from(text, {.skip_bad = true});
  EXPECT_EQ(prepared.lot.radii, prepared_from(wide_lot(72)).lot.radii);
  EXPECT_EQ(prepared.surveyed, (std::vector<std::uint32_t>{1, 2}));
  expect_words(joined(prepared.notes), {"skipped the pipe of C S", "skipped the pipe of D S"});
  expect_refusal(replaced(text, "B,S", "E,S"), {"B S", "Fewer than two"}, {.skip_bad = true});
}

}  // namespace
}  // namespace pipefit::testing
