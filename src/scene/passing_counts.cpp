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
  // A GPU takes as long for one end as for thousands.
  const double least = sharing_.device.is_gpu() ? 4096 : 1;
  const auto strip =
      static_cast<std::uint32_t>(std::min<double>(std::max(pace_.cells() / ends, least), ends - next_));
  const Stopwatch watch;
  opencl::launch_items(sharing_.device, sharing_.queue, kernel_, strip, matrix->hilo(), ends, next_, strip,
                       limit_mm, buffer_);
  sharing_.queue.finish();
  pace_.note(static_cast<double>(strip) * ends, watch.ms());
  next_ += strip;
  if (!is_behind()) counts_ = opencl::read<std::uint32_t>(sharing_.queue, buffer_, ends);
  return !is_behind();
}

}  // namespace pipefit
