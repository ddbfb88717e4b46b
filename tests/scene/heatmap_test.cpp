#include "scene/heatmap.hpp"

#include <algorithm>

#include "match/cpu_engine.hpp"
#include "match/opencl_engine.hpp"
#include "scene/passing_counts.hpp"
#include "scene/scene_test.hpp"

namespace pipefit {
namespace {

glm::dvec4 channels_of(Rgba colour) {
  return {colour & 255, colour >> 8 & 255, colour >> 16 & 255, colour >> 24};
}

class HeatmapScene : public testing::SceneTest {
 protected:
  /// Keeps the bands that start before `rows`.
  void compute(Engine& engine, std::uint32_t pipes, std::uint32_t rows) {
    const Lot lot = generate_lot({Model::seamless, pipes, 37, 2});
    matrix = std::make_shared<KeptMatrix>(sharing.device, lot.ends());
    hilo.clear();
    engine.match(lot, {.sink = [&](FinishedBand& band) {
                   if (band.rows().first < rows) matrix->add(band);
                   std::ranges::copy(band.on_host().hilo, std::back_inserter(hilo));
                 }});
    order.resize(lot.ends());
    for (End end; end.index < lot.ends(); ++end.index) order[end.index] = end;
  }

  /// Corners and steps in these tests are exact in binary, so doubles give the kernel's cells.
  glm::dvec4 expected_at(const HeatmapWindow& window, int x, int y) const {
    const auto cells = [&](double corner, int pixel) {
      const double first = std::floor(corner + pixel * window.cells_per_pixel);
      const glm::dvec2 range(first,
                             std::max(std::floor(corner + (pixel + 1) * window.cells_per_pixel), first + 1));
      return glm::uvec2(glm::clamp(range, 0.0, static_cast<double>(order.size())));
    };
    const glm::uvec2 columns = cells(window.corner.x, x), rows = cells(window.corner.y, y);
    if (columns.x == columns.y || rows.x == rows.y) return {};
    float least = INFINITY;
    glm::dvec4 sum{};
    const auto colour_of = [&](float mm) {
      return matrix_palette().at(matrix_share(mm, window.range_mm, window.limit_mm));
    };
    for (std::uint32_t row = rows.x; row < rows.y; ++row)
      for (std::uint32_t column = columns.x; column < columns.y; ++column) {
        const auto [a, b] = std::minmax(order[row], order[column]);
        const bool is_finished =
            a.index < matrix->finished_rows() || matrix->finished_rows() + 1 == order.size();
        Rgba colour = is_finished ? Heatmap::own_pipe : Heatmap::not_computed;
        if (a.pipe() != b.pipe() && is_finished) {
          const float mm = hilo[pair_index(a.index, b.index, order.size())];
          least = std::min(least, mm);
          colour = colour_of(mm);
        }
        sum += channels_of(colour);
      }
    if (window.shows_best && std::isfinite(least)) return channels_of(colour_of(least));
    return sum / (1.0 * (rows.y - rows.x) * (columns.y - columns.x));
  }

  void expect_texels(Heatmap& heatmap, const HeatmapWindow& window) {
    do heatmap.paint(matrix, order, window);
    while (heatmap.is_behind());
    const auto texels = heatmap.texture().read_back();
    for (int y = 0; y < window.size.y; ++y)
      for (int x = 0; x < window.size.x; ++x)
        ASSERT_TRUE(glm::all(
            glm::lessThan(glm::abs(channels_of(texels[y * window.size.x + x]) - expected_at(window, x, y)),
                          glm::dvec4(0.51))))
            << x << ", " << y << " at " << window.cells_per_pixel << " cells a pixel";
  }

  std::shared_ptr<KeptMatrix> matrix;
  std::vector<float> hilo;
  std::vector<End> order;
};

TEST_F(HeatmapScene, TexelsMatchTheMatrixAtEveryZoomAndOrderOnBothPaths) {
  OpenclEngine engine(sharing.device);
  compute(engine, 90, 180);
  Random random(1);
  for (Sharing* path : {&sharing, &copying}) {
    Heatmap heatmap(*path);
    for (const double cells : {0.0625, 0.375, 1.0, 1.5, 2.875, 7.0}) {
      for (const bool shows_best : {false, true})
        expect_texels(heatmap, {{61, 47}, {-2.25, 30.5}, cells, {0.25F, 1.25F}, 0.5F, false, shows_best});
      for (std::size_t at = order.size() - 1; at > 0; --at) std::swap(order[at], order[random.below(at + 1)]);
    }
  }
  EXPECT_EQ(sharing.host_bytes == 0, sharing.shared);
}

TEST_F(HeatmapScene, ALargeMatrixCatchesUpInStripsAndUnfinishedRowsAreGrey) {
  CpuEngine engine;
  Heatmap heatmap(sharing);
  for (const std::uint32_t rows : {2400U, 1U}) {
    compute(engine, 1200, rows);
    expect_texels(heatmap, {{100, 100}, {}, 24, {0, 1}});
  }
  EXPECT_EQ(heatmap.texture().read_back().back(), Heatmap::not_computed);
}

/// With a scale so wide that all passing pairs have one colour and all others another, the blue of the whole
/// map says how much of it looks passing.
TEST_F(HeatmapScene, AsMuchOfTheMapLooksPassingAsDoesAtAnyZoomEvenInTheFirstFrameOfANewLimit) {
  CpuEngine engine;
  compute(engine, 1200, 2400);
  const double passing_blue = channels_of(matrix_palette().at(0.498F)).b,
               failing_blue = channels_of(matrix_palette().at(0.5F)).b;
  Heatmap heatmap(sharing);
  for (const int pixels : {75, 437, 1000})
    for (const float limit : {0.5F, 0.8F}) {
      const double passing =
          static_cast<double>(std::ranges::count_if(hilo, [&](float mm) { return mm <= limit; })) /
          static_cast<double>(hilo.size());
      ASSERT_GT(passing, 0.1);
      const HeatmapWindow window{glm::ivec2(pixels), {}, 2400.0 / pixels, {-1e4F, 1e4F}, limit};
      const auto looks_passing = [&] {
        double blue = 0;
        for (const Rgba texel : heatmap.texture().read_back()) blue += channels_of(texel).b;
        return (blue / pixels / pixels - failing_blue) / (passing_blue - failing_blue);
      };
      heatmap.paint(matrix, order, window);
      EXPECT_NEAR(looks_passing(), passing, 0.04) << pixels;
      while (heatmap.is_behind()) heatmap.paint(matrix, order, window);
      EXPECT_NEAR(looks_passing(), passing, 0.005) << pixels;
    }
}

TEST_F(HeatmapScene, APixelNamesItsBestCell) {
  CpuEngine engine;
  compute(engine, 40, 80);
  Heatmap heatmap(sharing);
  HeatmapWindow window{{10, 10}, {}, 8, {0, 2}};
  expect_texels(heatmap, window);
  window.shows_best = true;
  for (int x = 0; x < 10; ++x) {
    const glm::uvec2 cell = heatmap.best_cell({(x + 0.5) / 10, 0.35});
    EXPECT_EQ(cell / 8U, glm::uvec2(x, 3));
    const float shown = hilo[pair_index(std::min(cell.x, cell.y), std::max(cell.x, cell.y), 80)];
    EXPECT_EQ(channels_of(matrix_palette().at(matrix_share(shown, window.range_mm, window.limit_mm))),
              expected_at(window, x, 3));
  }
}

TEST_F(HeatmapScene, AMatrixInItsOwnOrderIsDarkWhereItIsStale) {
  CpuEngine engine;
  compute(engine, 10, 20);
  std::ranges::rotate(order, order.begin() + 3);
  Heatmap heatmap(sharing);
  for (const bool is_outdated : {false, true}) {
    heatmap.paint(matrix, order,
                  {.size = {20, 20},
                   .rows = 5,
                   .filling = Filling::stored_in_order,
                   .stale_rows = 12,
                   .is_outdated = is_outdated});
    const auto texels = heatmap.texture().read_back();
    for (std::uint32_t row = 0; row < 20; ++row)
      for (std::uint32_t column = row + 1; column < 20; ++column) {
        const double light = row >= 5 ? Heatmap::stale_light : is_outdated ? Heatmap::outdated_light : 256;
        const Rgba colour =
            matrix_palette().at(matrix_share(hilo[pair_index(row, column, 20)], {0, 1}, 0.5F));
        const glm::dvec4 expected =
            row >= 12 ? channels_of(Heatmap::not_computed)
            : order[row].pipe() == order[column].pipe()
                ? channels_of(Heatmap::own_pipe)
                : glm::floor(channels_of(colour) * glm::dvec4(light, light, light, 256) / 256.0);
        ASSERT_EQ(channels_of(texels[row * 20 + column]), expected) << row << ", " << column;
        ASSERT_EQ(texels[column * 20 + row], texels[row * 20 + column]);
      }
  }
}

class KernelHeatmap : public HeatmapScene {};

TEST_F(KernelHeatmap, Paints) {
  CpuEngine engine;
  compute(engine, 8, 16);
  Heatmap heatmap(sharing);
  expect_texels(heatmap, {{9, 7}, {-1, 0}, 2.5, {0, 2}});
  EXPECT_LT(heatmap.best_cell({0.5, 0.5}).x, 16);
}

TEST_F(KernelHeatmap, CountsEachEndsPassingPartnersAndTheHistogram) {
  CpuEngine engine;
  compute(engine, 8, 16);
  const float limit = hilo[7];  // Equal passes.
  std::vector<std::uint32_t> expected(16);
  Histogram spread;
  for (std::uint32_t a = 0; a < 16; ++a)
    for (std::uint32_t b = a / 2 * 2 + 2; b < 16; ++b) {
      const float mm = hilo[pair_index(a, b, 16)];
      for (const std::uint32_t end : {a, b}) expected[end] += mm <= limit ? 1 : 0;
      spread.passing += mm <= limit ? 1 : 0;
      ++(mm < 1.25F ? spread.bins.at(static_cast<std::size_t>(64 * mm)) : spread.above);
    }
  PassingCounts passing(sharing);
  do passing.count(matrix, 16, {0, 1.25F, limit});
  while (passing.is_behind());
  EXPECT_TRUE(std::ranges::equal(passing.counts(), expected));
  EXPECT_EQ(passing.histogram()->bins, spread.bins);
  EXPECT_EQ(passing.histogram()->above, spread.above);
  EXPECT_EQ(passing.histogram()->passing, spread.passing);
}

}  // namespace
}  // namespace pipefit
