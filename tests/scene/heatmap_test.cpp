#include "scene/heatmap.hpp"

#include <algorithm>

#include "match/cpu_engine.hpp"
#include "match/opencl_engine.hpp"
#include "scene/passing_counts.hpp"
#include "scene/scene_test.hpp"

namespace pipefit {
namespace {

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
  Rgba expected_at(const HeatmapWindow& window, int x, int y) const {
    const auto cells = [&](double corner, int pixel) {
      const double first = std::floor(corner + pixel * window.cells_per_pixel);
      const glm::dvec2 range(first,
                             std::max(std::floor(corner + (pixel + 1) * window.cells_per_pixel), first + 1));
      return glm::uvec2(glm::clamp(range, 0.0, static_cast<double>(order.size())));
    };
    const glm::uvec2 columns = cells(window.corner.x, x), rows = cells(window.corner.y, y);
    if (columns.x == columns.y || rows.x == rows.y) return 0;
    std::optional<float> least;
    Rgba grey = Heatmap::own_pipe;
    for (std::uint32_t row = rows.x; row < rows.y; ++row)
      for (std::uint32_t column = columns.x; column < columns.y; ++column) {
        const auto [a, b] = std::minmax(order[row], order[column]);
        if (a.pipe() == b.pipe()) continue;
        if (a.index >= matrix->finished_rows()) grey = Heatmap::not_computed;
        if (a.index < matrix->finished_rows())
          least = std::min(least.value_or(1e9F), hilo[pair_index(a.index, b.index, order.size())]);
      }
    return least ? matrix_palette().at(matrix_share(*least, window.range_mm, window.limit_mm)) : grey;
  }

  void expect_texels(Heatmap& heatmap, const HeatmapWindow& window) {
    do heatmap.paint(matrix, order, window);
    while (heatmap.is_behind());
    const auto texels = heatmap.texture().read_back();
    for (int y = 0; y < window.size.y; ++y)
      for (int x = 0; x < window.size.x; ++x)
        ASSERT_EQ(texels[y * window.size.x + x], expected_at(window, x, y))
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
      expect_texels(heatmap, {{61, 47}, {-2.25, 30.5}, cells, {0.25F, 1.25F}});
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

TEST_F(HeatmapScene, NewColoursNeedNoStrips) {
  CpuEngine engine;
  compute(engine, 1200, 2400);
  Heatmap heatmap(sharing);
  expect_texels(heatmap, {{100, 100}, {}, 24, {0, 1}});
  const HeatmapWindow stricter{{100, 100}, {}, 24, {0.125F, 0.75F}, 0.25F};
  heatmap.paint(matrix, order, stricter);
  EXPECT_FALSE(heatmap.is_behind());
  expect_texels(heatmap, stricter);
}

TEST_F(HeatmapScene, APixelNamesTheCellThatItShows) {
  CpuEngine engine;
  compute(engine, 40, 80);
  Heatmap heatmap(sharing);
  const HeatmapWindow window{{10, 10}, {}, 8, {0, 2}};
  expect_texels(heatmap, window);
  for (int x = 0; x < 10; ++x) {
    const glm::uvec2 cell = heatmap.shown_cell({(x + 0.5) / 10, 0.35});
    EXPECT_EQ(cell / 8U, glm::uvec2(x, 3));
    const float shown = hilo[pair_index(std::min(cell.x, cell.y), std::max(cell.x, cell.y), 80)];
    EXPECT_EQ(matrix_palette().at(matrix_share(shown, window.range_mm, window.limit_mm)),
              expected_at(window, x, 3));
  }
}

class KernelHeatmap : public HeatmapScene {};

TEST_F(KernelHeatmap, Paints) {
  CpuEngine engine;
  compute(engine, 8, 16);
  Heatmap heatmap(sharing);
  expect_texels(heatmap, {{9, 7}, {-1, 0}, 2.5, {0, 2}});
  EXPECT_LT(heatmap.shown_cell({0.5, 0.5}).x, 16);
}

TEST_F(KernelHeatmap, CountsEachEndsPassingPartners) {
  CpuEngine engine;
  compute(engine, 8, 16);
  const float limit = hilo[7];  // Equal passes.
  std::vector<std::uint32_t> expected(16);
  for (std::uint32_t a = 0; a < 16; ++a)
    for (std::uint32_t b = a / 2 * 2 + 2; b < 16; ++b)
      for (const std::uint32_t end : {a, b}) expected[end] += hilo[pair_index(a, b, 16)] <= limit ? 1 : 0;
  PassingCounts passing(sharing);
  do passing.count(matrix, 16, limit);
  while (passing.is_behind());
  EXPECT_TRUE(std::ranges::equal(passing.counts(), expected));
}

}  // namespace
}  // namespace pipefit
