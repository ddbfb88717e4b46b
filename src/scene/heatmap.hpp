#pragma once

#include <memory>
#include <optional>

#include "match/kept_matrix.hpp"
#include "render/palette.hpp"
#include "scene/sharing.hpp"
#include "scene/strip_pace.hpp"

namespace pipefit {

/// The part of the matrix that a texture shows, in cells.
struct HeatmapWindow {
  glm::ivec2 size{};  ///< Pixels.
  glm::dvec2 corner{};
  double cells_per_pixel = 1;
  glm::vec2 range_mm{0, 1};
  float limit_mm = 0.5F;
  /// For a thumbnail: a pixel shows its first cell alone.
  bool is_sampled = false;
  /// Rows to show in place of the matrix's finished ones. They must all have been computed once.
  std::optional<std::uint32_t> rows;

  bool operator==(const HeatmapWindow&) const = default;
};

/// The matrix as a texture, painted on the device.
class Heatmap {
 public:
  static constexpr Rgba own_pipe = rgb(0x596069);
  static constexpr Rgba not_computed = rgb(0x30353D);

  explicit Heatmap(Sharing& sharing);

  /// `order` gives the end in each row and column. A large matrix is painted a strip at a time, to keep
  /// frames short: call this again while is_behind().
  void paint(const std::shared_ptr<const KeptMatrix>& matrix, const std::vector<End>& order,
             const HeatmapWindow& window);
  bool is_behind() const { return rows_left_ > 0; }
  // These need a paint() first.
  const SharedTexture& texture() const { return *texture_; }
  /// The column and row of the cell that lies at this share of the texture.
  glm::uvec2 shown_cell(glm::vec2 share);

 private:
  struct Grid {
    cl_long start_x, start_y, step, span;
    cl_uint ends, finished_rows;
  };

  Grid grid(std::uint32_t finished_rows) const;
  void paint_rows(const cl::Buffer& matrix, std::uint32_t finished_rows, int first, int count);
  void colour_rows(int first, int count);

  Sharing& sharing_;
  cl::Kernel reduce_;
  cl::Kernel paint_;
  cl::Kernel find_cell_;
  cl::Buffer cell_;
  cl::Buffer palette_;
  cl::Buffer order_buffer_;
  cl::Buffer shown_;  ///< The hi-lo behind each texel.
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
