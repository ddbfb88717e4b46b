#include "scene/heatmap.hpp"

#include <algorithm>
#include <cmath>

#include "core/stopwatch.hpp"
#include "scene/shared_mesh.hpp"

namespace pipefit {
namespace {

cl_long fixed_point(double cells) {
  return std::llround(cells * 65536);
}

}  // namespace

Heatmap::Heatmap(Sharing& sharing)
    : sharing_(sharing),
      reduce_(scene_program(sharing.device), "reduce_heatmap"),
      paint_(scene_program(sharing.device), "paint_heatmap"),
      find_cell_(scene_program(sharing.device), "find_shown_cell"),
      cell_(opencl::make_buffer<glm::uvec2>(sharing.device, 1)),
      palette_(upload_palette(sharing, matrix_palette())) {}

void Heatmap::paint(const std::shared_ptr<const KeptMatrix>& matrix, const std::vector<End>& order,
                    const HeatmapWindow& window) {
  const std::uint32_t finished_rows = matrix ? window.rows.value_or(matrix->finished_rows()) : 0;
  const bool resized = !texture_ || texture_->size() != window.size;
  const bool reordered = order != order_;
  // Nothing of another matrix or order may stay on the screen while the strips catch up.
  const bool wiped = resized || reordered || matrix != matrix_.lock() || finished_rows < finished_rows_;
  const bool recoloured = window.range_mm != window_.range_mm || window.limit_mm != window_.limit_mm;
  window_.range_mm = window.range_mm;
  window_.limit_mm = window.limit_mm;
  if (wiped || window != window_ || finished_rows != finished_rows_) rows_left_ = window.size.y;
  if (resized) {
    texture_.emplace(sharing_, window.size);
    shown_ = opencl::make_buffer<cl_float>(sharing_.device,
                                           static_cast<std::size_t>(window.size.x) * window.size.y);
  }
  if (reordered) order_buffer_ = opencl::upload(sharing_.device, sharing_.queue, order);
  if (reordered) order_ = order;
  matrix_ = matrix;
  window_ = window;
  finished_rows_ = finished_rows;
  if (recoloured && !wiped) colour_rows(0, window.size.y);
  if (rows_left_ == 0) return;

  const double cells_in_row = window.size.x * std::max(std::pow(window.cells_per_pixel, 2), 1.0);
  const double cells_in_frame = finished_rows == 0 || window.is_sampled ? 1e18 : pace_.cells();
  const int strip =
      static_cast<int>(std::clamp(cells_in_frame / cells_in_row, 1.0, static_cast<double>(window.size.y)));
  if (wiped || std::min(strip, rows_left_) == window.size.y) next_row_ = 0;
  if (wiped && strip < window.size.y) paint_rows(palette_, 0, 0, window.size.y);

  const int count = std::min({strip, rows_left_, window.size.y - next_row_});
  const Stopwatch watch;
  paint_rows(matrix ? matrix->hilo() : palette_, finished_rows, next_row_, count);
  if (finished_rows + 1 == order.size() && !window.is_sampled) {
    sharing_.queue.finish();
    pace_.note(count * cells_in_row, watch.ms());
  }
  next_row_ = (next_row_ + count) % window.size.y;
  rows_left_ -= count;
}

Heatmap::Grid Heatmap::grid(std::uint32_t finished_rows) const {
  const cl_long step = fixed_point(window_.cells_per_pixel);
  return {fixed_point(window_.corner.x), fixed_point(window_.corner.y),       step,
          window_.is_sampled ? 0 : step, static_cast<cl_uint>(order_.size()), finished_rows};
}

glm::uvec2 Heatmap::shown_cell(glm::vec2 share) {
  const glm::ivec2 pixel =
      glm::clamp(glm::ivec2(share * glm::vec2(window_.size)), glm::ivec2(0), window_.size - 1);
  const auto matrix = matrix_.lock();
  opencl::launch_items(sharing_.device, sharing_.queue, find_cell_, 1, matrix ? matrix->hilo() : palette_,
                       order_buffer_, grid(matrix ? finished_rows_ : 0), pixel.x, pixel.y, cell_);
  return opencl::read<glm::uvec2>(sharing_.queue, cell_, 1).front();
}

/// With no finished rows, `matrix` is not read.
void Heatmap::paint_rows(const cl::Buffer& matrix, std::uint32_t finished_rows, int first, int count) {
  const auto pixels = static_cast<cl_uint>(window_.size.x * count);
  opencl::launch_items(sharing_.device, sharing_.queue, reduce_, pixels, matrix, order_buffer_,
                       grid(finished_rows), window_.size.x, first, pixels, shown_);
  colour_rows(first, count);
}

void Heatmap::colour_rows(int first, int count) {
  const auto pixels = static_cast<cl_uint>(window_.size.x * count);
  launch_with(sharing_, {texture_->memory()}, paint_, pixels, shown_, window_.size.x, first, pixels,
              cl_float4{{window_.range_mm.x, window_.limit_mm, window_.range_mm.y, 0}}, palette_,
              cl_uint2{{own_pipe, not_computed}}, texture_->memory());
  texture_->publish(first, count);
}

}  // namespace pipefit
