#include "scene/heatmap.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/stopwatch.hpp"
#include "scene/shared_mesh.hpp"

namespace pipefit {
namespace {

constexpr cl_uint all_cells = CL_UINT_MAX;

cl_long fixed_point(double cells) {
  return std::llround(cells * 65536);
}

auto meaning_of(const HeatmapWindow& window) {
  return std::tie(window.range_mm, window.limit_mm, window.shows_best, window.pass, window.is_outdated);
}

}  // namespace

Heatmap::Heatmap(Sharing& sharing)
    : sharing_(sharing),
      paint_(scene_program(sharing.device), "paint_heatmap"),
      find_cell_(scene_program(sharing.device), "find_best_cell"),
      cell_(opencl::make_buffer<glm::uvec2>(sharing.device, 1)),
      palette_(upload_palette(sharing, matrix_palette())),
      pace_(sharing.device.is_gpu()) {}

void Heatmap::paint(const std::shared_ptr<const KeptMatrix>& matrix, const std::vector<End>& order,
                    const HeatmapWindow& window) {
  const std::uint32_t finished_rows = matrix ? window.rows.value_or(matrix->finished_rows()) : 0;
  const bool resized = !texture_ || texture_->size() != window.size;
  const bool reordered = order != order_;
  // While the strips catch up, no colour may stay on the screen that now means something else.
  const bool is_new = resized || reordered || matrix != matrix_.lock() || finished_rows < finished_rows_ ||
                      meaning_of(window) != meaning_of(window_);
  if (is_new || window != window_ || finished_rows != finished_rows_) rows_left_ = window.size.y;
  if (resized) texture_.emplace(sharing_, window.size);
  if (reordered) order_buffer_ = opencl::upload(sharing_.device, sharing_.queue, order);
  if (reordered) order_ = order;
  matrix_ = matrix;
  window_ = window;
  finished_rows_ = finished_rows;
  if (rows_left_ == 0) return;

  // Without finished rows the matrix is not read, so any buffer can stand for it.
  const cl::Buffer& hilo = matrix ? matrix->hilo() : palette_;
  const bool reads_all = !window.is_sampled && finished_rows + window.stale_rows > 0;
  const double height = window.size.y,
               cells_in_row =
                   window.size.x * std::pow(reads_all ? std::max(window.cells_per_pixel, 1.0) : 1, 2);
  const int strip =
      static_cast<int>(!reads_all ? height : std::clamp(pace_.cells() / cells_in_row, 1.0, height));
  if (is_new || std::min(strip, rows_left_) == window.size.y) next_row_ = 0;
  if (is_new && strip < window.size.y) {
    const double across = std::max(std::floor(std::sqrt(pace_.cells() / (window.size.x * height))), 1.0);
    if (across >= window.cells_per_pixel) rows_left_ = 0;
    return paint_rows(hilo, static_cast<cl_uint>(across), 0, window.size.y);
  }

  const int count = std::min({strip, rows_left_, window.size.y - next_row_});
  const Stopwatch watch;
  paint_rows(hilo, reads_all ? all_cells : 1, next_row_, count);
  if (finished_rows + 1 == order.size() && reads_all && pace_.learns_from(count * cells_in_row)) {
    sharing_.queue.finish();
    pace_.note(count * cells_in_row, watch.ms());
  }
  next_row_ = (next_row_ + count) % window.size.y;
  rows_left_ -= count;
}

Heatmap::Grid Heatmap::grid(cl_uint most_across) const {
  const bool has_matrix = !matrix_.expired();
  return {fixed_point(window_.corner.x),
          fixed_point(window_.corner.y),
          fixed_point(window_.cells_per_pixel),
          most_across,
          static_cast<cl_uint>(order_.size()),
          has_matrix ? finished_rows_ : 0,
          has_matrix ? window_.stale_rows : 0,
          window_.filling,
          window_.shows_best};
}

Heatmap::Colouring Heatmap::colouring() const {
  return {window_.range_mm.x, window_.limit_mm, window_.range_mm.y,
          own_pipe,           not_computed,     window_.is_outdated ? outdated_light : 256,
          stale_light};
}

glm::uvec2 Heatmap::best_cell(glm::vec2 share) {
  const glm::ivec2 pixel =
      glm::clamp(glm::ivec2(share * glm::vec2(window_.size)), glm::ivec2(0), window_.size - 1);
  const auto matrix = matrix_.lock();
  opencl::launch_items(sharing_.device, sharing_.queue, find_cell_, 1, matrix ? matrix->hilo() : palette_,
                       order_buffer_, grid(all_cells), colouring(), palette_, pixel.x, pixel.y, cell_);
  return opencl::read<glm::uvec2>(sharing_.queue, cell_, 1).front();
}

void Heatmap::paint_rows(const cl::Buffer& matrix, cl_uint most_across, int first, int count) {
  const auto pixels = static_cast<cl_uint>(window_.size.x * count);
  launch_with(sharing_, {texture_->memory()}, paint_, pixels, matrix, order_buffer_, grid(most_across),
              colouring(), palette_, window_.size.x, first, pixels, texture_->memory());
  texture_->publish(first, count);
}

}  // namespace pipefit
