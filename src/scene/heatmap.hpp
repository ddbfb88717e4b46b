#pragma once

#include <memory>
#include <optional>

#include "match/kept_matrix.hpp"
#include "render/palette.hpp"
#include "scene/sharing.hpp"
#include "scene/strip_pace.hpp"

namespace pipefit {

/// How the rows of a matrix relate to those of its heatmap.
enum class Filling : cl_uint {
  by_end,             ///< The matrix has the ends in the lot's order, and is finished in that.
  revealed_in_order,  ///< The same, but it is whole, and its finished rows count in the heatmap's order.
  stored_in_order,    ///< It has the ends in the heatmap's order.
};

/// The part of the matrix that a texture shows, in cells.
struct HeatmapWindow {
  glm::ivec2 size{};  ///< Pixels.
  glm::dvec2 corner{};
  double cells_per_pixel = 1;
  glm::vec2 range_mm{0, 1};
  float limit_mm = 0.5F;
  bool is_sampled = false;  ///< For a thumbnail: a pixel shows its first cell alone.
  bool shows_best = false;  ///< A pixel shows its least hi-lo, and not the mean of its cells' colours.
  /// Rows to show in place of the matrix's finished ones. They must all have been computed once.
  std::optional<std::uint32_t> rows;
  Filling filling = Filling::by_end;

  // For a matrix that is computed again and again in one buffer.
  std::uint64_t pass = 0;        ///< Another number for each time.
  std::uint32_t stale_rows = 0;  ///< Beyond the finished rows, those up to here are shown dark.
  bool is_outdated = false;      ///< The finished rows are dimmed too.

  bool operator==(const HeatmapWindow&) const = default;
};

/// The matrix as a texture, painted on the device.
class Heatmap {
 public:
  static constexpr Rgba own_pipe = rgb(0x596069);
  static constexpr Rgba not_computed = rgb(0x30353D);
  static constexpr cl_uint outdated_light = 170, stale_light = 115;  ///< Out of 256.

  explicit Heatmap(Sharing& sharing);

  /// `order` gives the end in each row and column. To keep frames short, a large matrix is first painted from
  /// a sample of its cells, and then exactly, a strip at a time: call this again while is_behind().
  void paint(const std::shared_ptr<const KeptMatrix>& matrix, const std::vector<End>& order,
             const HeatmapWindow& window);
  bool is_behind() const { return rows_left_ > 0; }
  // These need a paint() first.
  const SharedTexture& texture() const { return *texture_; }
  /// The column and row of the best cell under the pixel at this share of the texture.
  glm::uvec2 best_cell(glm::vec2 share);

 private:
  /// The twins of those in kernels/heatmap.cl.
  struct Grid {
    cl_long start_x, start_y, step;
    cl_uint most_across, ends, finished_rows, stale_rows;
    Filling filling;
    cl_uint shows_best;
  };
  struct Colouring {
    float low_mm, limit_mm, high_mm;
    Rgba own_pipe, not_computed;
    cl_uint finished_light, stale_light;
  };

  Grid grid(cl_uint most_across) const;
  Colouring colouring() const;
  void paint_rows(const cl::Buffer& matrix, cl_uint most_across, int first, int count);

  Sharing& sharing_;

  cl::Kernel paint_;
  cl::Kernel find_cell_;
  cl::Buffer cell_;
  cl::Buffer palette_;
  cl::Buffer order_buffer_;

  std::optional<SharedTexture> texture_;

  std::weak_ptr<const KeptMatrix> matrix_;
  std::vector<End> order_;
  HeatmapWindow window_;
  std::uint32_t finished_rows_ = 0;
  int next_row_ = 0;
  int rows_left_ = 0;
  StripPace pace_;
};

}  // namespace pipefit
