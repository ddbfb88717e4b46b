#include "scene/passing_counts.hpp"

#include "core/stopwatch.hpp"
#include "scene/shared_mesh.hpp"

namespace pipefit {

PassingCounts::PassingCounts(Sharing& sharing)
    : sharing_(sharing),
      kernel_(scene_program(sharing.device), "count_passing"),
      device_histogram_(sharing.device, sharing.queue),
      pace_(sharing.device.is_gpu()) {}

bool PassingCounts::count(const std::shared_ptr<const KeptMatrix>& matrix, std::uint32_t ends,
                          const Histogram::Scale& scale) {
  const std::uint32_t whole = matrix && matrix->finished_rows() + 1 == ends ? ends : 0;
  if (whole != ends_ || matrix != matrix_.lock()) {
    counts_.clear();
    buffer_ = opencl::make_buffer<cl_uint>(sharing_.device, ends);

    lot_order_ = opencl::upload(sharing_.device, sharing_.queue, first_ends(ends));
    histogram_.reset();
    next_ = 0;
  }
  matrix_ = matrix;
  ends_ = whole;
  if (scale.low_mm != scale_.low_mm || scale.high_mm != scale_.high_mm) histogram_.reset();
  if (std::exchange(scale_, scale) != scale) next_ = 0;
  if (!is_behind()) return false;
  constexpr cl_uint slices = 64;
  const auto strip = static_cast<std::uint32_t>(std::clamp<double>(pace_.cells() / ends, 1, ends - next_));
  const Stopwatch watch;
  if (next_ == 0) sharing_.queue.enqueueFillBuffer(buffer_, cl_uint{0}, 0, ends * sizeof(cl_uint));
  opencl::launch_items(sharing_.device, sharing_.queue, kernel_, std::size_t{strip} * slices, matrix->hilo(),
                       ends, next_, strip, slices, scale.limit_mm, buffer_);
  if (!histogram_) device_histogram_.add(matrix->hilo(), lot_order_, {next_, next_ + strip, ends}, scale);
  sharing_.queue.finish();
  pace_.note(static_cast<double>(strip) * ends, watch.ms());
  next_ += strip;
  if (is_behind()) return false;
  counts_ = opencl::read<std::uint32_t>(sharing_.queue, buffer_, ends);
  counted_limit_mm_ = scale.limit_mm;
  if (!histogram_) histogram_ = device_histogram_.read();
  return true;
}

}  // namespace pipefit
