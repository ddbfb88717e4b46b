#include "scene/passing_counts.hpp"

#include "core/stopwatch.hpp"
#include "scene/shared_mesh.hpp"

namespace pipefit {

PassingCounts::PassingCounts(Sharing& sharing)
    : sharing_(sharing), kernel_(scene_program(sharing.device), "count_passing") {}

bool PassingCounts::count(const std::shared_ptr<const KeptMatrix>& matrix, std::uint32_t ends,
                          float limit_mm) {
  const std::uint32_t whole = matrix && matrix->finished_rows() + 1 == ends ? ends : 0;
  if (whole != ends_ || matrix != matrix_.lock()) {
    counts_.clear();
    buffer_ = opencl::make_buffer<cl_uint>(sharing_.device, ends);
    next_ = 0;
  }
  matrix_ = matrix;
  ends_ = whole;
  if (std::exchange(limit_mm_, limit_mm) != limit_mm) next_ = 0;
  if (!is_behind()) return false;
  constexpr cl_uint slices = 64;
  const auto strip = static_cast<std::uint32_t>(std::clamp<double>(pace_.cells() / ends, 1, ends - next_));
  const Stopwatch watch;
  if (next_ == 0) sharing_.queue.enqueueFillBuffer(buffer_, cl_uint{0}, 0, ends * sizeof(cl_uint));
  opencl::launch_items(sharing_.device, sharing_.queue, kernel_, std::size_t{strip} * slices, matrix->hilo(),
                       ends, next_, strip, slices, limit_mm, buffer_);
  sharing_.queue.finish();
  pace_.note(static_cast<double>(strip) * ends, watch.ms());
  next_ += strip;
  if (!is_behind()) counts_ = opencl::read<std::uint32_t>(sharing_.queue, buffer_, ends);
  return !is_behind();
}

}  // namespace pipefit
